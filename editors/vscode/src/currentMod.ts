// Which mod a command is about.
import { Uri, window, workspace } from "vscode";
import { MANIFEST } from "./names";
import { searchForManifests } from "./nearbyMods";
import { sourceOf } from "./readOnlyDocuments";
import { pause } from "./timing";

// On a virtual file system that cannot be searched, a search never ends.
const SEARCH_MILLISECONDS = 5000;

/** Gives the active file, or else a manifest in the workspace. The server finds the mod from either. */
export async function placeInCurrentMod(): Promise<Uri | undefined> {
  const active = window.activeTextEditor?.document.uri;
  const file = active && (sourceOf(active) ?? active);
  if (file && (file.scheme === "file" || workspace.getWorkspaceFolder(file))) return file;
  const folder = await chooseFolder(await foldersOfMods());
  return folder && Uri.joinPath(folder, MANIFEST);
}

/** Gives each folder that has a manifest. If none has, gives the workspace's folders, which may lie inside a mod. */
async function foldersOfMods(): Promise<Uri[]> {
  const manifests = await Promise.race([searchForManifests(), pause(SEARCH_MILLISECONDS).then(() => [])]);
  const folders = new Set(manifests.map((manifest) => Uri.joinPath(manifest, "..").toString()));
  if (folders.size) return [...folders].sort().map((folder) => Uri.parse(folder));
  return workspace.workspaceFolders?.map((folder) => folder.uri) ?? [];
}

async function chooseFolder(folders: Uri[]): Promise<Uri | undefined> {
  if (!folders.length) void window.showInformationMessage("Open a file of a mod first.");
  if (folders.length <= 1) return folders[0];
  const items = folders.map((folder) => ({ label: workspace.asRelativePath(folder), folder }));
  return (await window.showQuickPick(items, { placeHolder: "Which mod?" }))?.folder;
}
