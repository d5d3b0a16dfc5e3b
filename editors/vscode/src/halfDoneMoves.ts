// Tells the author at once of a file that is parted from its paths or sidecars, and offers to finish the move.
// A file manager does that, and so do VS Code's Undo and Redo, which may stop halfway through an edit that moves files.
import { Disposable, type Uri, window, workspace } from "vscode";
import type { Server } from "./server";
import { debounced, pause } from "./timing";

const QUIET_MILLISECONDS = 500;
// A move that goes well is half done too, for a moment. One that VS Code has announced may take much longer.
const SETTLING_MILLISECONDS = 1500;
const ANNOUNCED_MILLISECONDS = 30_000;

export function offerToFinishMoves(server: Server): Disposable {
  /** The URIs of the files and folders that have gone since the last look. */
  const gone = new Set<string>();
  /** When each move that is not made yet was announced, by the file's old URI. No event tells of one that fails. */
  const announced = new Map<string, number>();
  const lookOnceQuiet = debounced(QUIET_MILLISECONDS, look);

  function onGone(uri: Uri): void {
    gone.add(uri.toString());
    announced.delete(uri.toString());
    lookOnceQuiet();
  }

  async function look(): Promise<void> {
    if (server.state === "starting" || Date.now() - Math.max(...announced.values()) < ANNOUNCED_MILLISECONDS) {
      lookOnceQuiet();
      return;
    }
    const uris = [...gone];
    gone.clear();
    // One Undo, or one drop in a file manager, can leave several moves half done.
    while (server.state === "running") {
      const message = await describeHalfDoneMove(uris);
      if (!message) return;
      // Undo and Redo are not announced, so the server may have looked in the middle of one. Only what lasts counts.
      await pause(SETTLING_MILLISECONDS);
      if (message !== (await describeHalfDoneMove(uris))) continue;
      if (!(await window.showWarningMessage(message, "Finish the Move"))) return;
      const edit = await server.askForEdit("diceytable/finishMove", { uris, message });
      if (edit && !(await workspace.applyEdit(edit, { isRefactoring: true }))) return;
    }
  }

  function describeHalfDoneMove(uris: string[]): Promise<string | null | undefined> {
    return server.ask("diceytable/halfDoneMove", { uris });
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
