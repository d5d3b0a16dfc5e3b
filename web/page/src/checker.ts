// The page's end of the worker: it starts Python, gives it commands, and downloads what it asks for.
import type { Command, Step } from "diceytable-runtime/pageMessages";
import { downloadAll } from "./download";
import { crashed, Failure, pageNotDownloaded } from "./failure";
import { workerStart } from "./ownFiles";

/** `share` is from 0 to 1, or absent if nobody can tell how long it takes. */
export type OnProgress = (activity: string, share?: number) => void;

let started: Promise<Worker>;
/** Rejects with a Failure if the worker breaks, and never resolves. */
let broken: Promise<never>;
let isRunning = false;
let onStartProgress: OnProgress | undefined;

/** Starts Python, unless it is running. Once it has broken, every command fails until this is called again. */
export function startChecker(): void {
  if (isRunning) return;
  isRunning = true;
  const worker = new Worker("worker.js");
  started = workerStart((share) => onStartProgress?.("Loading the checker…", share)).then((start) => {
    worker.postMessage(start);
    return worker;
  });
  broken = new Promise((_, reject) => {
    started.catch(reject);
    worker.onerror = (event: Event) => {
      reject(event instanceof ErrorEvent ? crashed(event.message) : pageNotDownloaded());
    };
  });
  broken.catch(() => {
    isRunning = false;
    worker.terminate();
  });
}

/** Rejects with a Failure. Once `signal` is aborted, the worker hears no more of the command. */
export function ask<Result>(command: Command, onProgress?: OnProgress, signal?: AbortSignal): Promise<Result> {
  return Promise.race([broken, converse<Result>(command, onProgress, signal)]);
}

/** The address of a picture or a file of the report. It lasts until it is revoked. Rejects with a Failure. */
export async function attachment(key: string, type: string): Promise<string> {
  const text = atob(await ask<string>({ name: "attachment", values: [key] }));
  const bytes = new Uint8Array(text.length).map((_, position) => text.charCodeAt(position));
  return URL.createObjectURL(new Blob([bytes], { type }));
}

async function converse<Result>(command: Command, onProgress?: OnProgress, signal?: AbortSignal): Promise<Result> {
  onStartProgress = onProgress;
  const worker = await started;
  signal?.throwIfAborted();
  const { port1: port, port2: workersPort } = new MessageChannel();
  worker.postMessage(command, [workersPort]);
  try {
    for (;;) {
      onProgress?.("Checking…");
      const { data: step } = await new Promise<MessageEvent<Step<Result>>>((resolve) => (port.onmessage = resolve));
      if ("result" in step) return step.result;
      if ("failure" in step) throw new Failure(step.failure.problem, step.failure.advice);
      const { activity, requests } = step.downloads;
      onProgress?.(activity, 0);
      const replies = await downloadAll(requests, (done) => onProgress?.(activity, done / requests.length));
      signal?.throwIfAborted();
      port.postMessage(replies);
    }
  } finally {
    port.close();
  }
}
