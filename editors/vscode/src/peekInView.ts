// Keeps a peek, such as that of Go to References or Go to Next Problem, on the screen far along a wrapped line.
// VS Code opens it at the cursor, and then scrolls to the start of the line. So we scroll back.
import {
  Disposable,
  type Position,
  type Range,
  TextEditorRevealType,
  TextEditorSelectionChangeKind,
  window,
} from "vscode";
import { LANGUAGE } from "./names";

// A later jump to the start of the line is the author's own.
const PEEK_MILLISECONDS = 10_000;

let peekDeadline = 0;

/** Takes note that a peek may be about to open. */
export function expectPeek(): void {
  peekDeadline = Date.now() + PEEK_MILLISECONDS;
}

export function keepPeekInView(): Disposable {
  let formerRanges: readonly Range[] = [];
  return Disposable.from(
    window.onDidChangeTextEditorSelection(({ kind }) => {
      if (kind === TextEditorSelectionChangeKind.Mouse || kind === TextEditorSelectionChangeKind.Keyboard) return;
      expectPeek();
    }),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor: editor, visibleRanges }) => {
      if (editor !== window.activeTextEditor || editor.document.languageId !== LANGUAGE) return;
      const cursor = editor.selection.active;
      const hasLeftCursor = shows(formerRanges, cursor) && !shows(visibleRanges, cursor);
      formerRanges = visibleRanges;
      if (hasLeftCursor && shows(visibleRanges, cursor.with({ character: 0 })) && Date.now() < peekDeadline) {
        peekDeadline = 0;
        editor.revealRange(editor.selection, TextEditorRevealType.AtTop);
      }
    }),
  );
}

function shows(ranges: readonly Range[], position: Position): boolean {
  return ranges.some((range) => range.contains(position));
}
