// Finds the server's program on this machine, or tells the author how to get it.
import { access, constants, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { commands, env, type LogOutputChannel, window, workspace } from "vscode";
import { candidates, type Machine } from "./discovery";
import { PROGRAM, SERVER_PATH_SETTING } from "./names";

const INSTALL = 'run "pipx install ." or "uv tool install ." in your clone of its repository';

export function thisMachine(): Machine {
  return {
    isWindows: process.platform === "win32",
    home: homedir(),
    environment: process.env,
    trustedFolder: workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined,
  };
}

export async function findProgram(log: LogOutputChannel): Promise<string | undefined> {
  const value = workspace.getConfiguration().get(SERVER_PATH_SETTING);
  const setting = typeof value === "string" ? value.trim() : "";
  const paths = candidates(setting, thisMachine());
  for (const path of paths) {
    if (await isProgram(path)) return path;
  }
  log.error([`${PROGRAM} was not found.`, ...paths.map((path) => `  Tried ${path}`)].join("\n"));
  void offerHelp(whyMissing(setting, paths));
  return undefined;
}

async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}

function whyMissing(setting: string, tried: string[]): string {
  if (!setting) return `${PROGRAM} was not found. To install it, ${INSTALL}. If it is installed, set its path.`;
  const problem = tried.length ? "is not a program" : "is relative, and so needs an open, trusted folder";
  return `${PROGRAM} was not found: the setting ${SERVER_PATH_SETTING} is "${setting}", which ${problem}. Correct the setting, or clear it and ${INSTALL}.`;
}

async function offerHelp(message: string): Promise<void> {
  const choice = await window.showErrorMessage(message, "Open Setting", "Try Again");
  // In WSL or over SSH, a machine's settings are not among the user's.
  const openSettings = `workbench.action.${env.remoteName ? "openRemoteSettings" : "openSettings"}`;
  if (choice === "Open Setting") await commands.executeCommand(openSettings, { query: SERVER_PATH_SETTING });
  if (choice === "Try Again") await commands.executeCommand("diceytable.restartServer");
}
