// dist/diceytable-ls.js: the whole command line, server included, for a machine that has Node and no Python.
import { readFileSync, readSync, writeSync } from "node:fs";
import { join } from "node:path";
import { isatty } from "node:tty";
import { setFlagsFromString } from "node:v8";
import { bytesForPython } from "./bytes";
import { disk } from "./nodeDisk";
import { runProgram } from "./nodeGit";
import { call, startPython } from "./python";

const COULD_NOT_RUN = 2;
// V8 optimises WebAssembly once a function has run this much. At its default it optimises most of Python during the
// imports, which takes a third of the start's work and gains next to nothing. What stays busy is still optimised.
const OPTIMISE_LATE = "--wasm-tiering-budget=1000000000";

// As in diceytable_ls/bundled/node.py. The methods that return a number give an exit status.
interface Program {
  run_command(): number | undefined;
  serve(write: (bytes: Uint8Array) => void): StreamServer;
}

interface StreamServer {
  receive(chunk: Uint8Array): number | undefined;
  idle(): void;
  end_of_input(): number;
}

async function main(): Promise<void> {
  setFlagsFromString(OPTIMISE_LATE);
  const folder = workingFolder();
  // Without `stdin`, Pyodide would touch process.stdin, after which a read that has to wait fails.
  const python = await startPython(__dirname, (name) => readFileSync(join(__dirname, name)), { stdin: () => null });
  python.setStdin({ read: (buffer) => readSync(0, buffer), isatty: isatty(0) });
  python.setStdout(writerTo(1, () => process.stdout));
  python.setStderr(writerTo(2, () => process.stderr));

  const facts = { argv: process.argv, environment: process.env, folder, platform: process.platform };
  const inputs = [JSON.stringify(facts), disk, runProgram];
  const program = call(python, "diceytable_ls.bundled.node.Program", ...inputs) as Program;
  const status = program.run_command();
  if (status === undefined) serve(program);
  else process.exitCode = status;
}

function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    return fail("the working folder no longer exists. Change to another one.");
  }
}

/**
 * Gives Python a way to write to standard output or standard error. It avoids Node's streams, which hide a short write
 * and report a failure late. Only a terminal gets one, because of Windows' code pages.
 */
function writerTo(descriptor: number, terminal: () => NodeJS.WriteStream) {
  if (!isatty(descriptor)) return { write: (buffer: Uint8Array) => writeSync(descriptor, buffer) };
  return {
    isatty: true,
    write(buffer: Uint8Array): number {
      // A copy, since the stream may hold it for a while and the buffer is Python's memory.
      terminal().write(Buffer.from(buffer));
      return buffer.length;
    },
  };
}

function serve(program: Program): void {
  process.stdout.on("error", (error: Error) => fail(`the output could not be written in full: ${error.message}`));
  const server = program.serve((bytes) => process.stdout.write(bytes));
  let idle: NodeJS.Immediate | undefined;
  const end = (status: number) => {
    clearImmediate(idle);
    process.stdin.destroy();
    process.exitCode = status;
  };
  process.stdin.on("end", () => {
    end(server.end_of_input());
  });
  process.stdin.on("data", (chunk: Buffer) => {
    // An immediate runs once the input has run dry, so a burst of edits is checked once.
    clearImmediate(idle);
    idle = setImmediate(() => {
      server.idle();
    });
    const status = server.receive(bytesForPython(chunk));
    if (status !== undefined) end(status);
  });
}

function fail(message: string): never {
  process.stderr.write(`diceytable-ls: ${message}\n`);
  process.exit(COULD_NOT_RUN);
}

// Node's own report would quote the line that failed, which is a megabyte long.
process.on("uncaughtException", (error) => fail(error.stack ?? String(error)));
void main();
