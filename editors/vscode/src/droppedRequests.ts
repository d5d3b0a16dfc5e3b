// Does again what the author asked for, when VS Code has dropped its request for code actions.
// It drops one whenever the findings change, a file changes its language, or any extension begins to offer actions, as
// its own JSON and JavaScript support do some seconds after their first file opens. With it goes the menu, or the save.
import {
  type CancellationToken,
  type CodeActionContext,
  CodeActionKind,
  CodeActionTriggerKind,
  commands,
  languages,
  type ProviderResult,
  type Range,
  type TextDocument,
  window,
  workspace,
} from "vscode";

// Half a second after it has asked for the light bulb, VS Code drops any request for a menu that is still open.
const LIGHT_BULB_MILLISECONDS = 1000;
// Time for a request that took this one's place to arrive.
const PAUSE_MILLISECONDS = 200;
// The longest waits for a drop that is coming, and for a save to be written.
const DROP_MILLISECONDS = 5000;
const SAVE_MILLISECONDS = 1000;
// A save can also fail for reasons of its own.
const MOST_REPEATED_SAVES = 2;
const COMMANDS_BY_KIND: Record<string, string> = {
  source: "editor.action.sourceAction",
  "source.fixAll": "editor.action.fixAll",
};

const beingSavedAgain = new Set<TextDocument>();
let latestByHand: CancellationToken | undefined;
let lightBulbTime = 0;

/** Whether it is the light bulb that asks, as it does at every move of the cursor. */
export function isForLightBulb({ triggerKind, only }: CodeActionContext): boolean {
  return triggerKind === CodeActionTriggerKind.Automatic && !only;
}

/** Gives the answer to a request. If the request is dropped first, repeats the save or the command that made it. */
export async function repeatingIfDropped<Answer>(
  [document, range, context, token]: [TextDocument, Range, CodeActionContext, CancellationToken],
  answer: () => ProviderResult<Answer>,
): Promise<Answer | null | undefined> {
  if (isForLightBulb(context)) {
    lightBulbTime = Date.now();
    return answer();
  }
  if (context.triggerKind === CodeActionTriggerKind.Automatic) {
    const answering = Promise.resolve(answer());
    if (!beingSavedAgain.has(document)) void seeSaveThrough(document, answering);
    return answering;
  }
  const [startTime, findingsBefore] = [Date.now(), languages.getDiagnostics(document.uri).length];
  repeatCommandIfDropped(document, context, token);
  const [result] = await Promise.all([answer(), context.only ?? untilJavaScriptAnswers(document, range)]);
  // We hear of a drop only until we have answered, so one that is sure to come is waited for.
  const hasNewFindings = languages.getDiagnostics(document.uri).length !== findingsBefore;
  if (lightBulbTime > startTime || (hasNewFindings && Date.now() - startTime > LIGHT_BULB_MILLISECONDS)) {
    await Promise.race([new Promise((resolve) => token.onCancellationRequested(resolve)), pause(DROP_MILLISECONDS)]);
  }
  return result;
}

/** Saves the document again if the save that waited for this answer has not reached the disk. */
async function seeSaveThrough(document: TextDocument, answering: Promise<unknown>): Promise<void> {
  const save = { isDone: false };
  const listener = workspace.onDidSaveTextDocument((saved) => (save.isDone ||= saved === document));
  await Promise.allSettled([answering]);
  await pause(SAVE_MILLISECONDS);
  for (let count = 0; count < MOST_REPEATED_SAVES && !save.isDone && document.isDirty; count++) {
    beingSavedAgain.add(document);
    await Promise.allSettled([document.save()]);
    beingSavedAgain.delete(document);
  }
  listener.dispose();
}

function repeatCommandIfDropped(document: TextDocument, { only }: CodeActionContext, token: CancellationToken): void {
  const [version, selection] = [document.version, window.activeTextEditor?.selection];
  latestByHand = token;
  token.onCancellationRequested(async () => {
    do await pause(PAUSE_MILLISECONDS);
    while (Date.now() < lightBulbTime + LIGHT_BULB_MILLISECONDS);
    const editor = window.activeTextEditor;
    const isStillThere = editor?.document === document && selection?.isEqual(editor.selection);
    if (!isStillThere || document.version !== version || token !== latestByHand) return;
    await commands.executeCommand(COMMANDS_BY_KIND[only?.value ?? ""] ?? "editor.action.quickFix");
  });
}

/** In a script, the menu also waits for VS Code's JavaScript support, which is slow to start. */
async function untilJavaScriptAnswers({ languageId, uri }: TextDocument, range: Range): Promise<void> {
  if (languageId !== "javascript") return;
  const kind = CodeActionKind.Refactor.value;
  await Promise.allSettled([commands.executeCommand("vscode.executeCodeActionProvider", uri, range, kind)]);
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
