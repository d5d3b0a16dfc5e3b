// The Show Changes command: what differs in the current mod since the last commit.
import { commands, window, workspace } from "vscode";
import { placeInCurrentMod } from "./currentMod";
import type { ReadOnlyDocuments } from "./readOnlyDocuments";
import type { Server } from "./server";

const SAVE = "Save All";

export async function showChanges(server: Server, documents: ReadOnlyDocuments): Promise<void> {
  const uri = await placeInCurrentMod();
  if (!uri || !(await isReadyToCompare())) return;
  const page = await server.ask<{ markdown: string }>("diceytable/changes", { uri: uri.toString() });
  if (page) await commands.executeCommand("markdown.showPreview", documents.put("Changes.md", uri, page.markdown));
}

async function isReadyToCompare(): Promise<boolean> {
  if (!workspace.textDocuments.some((document) => document.isDirty && !document.isUntitled)) return true;
  const question = "Only saved changes can be shown. Save all files first?";
  const choice = await window.showInformationMessage(question, { modal: true }, SAVE, "Don't Save");
  return choice === SAVE ? workspace.saveAll() : choice !== undefined;
}
