// Carrying out code actions ourselves, and giving them steps of our own.
import { type CodeAction, type Command, commands, type Disposable, workspace } from "vscode";

const STEP_COMMAND = "diceytable.runStep";

/** Gives a command for a code action. VS Code runs it, and so `step`, after the action's edit. */
export function commandFor(step: () => unknown): Command {
  return { title: "", command: STEP_COMMAND, arguments: [step] };
}

export function registerStepCommand(): Disposable {
  return commands.registerCommand(STEP_COMMAND, (step: () => unknown) => step());
}

export async function applyAction({ edit, command }: CodeAction): Promise<void> {
  if (edit && !(await workspace.applyEdit(edit))) return;
  if (command) await commands.executeCommand(command.command, ...((command.arguments ?? []) as unknown[]));
}
