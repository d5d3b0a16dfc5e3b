// Tells the author at once of a file that is parted from its paths or sidecars, and offers to finish the move.
// A file manager does that, and so do VS Code's Undo and Redo, which may stop halfway through an edit that moves files.
import { Disposable, type Uri, window, workspace } from "vscode";
import type { Server } from "./server";
import { debounced, pause } from "./timing";

// A move that goes well is half done too, for a moment. One that VS Code has announced may take much longer.
const SETTLING_MILLISECONDS = 1200;
const ANNOUNCED_MILLISECONDS = 30_000;

export function offerToFinishMoves(server: Server): Disposable {
  /** The URIs of the files and folders that have gone since the last verdict. */
  const gone = new Set<string>();
  /** When each move that is not made yet was announced, by the file's old URI. No event tells of one that fails. */
  const announced = new Map<string, number>();
  let changeCount = 0;
  const lookOnceSettled = debounced(SETTLING_MILLISECONDS, look);

  function onChange(): void {
    changeCount++;
    lookOnceSettled();
  }

  function onGone(uri: Uri): void {
    gone.add(uri.toString());
    announced.delete(uri.toString());
    onChange();
  }

  async function look(): Promise<void> {
    if (server.state === "starting" || Date.now() - Math.max(...announced.values()) < ANNOUNCED_MILLISECONDS) {
      lookOnceSettled();
      return;
    }
    const [uris, countAtStart] = [[...gone], changeCount];
    const message = await describeHalfDoneMove(uris);
    if (message) {
      // Undo and Redo are not announced, so the server may have looked in the middle of one. Only what lasts counts.
      await pause(SETTLING_MILLISECONDS);
      if (message !== (await describeHalfDoneMove(uris))) onChange();
    }
    // Something has changed meanwhile, and the next look takes over.
    if (changeCount !== countAtStart) return;
    gone.clear();
    if (message) await offer(message, uris);
  }

  async function describeHalfDoneMove(uris: string[]): Promise<string | null | undefined> {
    return server.state === "running" ? server.ask("diceytable/halfDoneMove", { uris }) : undefined;
  }

  async function offer(message: string, uris: string[]): Promise<void> {
    if (!(await window.showWarningMessage(message, "Finish the Move"))) return;
    const edit = await server.askForEdit("diceytable/finishMove", { uris, message });
    if (edit && !(await workspace.applyEdit(edit, { isRefactoring: true }))) return;
    // One Undo, or one drop in a file manager, can leave several moves half done.
    for (const uri of uris) gone.add(uri);
    onChange();
  }

  const watcher = workspace.createFileSystemWatcher("**/*", true, true);
  return Disposable.from(
    watcher,
    watcher.onDidDelete(onGone),
    workspace.onWillRenameFiles(({ files }) => {
      for (const { oldUri } of files) announced.set(oldUri.toString(), Date.now());
      onChange();
    }),
    workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri } of files) onGone(oldUri);
    }),
  );
}
