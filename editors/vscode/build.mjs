// Builds the extension, in dist/. The runtime has to be built first, as `python run.py package` does.
import { copyFile } from "node:fs/promises";
import { bundleWithRuntime, FOR_BROWSER, FOR_NODE, SERVER_ARCHIVE } from "diceytable-runtime/build/bundling.mjs";

await bundleWithRuntime("dist", SERVER_ARCHIVE, [
  { ...FOR_NODE, entryPoints: { extension: "src/desktop/main.ts", "diceytable-ls": "diceytable-runtime/node" } },
  { ...FOR_BROWSER, entryPoints: { browser: "src/browser/main.ts" }, format: "cjs" },
  { ...FOR_BROWSER, entryPoints: { worker: "diceytable-runtime/worker" }, format: "iife" },
]);
// The stores look for it beside package.json.
await copyFile("../../LICENSE", "LICENSE");
