// The entry point, which wires the parts together.
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { switchLanguages } from "./languageSwitch";
import { changeLayout } from "./layout";
import { SERVER_PATH_SETTING } from "./names";
import { newMod } from "./newMod";
import { Server } from "./server";

let stopServer: (() => Promise<void>) | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("DiceyTable", { log: true });
  const server = new Server(log);
  stopServer = () => server.stop();
  context.subscriptions.push(
    log,
    switchLanguages(server),
    commands.registerCommand("diceytable.newMod", () => newMod(log)),
    commands.registerCommand("diceytable.expand", () => changeLayout("expand")),
    commands.registerCommand("diceytable.compact", () => changeLayout("compact")),
    commands.registerCommand("diceytable.restartServer", () => server.restart()),
    commands.registerCommand("diceytable.showLog", () => {
      log.show();
    }),
    // Trust lets a relative path count.
    workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(SERVER_PATH_SETTING)) await server.restart();
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await stopServer?.();
}
