// The Show Changes command: what differs in the current mod since the last commit.
import { commands, type Disposable, type Uri, window, workspace } from "vscode";
import { placeInCurrentMod } from "./currentMod";
import { type ReadOnlyDocuments, sourceOf } from "./readOnlyDocuments";
import type { Server } from "./server";

export const REPORT_NAME = "Changes.md";
const SAVE = "Save All";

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

/** Keeps each open report up to date with the saved files. */
export function renewReportsOnSave(server: Server, documents: ReadOnlyDocuments): Disposable {
  return workspace.onDidSaveTextDocument(async () => {
    for (const { uri } of workspace.textDocuments) {
      const place = uri.path === `/${REPORT_NAME}` ? sourceOf(uri) : undefined;
      const report = place && (await reportOf(server, place));
      if (place && report) documents.put(REPORT_NAME, place, report);
    }
  });
}

/** An earlier report is replaced only a moment later, and a preview that is still opening would miss that. */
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
