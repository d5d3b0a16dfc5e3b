// Runs git, for diceytable_ls/bundled/node.py.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { bytesForPython } from "./bytes";

interface GitRequest {
  args: string[];
  env: Record<string, string>;
  seconds: number;
}

interface GitResult {
  status: number;
  stdout: Uint8Array;
  stderr: Uint8Array;
}

/** Undefined if git is not installed. */
export function runGit(requestAsJson: string, input: Uint8Array): GitResult | undefined {
  const { args, env, seconds } = JSON.parse(requestAsJson) as GitRequest;
  const git = findGit();
  if (!git) return undefined;
  const run = spawnSync(git, args, { input, env, timeout: seconds * 1000, maxBuffer: Infinity, windowsHide: true });
  // With a status, the error only says that git did not read all of its input.
  if (run.status === null) throw run.error ?? Object.assign(new Error("git was stopped"), { code: "EINTR" });
  return { status: run.status, stdout: bytesForPython(run.stdout), stderr: bytesForPython(run.stderr) };
}

/** Windows would look in the working folder first, where a mod could have put its own git.exe. */
function findGit(): string | undefined {
  const name = process.platform === "win32" ? "git.exe" : "git";
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}
