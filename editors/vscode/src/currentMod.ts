// Which mod a command is about.
import { Uri, window, workspace } from "vscode";
import { MANIFEST } from "./names";

/** The active file, or else the manifest in a folder of the workspace. The server finds the mod from either. */
export async function placeInCurrentMod(): Promise<Uri | undefined> {
  const activeFile = window.activeTextEditor?.document.uri;
  if (activeFile && (activeFile.scheme === "file" || workspace.getWorkspaceFolder(activeFile))) return activeFile;
  const [first, ...others] = workspace.workspaceFolders ?? [];
  if (!first) void window.showInformationMessage("Open a file of a mod first.");
  const folder = others.length ? await window.showWorkspaceFolderPick() : first;
  return folder && Uri.joinPath(folder.uri, MANIFEST);
}
