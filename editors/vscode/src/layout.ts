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
import { LANGUAGE } from "./names";
import type { Server } from "./server";

const ACTION_KIND = "source.diceytable.";
export const EXPAND_COMMAND = "diceytable.expand";
export const PLACE_CURSOR_COMMAND = "diceytable.placeCursor";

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
  const [uri, version] = [document.uri.toString(), document.version];
  const edit = await server.askForEdit("diceytable/layout", { uri, layout });
  if (!edit) return;
  const place = placeOf(document, editor.selection.active);
  if (document.version === version && (await workspace.applyEdit(edit))) placeCursor(uri, place);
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

/** For the same actions in the Source Action menu. VS Code runs an action's command after its edit. */
export function keepCursorIfLayoutAction(action: CodeAction, document: TextDocument, cursor: Position): void {
  if (!action.kind?.value.startsWith(ACTION_KIND)) return;
  const where = [document.uri.toString(), placeOf(document, cursor)];
  action.command ??= { title: "Keep the cursor", command: PLACE_CURSOR_COMMAND, arguments: where };
}

function placeOf(document: TextDocument, position: Position): Place {
  const before = document.getText().slice(0, document.offsetAt(position));
  return { visibleCharactersBefore: before.replace(/\s+/g, "").length, followsWhitespace: /\s/.test(before.slice(-1)) };
}

export function placeCursor(uri: string, place: Place): void {
  const editor = window.activeTextEditor;
  if (editor?.document.uri.toString() !== uri) return;
  const position = editor.document.positionAt(offsetOf(place, editor.document.getText()));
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
