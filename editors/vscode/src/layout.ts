// Expand and Compact, which apply the server's source actions and keep the cursor on its value.
import {
  type CodeAction,
  commands,
  type Position,
  Range,
  Selection,
  type TextDocument,
  TextEditorRevealType,
  window,
  workspace,
} from "vscode";
import { LANGUAGE } from "./names";

type Layout = "expand" | "compact";
const ALREADY = { expand: "already spans several lines", compact: "is already on one line" };
const ACTION_KIND = "source.diceytable.";
export const PLACE_CURSOR_COMMAND = "diceytable.placeCursor";

/** A place that a change of layout leaves alone, since only whitespace comes and goes. */
interface Place {
  visibleCharactersBefore: number;
  followsWhitespace: boolean;
}

export async function changeLayout(layout: Layout): Promise<void> {
  const editor = window.activeTextEditor;
  if (editor?.document.languageId !== LANGUAGE) {
    void window.showInformationMessage("Open the setup, or another JSON file of a mod, first.");
    return;
  }
  const { document, selection } = editor;
  const version = document.version;
  const [action] = await commands.executeCommand<CodeAction[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    new Range(0, 0, 0, 0),
    ACTION_KIND + layout,
  );
  const name = document.uri.path.split("/").pop() ?? "";
  const place = placeOf(document, selection.active);
  if (!action?.edit) {
    void window.showInformationMessage(`Nothing to ${layout}: ${name} ${ALREADY[layout]}, or has a syntax error.`);
  } else if (document.version === version && (await workspace.applyEdit(action.edit))) {
    placeCursor(document.uri.toString(), place);
  } else {
    void window.showWarningMessage(`${name} changed in the meantime, so it was left as it is. Try again.`);
  }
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
