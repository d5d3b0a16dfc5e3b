// Tells the author at once of a file that is parted from its paths or sidecars, and offers to finish the move.
// A file manager does that, and so do VS Code's Undo and Redo, which may stop halfway through an edit that moves files.
import { Disposable, window, workspace } from "vscode";
import type { Server } from "./server";

// A move that goes well is half done too, for a moment. One that VS Code has announced may take much longer.
const SETTLING_MILLISECONDS = 1500;
const ANNOUNCED_MILLISECONDS = 30_000;

export function offerToFinishMoves(server: Server): Disposable {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let told: string | undefined;
  /** When each move that is not made yet was announced, by the file's old URI. No event tells of one that fails. */
  const announced = new Map<string, number>();

  function lookOnceSettled(): void {
    clearTimeout(timer);
    timer = setTimeout(() => void look(), SETTLING_MILLISECONDS);
  }

  async function look(): Promise<void> {
    if (server.state === "starting" || Date.now() - Math.max(...announced.values()) < ANNOUNCED_MILLISECONDS) {
      lookOnceSettled();
      return;
    }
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
  return Disposable.from(
    watcher,
    watcher.onDidCreate(lookOnceSettled),
    watcher.onDidDelete(lookOnceSettled),
    workspace.onWillRenameFiles(({ files }) => {
      for (const { oldUri } of files) announced.set(oldUri.toString(), Date.now());
    }),
    workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri } of files) announced.delete(oldUri.toString());
      lookOnceSettled();
    }),
  );
}
