// The page's end of the worker: it starts Python, gives it commands, and downloads what it asks for.
import type { Command, Step } from "diceytable-runtime/pageMessages";
import { downloadAll } from "./download";
import { crashed, Failure, pageNotDownloaded } from "./failure";
import { workerStart } from "./ownFiles";

/** `share` is from 0 to 1, or absent if nobody can tell how long it takes. */
export type OnProgress = (activity: string, share?: number) => void;

export function isBrowserRecentEnough(): boolean {
  return typeof WebAssembly === "object" && typeof Worker === "function" && "reportError" in self;
}

export class Checker {
  /** A broken one refuses every command, and has to be replaced. */
  isBroken = false;
  private readonly worker = new Worker("worker.js");
  private readonly started: Promise<void>;
  /** Rejects with a Failure if the worker breaks, and never resolves. */
  private readonly broken: Promise<never>;
  private onStartProgress?: OnProgress;

  constructor() {
    this.started = this.start();
    this.broken = new Promise((_, reject) => {
      this.started.catch(reject);
      this.worker.onerror = (event: Event) => {
        reject(event instanceof ErrorEvent ? crashed(event.message) : pageNotDownloaded());
      };
    });
    this.broken.catch(() => {
      this.isBroken = true;
      this.worker.terminate();
    });
  }

  /** Rejects with a Failure. Once `signal` is aborted, the worker hears no more of the command. */
  ask<Result>(command: Command, onProgress?: OnProgress, signal?: AbortSignal): Promise<Result> {
    return Promise.race([this.broken, this.converse<Result>(command, onProgress, signal)]);
  }

  private async start(): Promise<void> {
    const start = await workerStart((share) => this.onStartProgress?.("Loading the checker…", share));
    this.worker.postMessage(start);
  }

  private async converse<Result>(command: Command, onProgress?: OnProgress, signal?: AbortSignal): Promise<Result> {
    this.onStartProgress = onProgress;
    await this.started;
    signal?.throwIfAborted();
    const { port1: port, port2: workersPort } = new MessageChannel();
    this.worker.postMessage(command, [workersPort]);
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
}
