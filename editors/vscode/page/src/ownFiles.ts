// The files that the page itself is served with, and what the build knows of them.
import type { Start } from "../../src/bundled/pageMessages";
import { RUNTIME_FILES } from "../../src/bundled/workerMessages";
import { download } from "./download";
import { pageNotDownloaded } from "./failure";

/** build/page.mjs fills this in. */
declare const BUILD: { runtimeBytes: number; workflow: string | null };

export async function ownFile(name: string, onBytes?: (count: number) => void): Promise<Uint8Array<ArrayBuffer>> {
  const { status, body } = await download({ url: name, headers: {}, limit: Infinity }, "default", onBytes);
  if (status !== 200) throw pageNotDownloaded();
  return body as Uint8Array<ArrayBuffer>;
}

/** Downloads Python. `onProgress` gets the share that has arrived, from 0 to 1. */
export async function workerStart(onProgress: (share: number) => void): Promise<Start> {
  let arrived = 0;
  function count(bytes: number): void {
    arrived += bytes;
    onProgress(arrived / BUILD.runtimeBytes);
  }
  const files = await Promise.all(RUNTIME_FILES.map(async (name) => [name, await ownFile(name, count)] as const));
  return { runtime: Object.fromEntries(files), workflow: BUILD.workflow };
}
