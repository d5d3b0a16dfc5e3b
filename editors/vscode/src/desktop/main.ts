// The entry point on the desktop, and on a remote machine such as WSL or code-server.
import { homedir } from "node:os";
import { basename, isAbsolute, join } from "node:path";
import { type ExtensionContext, type LogOutputChannel, Uri, workspace } from "vscode";
import { activateOn, createLog } from "../extension";
import { BUILT_IN_SERVER, SERVER_PATH_SETTING } from "../names";
import type { Launcher } from "../platform";
import { launchProcess } from "./process";

export { deactivate } from "../extension";

// With these, VS Code's own program runs as Node, and does not take a file whose name ends in .asar for a folder.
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
    chooseServer: () => serverFromSetting(log) ?? builtInServer,
    schemes: () => ["file"],
    folderNamed(text, base) {
      const path = absolutePath(text, base?.fsPath ?? homedir());
      return path ? Uri.file(path) : undefined;
    },
    spareFolder: Uri.file(join(homedir(), "my-mod")),
  });
}

/** The server that the author has named, if any. The system looks a bare name up on PATH. */
function serverFromSetting(log: LogOutputChannel): Launcher | undefined {
  const setting = workspace.getConfiguration().get(SERVER_PATH_SETTING);
  // "Copy as path" on Windows adds quotes.
  const typed = typeof setting === "string" && setting.trim().replace(/^"(.*)"$/, "$1");
  if (!typed) return undefined;
  // The files of an untrusted workspace must never run.
  const trustedFolder = workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  const program = basename(typed) === typed ? typed : absolutePath(typed, trustedFolder);
  if (program) return { name: program, launch: () => launchProcess(program, ["--stdio"], log) };
  return { name: typed, launch: () => Promise.reject(new Error("a relative path needs an open, trusted folder")) };
}

/** The path with `~` expanded. A relative one, with or without `${workspaceFolder}`, means nothing without a base. */
function absolutePath(typed: string, base: string | undefined): string | undefined {
  const path = typed.replace(/^~(?=[/\\]|$)/, homedir).replace(/^\$\{workspaceFolder\}/, ".");
  return isAbsolute(path) ? path : base && join(base, path);
}
