// Tells the author at once of a file that is parted from its paths or sidecars, and offers to finish the move.
// A file manager does that, and so do VS Code's Undo and Redo, which may stop halfway through an edit that moves files.
import { Disposable, type Uri, window, workspace } from "vscode";
import type { Server } from "./server";
import { debounced, pause } from "./timing";

// A move that goes well is half done too, for a moment. One that VS Code has announced may take much longer.
const SETTLING_MILLISECONDS = 1500;
const ANNOUNCED_MILLISECONDS = 30_000;

export function offerToFinishMoves(server: Server): Disposable {
  /** The URIs of the files and folders that have gone since the last look. */
  const gone = new Set<string>();
  /** When each move that is not made yet was announced, by the file's old URI. No event tells of one that fails. */
  const announced = new Map<string, number>();
  const lookOnceSettled = debounced(SETTLING_MILLISECONDS, look);

  function onGone(uri: Uri): void {
    gone.add(uri.toString());
    announced.delete(uri.toString());
    lookOnceSettled();
  }

  async function look(): Promise<void> {
    if (server.state === "starting" || Date.now() - Math.max(...announced.values()) < ANNOUNCED_MILLISECONDS) {
      lookOnceSettled();
      return;
    }
    const params = { uris: [...gone] };
    gone.clear();
    // One Undo, or one drop in a file manager, can leave several moves half done.
    while (server.state === "running") {
      const message = await server.ask<string | null>("diceytable/halfDoneMove", params);
      if (!message || !(await window.showWarningMessage(message, "Finish the Move"))) return;
      const edit = await server.askForEdit("diceytable/finishMove", params);
      if (!edit || !(await workspace.applyEdit(edit, { isRefactoring: true }))) return;
      await pause(SETTLING_MILLISECONDS);
    }
  }

  const watcher = workspace.createFileSystemWatcher("**/*", true, true);
  return Disposable.from(
    watcher,
    watcher.onDidDelete(onGone),
    workspace.onWillRenameFiles(({ files }) => {
      for (const { oldUri } of files) announced.set(oldUri.toString(), Date.now());
    }),
    workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri } of files) onGone(oldUri);
    }),
  );
}
