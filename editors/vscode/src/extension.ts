// Wires together the parts that the desktop and the browser share.
import { commands, type ExtensionContext, type LogOutputChannel, window, workspace } from "vscode";
import { renewReportsOnSave, REPORT_NAME, reportOf, showChanges } from "./changes";
import { SAVE_FIXED_COMMAND, saveFixedFiles } from "./fixOnSave";
import { switchLanguages } from "./languageSwitch";
import { changeLayout, PLACE_CURSOR_COMMAND, placeCursor } from "./layout";
import { RESTART_COMMAND, SERVER_PATH_SETTING, SHOW_LOG_COMMAND } from "./names";
import { whenModIsFound } from "./nearbyMods";
import { newMod } from "./newMod";
import { openScript } from "./openScript";
import type { Platform } from "./platform";
import { ReadOnlyDocuments } from "./readOnlyDocuments";
import { Server } from "./server";
import { Status } from "./status";
import { renewKeptFiles } from "./undoableEdits";

let activeServer: Server | undefined;

export function createLog(context: ExtensionContext): LogOutputChannel {
  const log = window.createOutputChannel("DiceyTable", { log: true });
  context.subscriptions.push(log);
  return log;
}

export function activateOn(context: ExtensionContext, log: LogOutputChannel, platform: Platform): Server {
  const status = new Status();
  const server = new Server(platform, status, log);
  const documents = new ReadOnlyDocuments(async (name, source) =>
    name === REPORT_NAME ? reportOf(server, source) : undefined,
  );
  context.subscriptions.push(
    status,
    documents,
    switchLanguages(server, platform),
    renewKeptFiles(),
    renewReportsOnSave(server, documents),
    whenModIsFound(() => {
      server.startOnce();
    }),
    commands.registerCommand("diceytable.newMod", () => newMod(server, platform)),
    commands.registerCommand("diceytable.expand", () => changeLayout("expand")),
    commands.registerCommand("diceytable.compact", () => changeLayout("compact")),
    commands.registerCommand(PLACE_CURSOR_COMMAND, placeCursor),
    commands.registerCommand(SAVE_FIXED_COMMAND, saveFixedFiles),
    commands.registerCommand("diceytable.showChanges", () => showChanges(server, documents)),
    commands.registerCommand("diceytable.openScript", () => openScript(server, documents)),
    commands.registerCommand(RESTART_COMMAND, () => server.restart()),
    commands.registerCommand(SHOW_LOG_COMMAND, () => {
      log.show();
    }),
    // Trust lets a relative path count.
    workspace.onDidGrantWorkspaceTrust(() => server.reconsider()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(SERVER_PATH_SETTING)) await server.reconsider();
    }),
  );
  activeServer = server;
  return server;
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
