// The Show Changes command: what differs in the current mod since the last commit.
import { commands, Disposable, type Uri, window, workspace } from "vscode";
import { placeInCurrentMod } from "./currentMod";
import type { ReadOnlyDocuments } from "./readOnlyDocuments";
import type { Server } from "./server";
import { debounced } from "./timing";

export const REPORT_NAME = "Changes.md";
const SAVE = "Save All";
const PAUSE_MILLISECONDS = 500;

export async function showChanges(server: Server, documents: ReadOnlyDocuments): Promise<void> {
  const place = await placeInCurrentMod();
  if (!place || !(await isReadyToCompare())) return;
  const report = await reportOf(server, place);
  if (report === undefined) return;
  const uri = documents.put(REPORT_NAME, place, report);
  await untilItHolds(uri, report);
  await commands.executeCommand("markdown.showPreview", uri);
}

/** The Markdown report for the mod that holds this file. */
export async function reportOf(server: Server, place: Uri): Promise<string | undefined> {
  return (await server.ask<{ markdown: string }>("diceytable/changes", { uri: place.toString() }))?.markdown;
}

/** Renews the reports that are on the screen after any change on disk, such as a save or a commit. */
export function keepReportsCurrent(server: Server, documents: ReadOnlyDocuments): Disposable {
  async function renew(): Promise<void> {
    if (server.state !== "running") return;
    if (!window.tabGroups.all.some((group) => group.activeTab?.label.includes(REPORT_NAME))) return;
    for (const place of documents.sourcesOf(REPORT_NAME)) {
      const report = await reportOf(server, place);
      // VS Code lets go of a document that only a preview shows, and the preview then hears of no change.
      if (report) await workspace.openTextDocument(documents.put(REPORT_NAME, place, report));
    }
  }

  const renewAfterPause = debounced(PAUSE_MILLISECONDS, renew);
  return Disposable.from(
    // The server is told of every change in the workspace's folders, .git included.
    server.onDidChange(renewAfterPause),
    // Nothing watches a .git above those folders, so a return to the report counts too.
    window.onDidChangeWindowState(renewAfterPause),
    window.tabGroups.onDidChangeTabs(renewAfterPause),
  );
}

/** Waits until the document has this text. A preview that opened on its former text would miss the change. */
async function untilItHolds(uri: Uri, text: string): Promise<void> {
  const document = await workspace.openTextDocument(uri);
  if (document.getText() === text) return;
  await new Promise<void>((resolve) => {
    const listener = workspace.onDidChangeTextDocument((change) => {
      if (change.document !== document) return;
      listener.dispose();
      resolve();
    });
  });
}

async function isReadyToCompare(): Promise<boolean> {
  if (!workspace.textDocuments.some((document) => document.isDirty && !document.isUntitled)) return true;
  const question = "Only saved changes can be shown. Save all files first?";
  const choice = await window.showInformationMessage(question, { modal: true }, SAVE, "Don't Save");
  return choice === SAVE ? workspace.saveAll() : choice !== undefined;
}
