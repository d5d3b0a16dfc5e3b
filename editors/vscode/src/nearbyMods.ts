// Tells when the window has a mod, so that any other folder starts no server.
// An activation event cannot: on a virtual file system that has no search, `workspaceContains` never fires.
import { Disposable, FileType, type TextDocument, Uri, workspace } from "vscode";
import { LANGUAGE, LEGACY_MANIFEST, MANIFEST } from "./names";

// We look as far as the server itself looks for mods in a folder.
const LEVELS = 3;
const MOST_FOLDERS = 1000;

/** Calls `found` for each sign of a mod: a manifest in the workspace's folders, or an open file of one. */
export function whenModIsFound(found: () => void): Disposable {
  async function lookAt({ languageId, uri }: TextDocument): Promise<void> {
    if (languageId === LANGUAGE || (languageId === "json" && (await isInMod(uri)))) found();
  }

  async function searchFolders(): Promise<void> {
    const folders = workspace.workspaceFolders?.map((folder) => folder.uri) ?? [];
    // On a disk, the search reaches the subfolders sooner than listings would.
    const levels = folders.every((folder) => folder.scheme === "file") ? 0 : LEVELS;
    if ((await listsManifest(folders, levels)) || (await searchForManifests(1)).length) found();
  }

  for (const document of workspace.textDocuments) void lookAt(document);
  void searchFolders();
  return Disposable.from(workspace.onDidOpenTextDocument(lookAt), workspace.onDidChangeWorkspaceFolders(searchFolders));
}

/** Whether a manifest lies beside this file, or in a folder above it. */
export async function isInMod(uri: Uri): Promise<boolean> {
  const folder = Uri.joinPath(uri, "..");
  return folder.path !== uri.path && ((await listsManifest([folder], 0)) || isInMod(folder));
}

async function listsManifest(folders: Uri[], levelsBelow: number): Promise<boolean> {
  const subfolders: Uri[] = [];
  for (const folder of folders.slice(0, MOST_FOLDERS)) {
    for (const [name, type] of await workspace.fs.readDirectory(folder).then(undefined, () => [])) {
      if (name === MANIFEST || name === LEGACY_MANIFEST) return true;
      const isWalked = type === FileType.Directory && !name.startsWith(".") && name !== "node_modules";
      if (isWalked) subfolders.push(Uri.joinPath(folder, name));
    }
  }
  return levelsBelow > 0 && listsManifest(subfolders, levelsBelow - 1);
}

/** Gives the manifests in the workspace. On a file system that has no search, it never answers. */
export function searchForManifests(most?: number): Thenable<Uri[]> {
  return workspace.findFiles(`**/{${MANIFEST},${LEGACY_MANIFEST}}`, "**/node_modules/**", most);
}
