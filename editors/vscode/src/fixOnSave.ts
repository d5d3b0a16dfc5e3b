// Fixing on save may edit other files than the one that is saved. Left unsaved, they would hide faults that the disk
// still has. So each is saved too, unless it holds edits of the author's.
import {
  type CodeAction,
  type CodeActionContext,
  CodeActionKind,
  CodeActionTriggerKind,
  type Command,
  commands,
  type TextDocument,
  type Uri,
  workspace,
} from "vscode";

export const SAVE_FIXED_COMMAND = "diceytable.saveFixedFiles";

/** VS Code runs an action's command after its edit. */
export function saveOthersIfFixOnSave(action: CodeAction, saved: TextDocument, context: CodeActionContext): void {
  // The light bulb asks by itself too, but for no kind in particular.
  const isOnSave = context.triggerKind === CodeActionTriggerKind.Automatic && context.only;
  if (!isOnSave || !action.edit || !action.kind || !CodeActionKind.SourceFixAll.contains(action.kind)) return;
  const unsaved = workspace.textDocuments.filter((document) => document.isDirty);
  const leftAlone = new Set([saved, ...unsaved].map((document) => document.uri.toString()));
  const files = action.edit.entries().flatMap(([uri]) => (leftAlone.has(uri.toString()) ? [] : [uri]));
  action.command = { title: "Save the fixed files", command: SAVE_FIXED_COMMAND, arguments: [files, action.command] };
}

/** `serversCommand` is the one that the action came with. */
export async function saveFixedFiles(files: Uri[], serversCommand: Command | undefined): Promise<void> {
  const values: unknown[] = serversCommand?.arguments ?? [];
  if (serversCommand) await commands.executeCommand(serversCommand.command, ...values);
  // Not awaited: the first save is waiting for this command, and these saves run fixes of their own.
  for (const uri of files) void workspace.openTextDocument(uri).then((document) => document.save());
}
