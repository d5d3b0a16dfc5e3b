// The entry point on the desktop, and on a remote machine such as WSL or code-server.
import { homedir } from "node:os";
import { join } from "node:path";
import { type ExtensionContext, Uri } from "vscode";
import { activateOn, createLog } from "../extension";
import { BUILT_IN_SERVER } from "../names";
import { absolutePath } from "./discovery";
import { launchProcess } from "./process";
import { findProgram, thisMachine } from "./program";

export { deactivate } from "../extension";

// VS Code's own program then is Node, and does not take a file whose name ends in .asar for a folder.
const AS_PLAIN_NODE = { ELECTRON_RUN_AS_NODE: "1", ELECTRON_NO_ASAR: "1" };

export function activate(context: ExtensionContext): void {
  const log = createLog(context);
  const script = context.asAbsolutePath("dist/diceytable-ls.js");
  const builtInServer = {
    name: BUILT_IN_SERVER,
    launch: () => launchProcess(process.execPath, [script, "--stdio"], log, AS_PLAIN_NODE),
  };
  activateOn(context, log, {
    builtInServer,
    async chooseServer() {
      const program = await findProgram(log);
      return program ? { name: program, launch: () => launchProcess(program, ["--stdio"], log) } : builtInServer;
    },
    schemes: () => ["file"],
    folderNamed(text, base) {
      const path = absolutePath(text, thisMachine(), base?.fsPath ?? homedir());
      return path ? Uri.file(path) : undefined;
    },
    spareFolder: Uri.file(join(homedir(), "my-mod")),
  });
}
