// Drops findings that VS Code shows already. The server sends a file's again when it is opened, and any new list, even
// an equal one, cancels a Ctrl+. that is waiting for its answer.
import { type Diagnostic, type Disposable, type Uri, workspace } from "vscode";

export class ShownFindings {
  /** As JSON, by URI. */
  private readonly lists = new Map<string, string>();
  /** An edit moves the squiggles, so after one an equal list is news: it puts them back. */
  private readonly edits: Disposable = workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (contentChanges.length) this.lists.delete(document.uri.toString());
  });

  /** Takes note of the list, and says whether it differs from the one that is shown. */
  update(uri: Uri, diagnostics: Diagnostic[]): boolean {
    const [shown, list] = [this.lists.get(uri.toString()), JSON.stringify(diagnostics.map(comparable))];
    this.lists.set(uri.toString(), list);
    return list !== shown;
  }

  dispose(): void {
    this.edits.dispose();
  }
}

/** A diagnostic's own JSON leaves out its related places. */
function comparable(diagnostic: Diagnostic): unknown {
  return [diagnostic, diagnostic.relatedInformation, diagnostic.tags];
}
