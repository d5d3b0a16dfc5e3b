// Tells the author at once of a file that is parted from its paths or sidecars, and offers to finish the move.
// A file manager does that, and so do VS Code's Undo and Redo, which may stop halfway through an edit that moves files.
import { Disposable, window, workspace } from "vscode";
import type { Server } from "./server";

// A move that goes well is half done too, for a moment.
const SETTLING_MILLISECONDS = 1500;

export function offerToFinishMoves(server: Server): Disposable {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let told: string | undefined;

  function lookOnceSettled(): void {
    clearTimeout(timer);
    timer = setTimeout(() => void look(), SETTLING_MILLISECONDS);
  }

  async function look(): Promise<void> {
    if (server.state !== "running") return;
    const message = (await server.ask<string | null>("diceytable/halfDoneMove")) ?? undefined;
    const isNews = message !== told;
    told = message;
    if (!message || !isNews || !(await window.showWarningMessage(message, "Finish the Move"))) return;
    const edit = await server.askForEdit("diceytable/finishMove", {});
    if (edit) await workspace.applyEdit(edit, { isRefactoring: true });
    lookOnceSettled();
  }

  const watcher = workspace.createFileSystemWatcher("**/*");
  const events = [watcher.onDidCreate, watcher.onDidDelete, workspace.onDidRenameFiles];
  return Disposable.from(watcher, ...events.map((listen) => listen(lookOnceSettled)));
}
