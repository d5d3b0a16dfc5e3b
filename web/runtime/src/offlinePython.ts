// Starts Python in a worker from files that were handed to it. The extension's worker and the page's both do.
import "./workerScope";
import type { PyodideInterface } from "pyodide";
import { startPython } from "./python";

// No request goes there: `fetch` is replaced below.
const RUNTIME_FOLDER = "https://runtime.invalid/";

/** `runtime` has the bytes of each of RUNTIME_FILES. `log` gets every line that Python prints. */
export function startOfflinePython(
  runtime: Record<string, Uint8Array<ArrayBuffer>>,
  log: (line: string) => void,
): Promise<PyodideInterface> {
  const read = (name: string) => runtime[name] ?? new Uint8Array();
  // Pyodide can only fetch its own files. This also shuts the worker off from the network.
  self.fetch = (url) => {
    const content = read((url as URL).href.slice(RUNTIME_FOLDER.length));
    return Promise.resolve(new Response(content, { headers: { "Content-Type": "application/wasm" } }));
  };
  return startPython(RUNTIME_FOLDER, read, { stdout: log, stderr: log });
}
