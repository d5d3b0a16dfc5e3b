// Starts the Python that the extension carries, under Node or in a worker.
import { loadPyodide, type Lockfile, type PyodideInterface, version } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import pyodideLock from "pyodide/pyodide-lock.json";
import { loadScriptParser } from "./scriptParser";
import { stackLimiterOf } from "./stackLimit";

/** Calls the function or class with this dotted name. */
export function call(python: PyodideInterface, name: string, ...values: unknown[]): unknown {
  return (python.pyimport(name) as (...values: unknown[]) => unknown)(...values);
}

/** Pyodide loads its own two files from `folder`. `read` gives the bytes of any other file in dist/. */
export async function startPython(
  folder: string,
  read: (name: string) => Uint8Array,
  config: PyodideOptions = {},
): Promise<PyodideInterface> {
  const [python, parse] = await Promise.all([
    loadPyodide({
      ...config,
      indexURL: folder,
      createPyodideModule,
      // With no packages listed, there is nothing that Pyodide could download.
      lockFileContents: { info: { ...pyodideLock.info, version }, packages: {} } as Lockfile,
    }),
    loadScriptParser(read("web-tree-sitter.wasm"), read("tree-sitter-javascript.wasm")),
  ]);
  call(python, "diceytable_ls.script.web_binding.use_web_parser", parse);
  call(python, "diceytable_ls.bundled.json_depth.guard_json_decoding", stackLimiterOf(python));
  return python;
}
