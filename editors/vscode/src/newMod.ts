// The command that starts a mod, through `diceytable-ls init`.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { commands, type LogOutputChannel, Uri, window, workspace } from "vscode";
import { absolutePath } from "./discovery";
import { MANIFEST } from "./names";
import { findProgram, thisMachine } from "./program";

const TITLE = "Start a New Mod";

interface ManifestSchema {
  properties: { type: { examples: string[] } };
}

export async function newMod(log: LogOutputChannel): Promise<void> {
  const program = await findProgram(log);
  if (!program) return;
  try {
    const type = await askForType(program);
    const folder = type && (await askForFolder());
    if (!type || !folder) return;
    log.info(await run(program, "init", folder, "--type", type));
    await show(Uri.file(folder));
  } catch (error) {
    log.error(String(error));
    void window.showErrorMessage(error instanceof Error ? error.message : String(error));
  }
}

async function askForType(program: string): Promise<string | undefined> {
  const schema = JSON.parse(await run(program, "schema", "manifest")) as ManifestSchema;
  const options = { title: TITLE, placeHolder: "What sort of mod?", ignoreFocusOut: true };
  return window.showQuickPick(schema.properties.type.examples, options);
}

async function askForFolder(): Promise<string | undefined> {
  const openFolder = workspace.workspaceFolders?.[0]?.uri.fsPath;
  const value = openFolder ?? join(homedir(), "my-mod");
  const typed = await window.showInputBox({
    title: TITLE,
    prompt: "The mod's folder. It is created if need be, and nothing in it is overwritten.",
    value,
    valueSelection: [value.length, value.length],
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() ? undefined : "Name a folder."),
  });
  return typed && absolutePath(typed.trim(), thisMachine(), openFolder ?? homedir());
}

async function show(folder: Uri): Promise<void> {
  await window.showTextDocument(Uri.joinPath(folder, MANIFEST), { preview: false });
  if (workspace.getWorkspaceFolder(folder)) return;
  if (await window.showInformationMessage(`The new mod is in ${folder.fsPath}.`, "Open Folder")) {
    await commands.executeCommand("vscode.openFolder", folder, { forceNewWindow: !!workspace.workspaceFolders });
  }
}

function run(program: string, ...args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd: homedir(), windowsHide: true }, (error, stdout, stderr) => {
      if (error) reject(new Error(stderr.trim() || error.message));
      else resolve(stdout.trim());
    });
  });
}
