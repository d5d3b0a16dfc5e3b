// Starts the processes that diceytable_ls/git/installed.py asks for. That module decides where git is.
import { spawnSync } from "node:child_process";
import { bytesForPython } from "./bytes";

interface Request {
  program: string;
  args: string[];
  env: Record<string, string>;
  seconds: number;
}

interface Result {
  status: number;
  stdout: Uint8Array;
  stderr: Uint8Array;
}

export function runProgram(requestAsJson: string, input: Uint8Array): Result {
  const { program, args, env, seconds } = JSON.parse(requestAsJson) as Request;
  const run = spawnSync(program, args, { input, env, timeout: seconds * 1000, maxBuffer: Infinity, windowsHide: true });
  // With a status, the error only says that git did not read all of its input.
  if (run.status === null) throw run.error ?? Object.assign(new Error("git was stopped"), { code: "EINTR" });
  return { status: run.status, stdout: bytesForPython(run.stdout), stderr: bytesForPython(run.stderr) };
}
