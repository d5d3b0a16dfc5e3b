// Lets one Undo take back a move or a fix that also edits closed files.
// VS Code closes such a file as soon as it is saved. On a disk it reopens the files to undo an edit of several, but
// forgets an edit of one. On a virtual file system it forgets both, and undoes only a part. So they are kept open here,
// unseen. That must happen before the edit: asking for a file that is open already does not hold it.
import { type Disposable, type Uri, workspace, type WorkspaceEdit } from "vscode";

const toReopen = new Set<string>();

export async function keepMoveUndoable(edit: WorkspaceEdit): Promise<void> {
  const files = filesOf(edit);
  await Promise.all((files.length === 1 ? files : files.filter(isVirtual)).map(keepOpen));
}

/** A fix is only on offer, so no file is opened for it unless Undo would stop halfway. */
export async function keepFixUndoable(edit: WorkspaceEdit): Promise<void> {
  const files = filesOf(edit);
  if (files.length > 1) await Promise.all(files.filter(isVirtual).map(keepOpen));
}

/** VS Code closes an unseen file after three minutes. Reopened from a disk, it has its history back. */
export function reopenKeptFiles(): Disposable {
  return workspace.onDidCloseTextDocument(async ({ uri }) => {
    if (toReopen.delete(uri.toString())) await keepOpen(uri);
  });
}

async function keepOpen(uri: Uri): Promise<void> {
  // It fails for a file that is gone or yet to be made, and then there is no history to keep.
  const [opened] = await Promise.allSettled([workspace.openTextDocument(uri)]);
  if (opened.status === "fulfilled" && !isVirtual(uri)) toReopen.add(uri.toString());
}

function filesOf(edit: WorkspaceEdit): Uri[] {
  return edit.entries().map(([uri]) => uri);
}

function isVirtual(uri: Uri): boolean {
  return uri.scheme !== "file";
}
