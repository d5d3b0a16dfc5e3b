// The files that the page itself is served with, and what the build knows of them.
import type { Start } from "diceytable-runtime/pageMessages";
import { RUNTIME_FILES } from "diceytable-runtime/workerMessages";
import { download, type Watcher } from "./download";
import { browserTooOld, pageNotDownloaded } from "./failure";

/** build.mjs fills this in. */
declare const BUILD: { runtimeBytes: number; workflow: string | null };

const INTERPRETER = "pyodide.asm.wasm";

export async function ownFile(name: string, watcher?: Watcher): Promise<Uint8Array<ArrayBuffer>> {
  const { status, body } = await download({ url: name, headers: {}, limit: Infinity }, "default", watcher);
  if (status !== 200) throw pageNotDownloaded();
  return body as Uint8Array<ArrayBuffer>;
}

/** Downloads Python. `onProgress` gets the share that has arrived, from 0 to 1. */
export async function workerStart(onProgress: (share: number) => void): Promise<Start> {
  let arrived = 0;
  function onBytes(bytes: number): void {
    arrived += bytes;
    onProgress(arrived / BUILD.runtimeBytes);
  }
  const others = RUNTIME_FILES.filter((name) => name !== INTERPRETER);
  const [interpreter, files] = await Promise.all([
    compiledInterpreter(onBytes),
    Promise.all(others.map(async (name) => [name, await ownFile(name, { onBytes })] as const)),
  ]);
  return { interpreter, runtime: Object.fromEntries(files), workflow: BUILD.workflow };
}

/** It is compiled from the response itself, and not from its bytes: only then does a browser keep the machine code. */
async function compiledInterpreter(onBytes: Watcher["onBytes"]): Promise<WebAssembly.Module> {
  let compiling!: Promise<WebAssembly.Module>;
  function onResponse(response: Response): void {
    compiling = WebAssembly.compileStreaming(response.clone());
    // If the download fails, that is told, and nobody waits for this.
    compiling.catch(() => undefined);
  }
  await ownFile(INTERPRETER, { onResponse, onBytes });
  return compiling.catch((error: unknown) => {
    throw error instanceof WebAssembly.CompileError ? browserTooOld() : pageNotDownloaded();
  });
}
