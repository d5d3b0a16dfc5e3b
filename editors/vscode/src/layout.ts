// The Expand and Compact commands, which apply the server's source actions.
import { basename } from "node:path";
import { type CodeAction, commands, Range, window, workspace } from "vscode";
import { LANGUAGE } from "./names";

type Layout = "expand" | "compact";
const ALREADY = { expand: "already spans several lines", compact: "is already on one line" };

export async function changeLayout(layout: Layout): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (document?.languageId !== LANGUAGE) {
    void window.showInformationMessage("Open the setup, or another JSON file of a mod, first.");
    return;
  }
  const version = document.version;
  const [action] = await commands.executeCommand<CodeAction[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    new Range(0, 0, 0, 0),
    `source.diceytable.${layout}`,
  );
  const name = basename(document.fileName);
  if (!action?.edit) {
    void window.showInformationMessage(`Nothing to ${layout}: ${name} ${ALREADY[layout]}, or has a syntax error.`);
  } else if (document.version !== version || !(await workspace.applyEdit(action.edit))) {
    void window.showWarningMessage(`${name} changed in the meantime, so it was left as it is. Try again.`);
  }
}
