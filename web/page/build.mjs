// Builds the web page, in the repository's dist/page/. The runtime has to be built first, as `python run.py page` does.
import { copyFileSync } from "node:fs";
import { bundleWithRuntime, FOR_BROWSER, PAGE_ARCHIVE, runtimeBytes } from "diceytable-runtime/build/bundling.mjs";
import { workflow } from "./workflow.mjs";

const PAGE = "../../dist/page";

await bundleWithRuntime(PAGE, PAGE_ARCHIVE, [
  { ...FOR_BROWSER, entryPoints: { worker: "diceytable-runtime/pageWorker" } },
  // An old browser must get far enough to say that it is too old.
  {
    target: "es2018",
    entryPoints: { page: "src/main.ts" },
    define: { BUILD: JSON.stringify({ runtimeBytes: runtimeBytes(PAGE_ARCHIVE), workflow: workflow() }) },
  },
  { entryPoints: ["styles/page.css"] },
]);
for (const file of ["index.html", "icon.svg"]) copyFileSync(file, `${PAGE}/${file}`);
