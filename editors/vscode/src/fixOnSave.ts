// Fixes a file as it is saved, without putting the save at risk.
// VS Code drops an open request for code actions when the text changes, or when any extension begins to offer actions,
// and the save goes with it. So we answer at once, and wait for the server only when VS Code applies that answer.
import {
  type CancellationToken,
  CancellationTokenSource,
  CodeAction,
  type CodeActionKind,
  type TextDocument,
} from "vscode";
import { applyAction, commandFor } from "./actions";
import { LANGUAGE } from "./names";

/** Gives an action of the kind that the save asks for, which fetches the real one and applies it. */
export function fixOnSave(
  document: TextDocument,
  kind: CodeActionKind,
  token: CancellationToken,
  askServer: (token: CancellationToken) => Promise<CodeAction[]>,
): CodeAction[] {
  // A request can be dropped even before we read it. The first save may only join the one that is being cancelled.
  token.onCancellationRequested(async () => (await document.save()) || document.save());
  if (document.languageId !== LANGUAGE) return [];
  const action = new CodeAction("Fix the DiceyTable file", kind);
  action.command = commandFor(async () => {
    let version, fix;
    // The author may type on while we wait.
    while (version !== document.version) {
      version = document.version;
      [fix] = await askServer(new CancellationTokenSource().token);
    }
    if (fix) await applyAction(fix);
  });
  return [action];
}
