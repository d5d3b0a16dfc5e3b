// Offers our merge when a file with a conflict is shown. VS Code's own button there opens the Merge Editor, which goes
// by lines: on a one-line setup, either choice drops all of the other side's changes.
import { Disposable, languages, type Range, type TextDocument, window, workspace } from "vscode";
import { applyAction } from "./actions";
import { LANGUAGE } from "./names";
import type { Server } from "./server";
import { withoutLinks } from "./trouble";

export function offerMerges(server: Server): Disposable {
  const offered = new WeakSet<TextDocument>();

  async function review(): Promise<void> {
    const document = window.activeTextEditor?.document;
    if (document?.languageId !== LANGUAGE) return;
    if (!firstMarker(document)) offered.delete(document);
    else if (!offered.has(document)) {
      offered.add(document);
      await offerMerge(server, document);
    }
  }

  return Disposable.from(
    window.onDidChangeActiveTextEditor(review),
    workspace.onDidOpenTextDocument(review),
    languages.onDidChangeDiagnostics(review),
  );
}

async function offerMerge(server: Server, document: TextDocument): Promise<void> {
  function mergeFix() {
    const marker = firstMarker(document);
    // A file with markers gets no other fix.
    return marker && server.firstFix(document.uri, marker);
  }

  const title = (await mergeFix())?.title;
  if (!title) return;
  const name = workspace.asRelativePath(document.uri);
  const message = `${name} has a merge conflict. Merge it here: the Merge Editor can drop all of one side's changes.`;
  // Unlike a warning, an error stays on the screen until it is answered.
  if (!(await window.showErrorMessage(withoutLinks(message), title))) return;
  // The text may have changed while the message stood.
  const fix = await mergeFix();
  await window.showTextDocument(document);
  if (fix) await applyAction(fix);
}

function firstMarker(document: TextDocument): Range | undefined {
  const ranges = languages.getDiagnostics(document.uri).map(({ range }) => document.validateRange(range));
  return ranges.find(({ start }) => document.lineAt(start).text.startsWith("<<<<<<<"));
}
