// Reads and writes the workspace's files for the worker.
import { FilePermission, FileSystemError, FileType, Uri, workspace } from "vscode";
import type { Answer, Question, Replacement } from "diceytable-runtime/workerMessages";
import { messageOf, showTrouble } from "../trouble";

const ERRORS = { FileNotFound: "ENOENT", FileNotADirectory: "ENOTDIR", NoPermissions: "EACCES" } as const;

export async function answer([kind, location]: Question): Promise<Answer> {
  const uri = uriOf(location);
  try {
    if (kind === "listing") return await listing(uri);
    if (kind === "status") return await status(uri);
    // A copy: the bytes may be a view of a far larger buffer, all of which would be sent.
    return { content: new Uint8Array(await workspace.fs.readFile(uri)) };
  } catch (error) {
    // The server looks for its settings in every folder above a mod, and a file system may refuse those in any way.
    if (!workspace.getWorkspaceFolder(uri)) return { error: "ENOENT" };
    const isKnown = error instanceof FileSystemError && error.code in ERRORS;
    return { error: isKnown ? ERRORS[error.code as keyof typeof ERRORS] : "ECONNABORTED" };
  }
}

export async function replace([location, content]: Replacement): Promise<void> {
  try {
    await workspace.fs.writeFile(uriOf(location), content);
  } catch (error) {
    showTrouble(`${location} could not be written: ${messageOf(error)}`);
  }
}

/** A location is a URI without escapes, or for the scheme "file" a plain path. */
function uriOf(location: string): Uri {
  const [, scheme, authority, path] = /^([^/:]+):\/\/([^/]*)(.*)$/s.exec(location) ?? [];
  return scheme ? Uri.from({ scheme, authority, path }) : Uri.file(location);
}

async function listing(uri: Uri): Promise<Answer> {
  const names = { files: [] as string[], folders: [] as string[], links: [] as string[] };
  for (const [name, type] of await workspace.fs.readDirectory(uri)) {
    if (type & FileType.SymbolicLink) names.links.push(name);
    else if (type & FileType.Directory) names.folders.push(name);
    else names.files.push(name);
  }
  return names;
}

async function status(uri: Uri): Promise<Answer> {
  const { size, mtime, type, permissions } = await workspace.fs.stat(uri);
  const isFolder = Boolean(type & FileType.Directory);
  return { size, modified: mtime, isFolder, isWritable: permissions !== FilePermission.Readonly };
}
