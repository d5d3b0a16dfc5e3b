// Wires together the parts that the desktop and the browser share.
import { commands, type ExtensionContext, type LogOutputChannel, window, workspace } from "vscode";
import { registerStepCommand } from "./actions";
import { keepReportsCurrent, REPORT_NAME, reportOf, showChanges } from "./changes";
import { offerToFinishMoves } from "./halfDoneMoves";
import { switchLanguages } from "./languageSwitch";
import { changeLayout, EXPAND_COMMAND, showExpandLens } from "./layout";
import { offerMerges } from "./mergeOffer";
import { RESTART_COMMAND, SERVER_PATH_SETTING, SHOW_LOG_COMMAND } from "./names";
import { whenModIsFound } from "./nearbyMods";
import { newMod } from "./newMod";
import { openScript } from "./openScript";
import { keepPeekInView } from "./peekInView";
import type { Platform } from "./platform";
import { ReadOnlyDocuments } from "./readOnlyDocuments";
import { Server } from "./server";
import { Status } from "./status";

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
    keepReportsCurrent(server, documents),
    showExpandLens(),
    keepPeekInView(),
    registerStepCommand(),
    offerMerges(server),
    offerToFinishMoves(server),
    whenModIsFound(() => {
      server.startOnce();
    }),
    commands.registerCommand("diceytable.newMod", () => newMod(server, platform)),
    commands.registerCommand(EXPAND_COMMAND, () => changeLayout(server, "expand")),
    commands.registerCommand("diceytable.compact", () => changeLayout(server, "compact")),
    commands.registerCommand("diceytable.showChanges", () => showChanges(server, documents)),
    commands.registerCommand("diceytable.openScript", () => openScript(server, documents)),
    commands.registerCommand(RESTART_COMMAND, () => {
      server.restart();
    }),
    commands.registerCommand(SHOW_LOG_COMMAND, () => {
      log.show();
    }),
    // Trust lets a relative path count.
    workspace.onDidGrantWorkspaceTrust(() => {
      server.reconsider();
    }),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SERVER_PATH_SETTING)) server.reconsider();
    }),
  );
  activeServer = server;
  return server;
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}
