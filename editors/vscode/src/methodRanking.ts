// Puts the methods of `api` above the plain words that VS Code's JavaScript support offers after the dot.
// The list is sorted first by how much of the typed text an item matches, and those words count the dot as theirs.
import { type CompletionItem, CompletionItemKind, Range, type TextDocument } from "vscode";

/** Makes a method's item replace the dot before it too, with a dot. */
export function includeDotIfMethod(item: CompletionItem, document: TextDocument): void {
  const { kind, range, insertText, filterText } = item;
  if (kind !== CompletionItemKind.Method || !(range instanceof Range) || typeof insertText !== "string") return;
  if (!document.lineAt(range.start).text.endsWith(".", range.start.character)) return;
  item.range = range.with(range.start.translate(0, -1));
  item.insertText = `.${insertText}`;
  item.filterText = `.${filterText ?? insertText}`;
}
