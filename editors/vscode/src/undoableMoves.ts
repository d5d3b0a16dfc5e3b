// Lets Undo in the explorer take back the edits that came with a move.
// VS Code reopens closed files to undo an edit of several, but forgets an edit of one once that file is closed. With
// Auto Save on, it closes a file that has no tab within a second. So such a file is kept open here, unseen.
import { type Disposable, type Uri, workspace, type WorkspaceEdit } from "vscode";

const keptOpen = new Set<string>();

export async function keepUndoable(edit: WorkspaceEdit): Promise<void> {
  const [only, ...others] = edit.entries();
  if (only && !others.length) await keepOpen(only[0]);
}

/** VS Code closes an unseen file after a few minutes. Reopened with the same text, it has its history back. */
export function reopenKeptFiles(): Disposable {
  return workspace.onDidCloseTextDocument(async ({ uri }) => {
    if (keptOpen.delete(uri.toString())) await keepOpen(uri);
  });
}

async function keepOpen(uri: Uri): Promise<void> {
  // It fails once the file is gone, and then there is nothing to undo.
  const [opened] = await Promise.allSettled([workspace.openTextDocument(uri)]);
  if (opened.status === "fulfilled") keptOpen.add(uri.toString());
}
