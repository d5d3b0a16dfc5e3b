// Does again what the author asked for, when VS Code has dropped its request for code actions.
// It drops one whenever the findings change, a file changes its language, or any extension begins to offer actions, as
// its own JSON and JavaScript support do some seconds after their first file opens. With it goes the menu, or the save.
import {
  type CancellationToken,
  type CodeActionContext,
  CodeActionKind,
  CodeActionTriggerKind,
  commands,
  type Range,
  type TextDocument,
  window,
} from "vscode";

// Time for VS Code to give up the save, and for a request that took this one's place to arrive.
const PAUSE_MILLISECONDS = 200;
const COMMANDS_BY_KIND: Record<string, string> = {
  source: "editor.action.sourceAction",
  "source.fixAll": "editor.action.fixAll",
};

let latestByHand: CancellationToken | undefined;

/** Whether it is the light bulb that asks, as it does at every move of the cursor. */
export function isForLightBulb({ triggerKind, only }: CodeActionContext): boolean {
  return triggerKind === CodeActionTriggerKind.Automatic && !only;
}

/** Watches a request that a save or a command has made. We hear that it is dropped only until we have answered it. */
export async function repeatIfDropped(
  document: TextDocument,
  range: Range,
  { triggerKind, only }: CodeActionContext,
  token: CancellationToken,
): Promise<void> {
  if (triggerKind === CodeActionTriggerKind.Automatic) {
    afterDrop(token, () => document.isDirty && document.save());
    return;
  }
  latestByHand = token;
  const [version, selection] = [document.version, window.activeTextEditor?.selection];
  afterDrop(token, () => {
    const editor = window.activeTextEditor;
    const isStillThere = editor?.document === document && selection?.isEqual(editor.selection);
    if (!isStillThere || document.version !== version || token !== latestByHand) return;
    return commands.executeCommand(COMMANDS_BY_KIND[only?.value ?? ""] ?? "editor.action.quickFix");
  });
  // The menu also waits for VS Code's JavaScript support, which is slow to start. So we answer no sooner than it does.
  if (document.languageId !== "javascript" || only) return;
  await Promise.allSettled([
    commands.executeCommand("vscode.executeCodeActionProvider", document.uri, range, CodeActionKind.Refactor.value),
  ]);
}

function afterDrop(token: CancellationToken, repeat: () => unknown): void {
  token.onCancellationRequested(() => setTimeout(repeat, PAUSE_MILLISECONDS));
}
