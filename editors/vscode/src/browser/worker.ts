// A server in a worker, whose questions about files are answered here.
import { type LogOutputChannel, Uri, workspace } from "vscode";
import { BrowserMessageReader, BrowserMessageWriter } from "vscode-languageclient/browser";
import { type FromWorker, RUNTIME_FILES, type Start } from "diceytable-runtime/workerMessages";
import type { Launched } from "../platform";
import { answer, replace } from "./files";

/** A port never says that its other end is gone. */
class ClosableReader extends BrowserMessageReader {
  close(): void {
    this.fireClose();
  }
}

export async function launchWorker(dist: Uri, schemes: string[], log: LogOutputChannel): Promise<Launched> {
  // The extension's own URI need not be one that a worker can fetch.
  const read = async (name: string) => new Uint8Array(await workspace.fs.readFile(Uri.joinPath(dist, name)));
  const [script, files] = await Promise.all([
    read("worker.js"),
    Promise.all(RUNTIME_FILES.map(async (name) => [name, await read(name)] as const)),
  ]);
  const scriptUrl = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(scriptUrl, { name: "diceytable-ls" });
  const { port1: ourPort, port2: workersPort } = new MessageChannel();
  const reader = new ClosableReader(ourPort);

  function kill(): void {
    worker.terminate();
    URL.revokeObjectURL(scriptUrl);
    reader.close();
  }

  function crash(reason: string): void {
    log.error(reason);
    kill();
  }

  worker.onerror = (event) => {
    crash(event.message);
  };
  worker.onmessage = async ({ data }: MessageEvent<FromWorker>) => {
    if ("questions" in data) worker.postMessage(await Promise.all(data.questions.map(answer)));
    else if ("replacements" in data) worker.postMessage(await Promise.all(data.replacements.map(replace)));
    else if ("log" in data) log.warn(data.log);
    else crash(data.crash);
  };
  const start: Start = { runtime: Object.fromEntries(files), schemes, protocol: workersPort };
  worker.postMessage(start, [workersPort, ...files.map(([, bytes]) => bytes.buffer)]);
  return { reader, writer: new BrowserMessageWriter(ourPort), kill };
}
