// The messages about a server that does not work, each with the ways out.
import { commands, env, window, workspace } from "vscode";
import { RESTART_COMMAND, SERVER_PATH_SETTING, SHOW_LOG_COMMAND } from "./names";

export interface Remedy {
  title: string;
  run(): unknown;
}

export const RESTART: Remedy = { title: "Restart Server", run: () => commands.executeCommand(RESTART_COMMAND) };
export const SHOW_LOG: Remedy = { title: "Show Log", run: () => commands.executeCommand(SHOW_LOG_COMMAND) };
export const OPEN_SETTING: Remedy = {
  title: "Open Setting",
  run() {
    // In WSL or over SSH, a machine's settings are not among the user's.
    const ownSettings = env.remoteName ? "openRemoteSettings" : "openSettings";
    const isSetByWorkspace = workspace.getConfiguration().inspect(SERVER_PATH_SETTING)?.workspaceValue;
    const command = `workbench.action.${isSetByWorkspace ? "openWorkspaceSettings" : ownSettings}`;
    return commands.executeCommand(command, { query: SERVER_PATH_SETTING });
  },
};

/** Shows an error with a button for each remedy. It does not wait for the author, who may never answer. */
export function showTrouble(message: string, ...remedies: Remedy[]): void {
  void window.showErrorMessage(withoutLinks(message), ...remedies).then((chosen) => chosen?.run());
}

/** Breaks up [text](target), which a file's name may hold and which a notification would show as a link. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
