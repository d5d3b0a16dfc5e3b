// The Open Script command: shows a script that is stored in the setup as one escaped string.
import { window } from "vscode";
import { placeInCurrentMod } from "./currentMod";
import type { ReadOnlyDocuments } from "./readOnlyDocuments";
import type { Server } from "./server";
import { withoutLinks } from "./trouble";

interface SetupScript {
  id: string;
  name: string;
  fileName: string;
  text: string;
  isAtCursor: boolean;
}

export async function openScript(server: Server, documents: ReadOnlyDocuments): Promise<void> {
  const place = await placeInCurrentMod();
  if (!place) return;
  const editor = window.activeTextEditor;
  const cursor = editor?.document.uri === place ? editor.selection.active : undefined;
  const position = cursor && { line: cursor.line, character: cursor.character };
  const scripts = await server.ask<SetupScript[]>("diceytable/setupScripts", { uri: place.toString(), position });
  const script = scripts && (await choose(scripts));
  if (!script) return;
  if (script.text.trim()) await window.showTextDocument(documents.put(script.fileName, place, script.text));
  else void window.showInformationMessage(withoutLinks(`The script '${script.name}' is empty: it holds no code yet.`));
}

async function choose(scripts: SetupScript[]): Promise<SetupScript | undefined> {
  if (!scripts.length) void window.showInformationMessage("No script to open: the setup holds none, or this is no mod.");
  if (scripts.length <= 1) return scripts[0];
  const atCursor = scripts.find((script) => script.isAtCursor);
  if (atCursor) return atCursor;
  const items = scripts.map((script) => ({ label: script.name, description: script.id, script }));
  return (await window.showQuickPick(items, { title: "Open Script", matchOnDescription: true }))?.script;
}
