// The command that starts a mod. The server says which files it needs, and they are written here.
import { commands, Uri, window, workspace } from "vscode";
import { MANIFEST } from "./names";
import type { Platform } from "./platform";
import type { Server } from "./server";
import { messageOf, showTrouble } from "./trouble";

const TITLE = "Start a New Mod";

interface ModType {
  type: string;
  description: string;
}

interface NewFile {
  uri: string;
  text: string;
}

export async function newMod(server: Server, platform: Platform): Promise<void> {
  const type = await askForType(server);
  const folder = type && (await askForFolder(platform));
  if (!folder) return;
  const files = await server.ask<NewFile[]>("diceytable/newMod", { uri: folder.toString(), type });
  if (!files) return;
  try {
    for (const { uri, text } of files) await workspace.fs.writeFile(Uri.parse(uri), new TextEncoder().encode(text));
  } catch (error) {
    showTrouble(`The new mod could not be written: ${messageOf(error)}`);
    return;
  }
  await show(folder);
}

async function askForType(server: Server): Promise<string | undefined> {
  const types = await server.ask<ModType[]>("diceytable/modTypes", { described: true });
  const items = types?.map((one) => ({ label: one.type, detail: one.description }));
  const options = { title: TITLE, placeHolder: "What sort of mod?", matchOnDetail: true, ignoreFocusOut: true };
  return items && (await window.showQuickPick(items, options))?.label;
}

async function askForFolder(platform: Platform): Promise<Uri | undefined> {
  const openFolder = workspace.workspaceFolders?.[0]?.uri;
  const suggested = openFolder ?? platform.spareFolder;
  if (!suggested) {
    void window.showInformationMessage("Open a folder or a repository first, to hold the new mod.");
    return undefined;
  }
  const value = pathOf(suggested);
  const typed = await window.showInputBox({
    title: TITLE,
    prompt: "The mod's folder. It is created if need be, and nothing in it is overwritten.",
    value,
    valueSelection: [value.length, value.length],
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() ? undefined : "Name a folder."),
  });
  return typed ? platform.folderNamed(typed.trim(), openFolder) : undefined;
}

async function show(folder: Uri): Promise<void> {
  await window.showTextDocument(Uri.joinPath(folder, MANIFEST), { preview: false });
  if (workspace.getWorkspaceFolder(folder)) return;
  if (await window.showInformationMessage(`The new mod is in ${pathOf(folder)}.`, "Open Folder")) {
    await commands.executeCommand("vscode.openFolder", folder, { forceNewWindow: !!workspace.workspaceFolders });
  }
}

function pathOf(uri: Uri): string {
  return uri.scheme === "file" ? uri.fsPath : uri.path;
}
