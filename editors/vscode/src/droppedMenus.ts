// Asks again for a menu of code actions that VS Code has dropped while it waited for us.
// It drops one whenever the findings change, a file changes its language, or any extension begins to offer actions.
// All of that happens in a window's first seconds.
import {
  type CancellationToken,
  type CodeActionContext,
  CodeActionKind,
  commands,
  type Range,
  type TextDocument,
  window,
} from "vscode";
import { pause } from "./timing";

// The drop comes a quarter of a second after new findings, when VS Code asks for the light bulb, plus half a second.
const CALM_MILLISECONDS = 1000;
// VS Code also asks for the light bulb this long after the cursor has moved, which is no sign of a drop.
const BULB_MILLISECONDS = 250;
// The commands, by the kind that each asks for. "quickfix" is left out: hovers and the Problems panel ask for it.
const COMMANDS: Record<string, string | undefined> = {
  "": "editor.action.quickFix",
  source: "editor.action.sourceAction",
  "source.fixAll": "editor.action.fixAll",
};

let latestRequest: CancellationToken | undefined;
let latestWarning = 0;

/** Takes note that VS Code is about to drop any menu that is still waiting: it got findings, or asks for the bulb. */
export function expectDrop(): void {
  latestWarning = Date.now();
}

/** Takes note that the author has gone on to edit, perhaps with a fix, and wants no menu any more. */
export function forgetRequest(): void {
  latestRequest = undefined;
}

/** Waits for the answer to a request. If VS Code drops the request, runs the command that made it again. */
export async function repeatIfDropped(
  document: TextDocument,
  range: Range,
  { only }: CodeActionContext,
  token: CancellationToken,
  answer: Promise<unknown>,
): Promise<void> {
  const command = COMMANDS[only?.value ?? ""];
  if (!command) return;
  const [startTime, version] = [Date.now(), document.version];
  latestRequest = token;
  await Promise.allSettled([answer, only ?? untilJavaScriptAnswers(document, range)]);
  if (token.isCancellationRequested) expectDrop();
  // We hear of a drop only until we have answered, so one that is expected is waited for.
  while (latestWarning >= startTime && Date.now() < latestWarning + CALM_MILLISECONDS) await pause(100);

  function repeat(): void {
    const editor = window.activeTextEditor;
    const isUnmoved = editor?.document === document && document.version === version && editor.selection.isEqual(range);
    if (command && token === latestRequest && isUnmoved) void commands.executeCommand(command);
  }

  const isWorthAGuess = document.languageId === "javascript" || Date.now() > startTime + BULB_MILLISECONDS;
  if (token.isCancellationRequested) repeat();
  // This can only guess, so it is never used for Fix All, which must not run twice.
  else if (!only && isWorthAGuess) void ifDropCrossesAnswer(repeat);
}

/**
 * Calls `repeat` if the request seems to be dropped while our answer is on its way, which its token is not told.
 * The start of VS Code's JSON or JavaScript support does that. The sign is a new request for the light bulb.
 */
async function ifDropCrossesAnswer(repeat: () => void): Promise<void> {
  const answerTime = Date.now();
  // A command that does nothing goes out behind the answer. Its reply comes after all that VS Code has sent by then.
  await pause(0);
  await commands.executeCommand("noop");
  if (latestWarning >= answerTime) repeat();
}

/** In a script, the menu also waits for VS Code's JavaScript support, which is slow to start. */
async function untilJavaScriptAnswers({ languageId, uri }: TextDocument, range: Range): Promise<void> {
  if (languageId !== "javascript") return;
  const kinds = [CodeActionKind.QuickFix.value, CodeActionKind.Refactor.value];
  await Promise.all(kinds.map((kind) => commands.executeCommand("vscode.executeCodeActionProvider", uri, range, kind)));
}
