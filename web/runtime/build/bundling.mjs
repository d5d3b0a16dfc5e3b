// Puts scripts into a folder together with the runtime and its licences. The extension and the page are both built so.
import { copyFileSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { licences } from "./licences.mjs";

const OUT = join(import.meta.dirname, "../out");
export const PYTHON_PACKAGES = join(OUT, "python-packages");
export const SERVER_ARCHIVE = join(OUT, "server.zip");
/** The same archive without what only a server needs. */
export const PAGE_ARCHIVE = join(OUT, "page.zip");

const WASM_FILES = [
  "pyodide/pyodide.asm.wasm",
  "web-tree-sitter/web-tree-sitter.wasm",
  "tree-sitter-javascript/tree-sitter-javascript.wasm",
].map((file) => join(import.meta.dirname, "../../../node_modules", file));

// Pyodide and web-tree-sitter are ES modules that ask where they are, though we hand them every file.
export const FOR_NODE = {
  platform: "node",
  target: "node20",
  define: { "import.meta.url": "importMetaUrl" },
  banner: { js: 'const importMetaUrl = require("node:url").pathToFileURL(__filename).href;' },
  external: ["vscode", "ws"],
};
export const FOR_BROWSER = {
  platform: "browser",
  target: "es2022",
  define: { "import.meta.url": "location.href" },
  // All but the first are imported only under Node.
  external: ["vscode", "ws", "node:*", "fs/promises", "module"],
};

/** The size of the runtime with this archive of Python code. */
export function runtimeBytes(archive) {
  return [...WASM_FILES, archive].reduce((sum, file) => sum + statSync(file).size, 0);
}

/** Makes `folder` anew. Each of `scripts` is the options of one run of esbuild. */
export async function bundleWithRuntime(folder, archive, scripts) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const inputs = [...WASM_FILES];
  for (const options of scripts) {
    const { metafile } = await build({ ...options, outdir: folder, bundle: true, minify: true, metafile: true });
    inputs.push(...Object.keys(metafile.inputs));
  }
  for (const file of WASM_FILES) copyFileSync(file, join(folder, basename(file)));
  copyFileSync(archive, join(folder, "python_stdlib.zip"));
  writeFileSync(join(folder, "LICENSES.txt"), licences(inputs, PYTHON_PACKAGES));
}
