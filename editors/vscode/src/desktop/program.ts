// Finds an installed server on this machine.
import { access, constants, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { type LogOutputChannel, workspace } from "vscode";
import { PROGRAM, SERVER_PATH_SETTING } from "../names";
import { candidates, type Machine } from "./discovery";

export function thisMachine(): Machine {
  return {
    isWindows: process.platform === "win32",
    home: homedir(),
    environment: process.env,
    trustedFolder: workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined,
  };
}

/** Undefined if none is installed. Throws if the setting names one that is not there. */
export async function findProgram(log: LogOutputChannel): Promise<string | undefined> {
  const value = workspace.getConfiguration().get(SERVER_PATH_SETTING);
  const setting = typeof value === "string" ? value.trim() : "";
  const paths = candidates(setting, thisMachine());
  for (const path of paths) {
    if (await isProgram(path)) return path;
  }
  log.info([`No installed ${PROGRAM} was found.`, ...paths.map((path) => `  Tried ${path}`)].join("\n"));
  if (!setting) return undefined;
  const problem = paths.length ? "is not a program" : "is relative, and so needs an open, trusted folder";
  throw new Error(`The setting ${SERVER_PATH_SETTING} is "${setting}", which ${problem}. Correct or clear it.`);
}

async function isProgram(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}
