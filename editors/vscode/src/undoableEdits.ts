// Lets one Undo take back a move or a fix that edits several files, also after their tabs are closed.
// VS Code lets go of a file that is saved and has no tab. On a disk it reopens the files to undo an edit of several,
// but forgets an edit of one. On a virtual file system it forgets both, and undoes only a part. So the files are kept
// open here, unseen, from before the edit.
import { Disposable, type Uri, workspace, type WorkspaceEdit } from "vscode";

// VS Code holds a file for three minutes after it was asked for.
const RENEWAL_MILLISECONDS = 2 * 60_000;

const kept = new Map<string, Uri>();

export async function keepMoveUndoable(edit: WorkspaceEdit): Promise<void> {
  const files = filesOf(edit);
  await Promise.all((files.length === 1 ? files : files.filter(isVirtual)).map(keepOpen));
}

/** A fix is only on offer, and at every move of the cursor. So no file is opened unless Undo would stop halfway. */
export async function keepFixUndoable(edit: WorkspaceEdit): Promise<void> {
  const files = filesOf(edit);
  if (files.length > 1) await Promise.all(files.filter((uri) => isVirtual(uri) && !isKept(uri)).map(keepOpen));
}

export function renewKeptFiles(): Disposable {
  const timer = setInterval(() => void Promise.all([...kept.values()].map(keepOpen)), RENEWAL_MILLISECONDS);
  return new Disposable(() => {
    clearInterval(timer);
  });
}

async function keepOpen(uri: Uri): Promise<void> {
  try {
    await workspace.fs.stat(uri);
    // Asking for a file that is open already does not hold it, unless its path is spelled another way.
    await workspace.openTextDocument(uri.with({ path: uri.path.replace(/[^/]+$/, "./$&") }));
    kept.set(uri.toString(), uri);
  } catch {
    // The file is gone or yet to be made, so there is no history to keep.
    kept.delete(uri.toString());
  }
}

function isKept(uri: Uri): boolean {
  return kept.has(uri.toString());
}

function filesOf(edit: WorkspaceEdit): Uri[] {
  return edit.entries().map(([uri]) => uri);
}

function isVirtual(uri: Uri): boolean {
  return uri.scheme !== "file";
}
