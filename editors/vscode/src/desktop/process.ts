// A server in a process of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { homedir } from "node:os";
import { createInterface } from "node:readline";
import type { LogOutputChannel } from "vscode";
import { StreamMessageReader, StreamMessageWriter } from "vscode-languageclient/node";
import type { Launched } from "../platform";

export async function launchProcess(
  program: string,
  args: string[],
  log: LogOutputChannel,
  variables: Record<string, string> = {},
): Promise<Launched> {
  // Not in the workspace: Windows looks for programs in the working directory first, and locks it.
  const child = spawn(program, args, { cwd: homedir(), env: { ...process.env, ...variables }, windowsHide: true });
  await once(child, "spawn").catch((error: unknown) => {
    throw (error as NodeJS.ErrnoException).code === "ENOENT" ? new Error("there is no such program") : error;
  });
  createInterface(child.stderr).on("line", (line) => {
    log.warn(line);
  });
  return {
    reader: new StreamMessageReader(child.stdout),
    writer: new StreamMessageWriter(child.stdin),
    kill() {
      child.kill("SIGKILL");
      // The program may be a wrapper. The server that it started ends when its input does.
      child.stdin.destroy();
      child.stdout.destroy();
    },
  };
}
