// Rename far along a wrapped line, where VS Code's own box does not open: it scrolls to the start of the line, finds
// the cursor off the screen, and gives up. What the author then typed would land in the file.
import {
  CancellationTokenSource,
  type Position,
  type RenameProvider,
  type TextDocument,
  window,
  workspace,
} from "vscode";
import { messageOf, showTrouble } from "./trouble";

// Up to here, the start of the line and the cursor are on the screen together.
export const LAST_COLUMN_FOR_OWN_BOX = 200;

export async function renameInInputBox(
  provider: RenameProvider,
  document: TextDocument,
  position: Position,
  name: string,
): Promise<void> {
  const version = document.version;
  const newName = await window.showInputBox({ title: "Rename", prompt: "The new name.", value: name });
  if (!newName?.trim() || newName === name) return;
  try {
    if (document.version !== version) throw new Error("The file has changed in the meantime, so nothing was renamed.");
    const edit = await provider.provideRenameEdits(document, position, newName, new CancellationTokenSource().token);
    const isDone = !edit || (await workspace.applyEdit(edit, { isRefactoring: true }));
    if (!isDone) showTrouble("VS Code did not finish the rename.");
  } catch (error) {
    showTrouble(messageOf(error));
  }
}
