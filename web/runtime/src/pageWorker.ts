// The web page's worker: it runs diceytable_ls/page/, and passes on what that wants downloaded.
import { startOfflinePython } from "./offlinePython";
import type { Command, Reply, Start, Step } from "./pageMessages";
import { call } from "./python";

/** As `Program` and `Task` in diceytable_ls/bundled/page.py. */
interface Program {
  start(name: string, valuesAsJson: string, files: FileForPython[] | undefined): Task;
}
interface Task {
  /** Gives a Step, as JSON. */
  advance(replies: Reply[] | undefined): string;
  destroy(): void;
}
interface FileForPython {
  path: string;
  size: number;
  /** Gives nothing if the file has changed or gone since it was picked. */
  read: (start: number, length: number) => Uint8Array | undefined;
}

function forPython(path: string, file: Blob): FileForPython {
  function read(start: number, length: number): Uint8Array | undefined {
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, start + length)));
    } catch {
      return undefined;
    }
  }
  return { path, size: file.size, read };
}

async function startProgram({ interpreter, runtime, workflow }: Start): Promise<Program> {
  // Pyodide takes no compiled module, so it gets ours in place of the one that it would compile.
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: interpreter,
    instance: await WebAssembly.instantiate(interpreter, imports),
  });
  const python = await startOfflinePython(runtime, console.warn);
  // What is imported lives to the end, so the collector would look at it in vain. Program turns it on again.
  call(python, "gc.disable");
  return call(python, "diceytable_ls.bundled.page.Program", workflow ?? undefined) as Program;
}

function run(program: Program, { name, values, files }: Command, port: MessagePort): void {
  const readable = files?.map(({ path, file }) => forPython(path, file));
  const task = program.start(name, JSON.stringify(values), readable);

  function advance(replies?: Reply[]): void {
    const step = JSON.parse(task.advance(replies)) as Step;
    if (!("downloads" in step)) task.destroy();
    port.postMessage(step);
  }

  port.onmessage = ({ data }: MessageEvent<Reply[]>) => {
    advance(data);
  };
  advance();
}

// An uncaught error reaches the page as the worker's error event. A rejected promise would not, so it is reported.
self.onunhandledrejection = ({ reason }: PromiseRejectionEvent) => {
  reportError(reason);
};
self.onmessage = ({ data: start }: MessageEvent<Start>) => {
  const starting = startProgram(start);
  self.onmessage = async ({ data: command, ports: [port] }: MessageEvent<Command>) => {
    if (port) run(await starting, command, port);
  };
};
