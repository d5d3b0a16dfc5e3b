// Expand and Compact, which keep the cursor on its value, and the lens that offers Expand above a one-line file.
import {
  type CodeAction,
  CodeLens,
  type Disposable,
  languages,
  type Position,
  Range,
  Selection,
  type TextDocument,
  TextEditorRevealType,
  window,
  workspace,
} from "vscode";
import { commandFor } from "./actions";
import { LANGUAGE } from "./names";
import type { Server } from "./server";

const ACTION_KIND = "source.diceytable.";
export const EXPAND_COMMAND = "diceytable.expand";

/** A place that a change of layout leaves alone, since only whitespace comes and goes. */
interface Place {
  visibleCharactersBefore: number;
  followsWhitespace: boolean;
}

export async function changeLayout(server: Server, layout: "expand" | "compact"): Promise<void> {
  const editor = window.activeTextEditor;
  if (!editor) {
    void window.showInformationMessage("Open the setup, or another JSON file of a mod, first.");
    return;
  }
  const { document } = editor;
  const version = document.version;
  const edit = await server.askForEdit("diceytable/layout", { uri: document.uri.toString(), layout });
  if (!edit) return;
  const place = placeOf(document, editor.selection.active);
  if (document.version === version && (await workspace.applyEdit(edit))) placeCursor(document, place);
  else void window.showWarningMessage("The file has changed in the meantime, so it keeps its layout.");
}

export function showExpandLens(): Disposable {
  const expand = { title: "$(unfold) Expand to one value a line", command: EXPAND_COMMAND };
  return languages.registerCodeLensProvider(LANGUAGE, {
    provideCodeLenses(document) {
      const text = document.getText().trim();
      return text.length > "{}".length && !text.includes("\n") ? [new CodeLens(new Range(0, 0, 0, 0), expand)] : [];
    },
  });
}

/** Makes Expand and Compact keep the cursor on its value when they are picked from the Source Action menu. */
export function keepCursorIfLayoutAction(action: CodeAction, document: TextDocument, cursor: Position): void {
  if (!action.kind?.value.startsWith(ACTION_KIND)) return;
  const place = placeOf(document, cursor);
  action.command ??= commandFor(() => {
    placeCursor(document, place);
  });
}

function placeOf(document: TextDocument, position: Position): Place {
  const before = document.getText().slice(0, document.offsetAt(position));
  return { visibleCharactersBefore: before.replace(/\s+/g, "").length, followsWhitespace: /\s/.test(before.slice(-1)) };
}

function placeCursor(document: TextDocument, place: Place): void {
  const editor = window.activeTextEditor;
  if (editor?.document !== document) return;
  const position = document.positionAt(offsetOf(place, document.getText()));
  editor.selection = new Selection(position, position);
  editor.revealRange(editor.selection, TextEditorRevealType.InCenterIfOutsideViewport);
}

function offsetOf(place: Place, text: string): number {
  let left = place.visibleCharactersBefore;
  for (const { 0: word, index } of text.matchAll(/\S+/g)) {
    if (left < word.length || (left === word.length && !place.followsWhitespace)) return index + left;
    left -= word.length;
  }
  return text.length;
}
