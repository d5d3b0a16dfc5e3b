// Offers our merge when a file with a conflict is shown. VS Code's own button there opens the Merge Editor, which goes
// by lines: on a one-line setup, either choice drops all of the other side's changes.
import {
  type CodeAction,
  commands,
  Disposable,
  languages,
  type Range,
  type TextDocument,
  window,
  workspace,
} from "vscode";
import { LANGUAGE } from "./names";
import { withoutLinks } from "./trouble";

export function offerMerges(): Disposable {
  const offered = new WeakSet<TextDocument>();

  async function review(): Promise<void> {
    const document = window.activeTextEditor?.document;
    if (document?.languageId !== LANGUAGE) return;
    if (!firstMarker(document)) offered.delete(document);
    else if (!offered.has(document)) {
      offered.add(document);
      await offerMerge(document);
    }
  }

  return Disposable.from(
    window.onDidChangeActiveTextEditor(review),
    workspace.onDidOpenTextDocument(review),
    languages.onDidChangeDiagnostics(review),
  );
}

async function offerMerge(document: TextDocument): Promise<void> {
  const title = (await mergeAction(document))?.title;
  if (!title) return;
  const name = workspace.asRelativePath(document.uri);
  const message = `${name} has a merge conflict. Merge it here: the Merge Editor can drop all of one side's changes.`;
  if (!(await window.showWarningMessage(withoutLinks(message), title))) return;
  // The text may have changed while the message stood.
  const { edit, command } = (await mergeAction(document)) ?? {};
  await window.showTextDocument(document);
  if (edit && (await workspace.applyEdit(edit)) && command) {
    await commands.executeCommand(command.command, ...((command.arguments ?? []) as unknown[]));
  }
}

/** The preferred fix on a conflict's marker, which is the merge. */
async function mergeAction(document: TextDocument): Promise<CodeAction | undefined> {
  const marker = firstMarker(document);
  if (!marker) return undefined;
  const actions = await commands.executeCommand<CodeAction[]>("vscode.executeCodeActionProvider", document.uri, marker);
  return actions.find((action) => action.isPreferred);
}

function firstMarker(document: TextDocument): Range | undefined {
  const ranges = languages.getDiagnostics(document.uri).map(({ range }) => document.validateRange(range));
  return ranges.find(({ start }) => document.lineAt(start).text.startsWith("<<<<<<<"));
}
