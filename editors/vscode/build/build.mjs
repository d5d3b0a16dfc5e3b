// Builds everything in dist/, and the web page. `python run.py package` runs this, after it has put the Python packages in place.
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { licences } from "./licences.mjs";
import { buildPage } from "./page.mjs";
import { PYTHON_PACKAGES, writePythonArchive } from "./pythonArchive.mjs";

const WASM_FILES = [
  "node_modules/pyodide/pyodide.asm.wasm",
  "node_modules/web-tree-sitter/web-tree-sitter.wasm",
  "node_modules/tree-sitter-javascript/tree-sitter-javascript.wasm",
];
// Pyodide and web-tree-sitter are ES modules that ask where they are, though we hand them every file.
const FOR_NODE = {
  platform: "node",
  target: "node20",
  define: { "import.meta.url": "importMetaUrl" },
  banner: { js: 'const importMetaUrl = require("node:url").pathToFileURL(__filename).href;' },
  external: ["vscode", "ws"],
};
const FOR_BROWSER = {
  platform: "browser",
  target: "es2022",
  define: { "import.meta.url": "location.href" },
  // All but the first are imported only under Node.
  external: ["vscode", "ws", "node:*", "fs/promises", "module"],
};
const SCRIPTS = [
  { ...FOR_NODE, entryPoints: { extension: "src/desktop/main.ts", "diceytable-ls": "src/bundled/node.ts" } },
  { ...FOR_BROWSER, entryPoints: { browser: "src/browser/main.ts" }, format: "cjs" },
  { ...FOR_BROWSER, entryPoints: { worker: "src/bundled/worker.ts" }, format: "iife" },
];

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const inputs = [...WASM_FILES];
for (const options of SCRIPTS) {
  const { metafile } = await build({ ...options, outdir: "dist", bundle: true, minify: true, metafile: true });
  inputs.push(...Object.keys(metafile.inputs));
}
for (const file of WASM_FILES) copyFileSync(file, `dist/${basename(file)}`);
await writePythonArchive("dist/python_stdlib.zip");
writeFileSync("dist/LICENSES.txt", licences(inputs, PYTHON_PACKAGES));
await buildPage(FOR_BROWSER, WASM_FILES);
