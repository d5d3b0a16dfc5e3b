// Builds the web page, in the repository's dist/page/. build.mjs runs this once the Python runtime is made.
import { copyFileSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { env } from "node:process";
import { build } from "esbuild";
import { licences } from "./licences.mjs";
import { PAGE_ARCHIVE, PYTHON_PACKAGES } from "./pythonArchive.mjs";

const PAGE = "../../dist/page";

/** The workflow that runs this commit's Action. Only a build on GitHub is told the repository; any other gives null. */
export function workflow() {
  const { GITHUB_REPOSITORY: repository, GITHUB_SHA: commit } = env;
  if (!repository || !commit) return null;
  return readFileSync("../../action/workflow.yml", "utf8").replace(/OWNER\/\S+/, `${repository}@${commit}`);
}

/** `forBrowser` are esbuild's options. `wasmFiles` are the paths that the runtime's WebAssembly was copied from. */
export async function buildPage(forBrowser, wasmFiles) {
  rmSync(PAGE, { recursive: true, force: true });
  mkdirSync(PAGE, { recursive: true });
  const runtime = [...wasmFiles, PAGE_ARCHIVE];
  for (const file of [...runtime, "page/index.html", "page/icon.svg"]) copyFileSync(file, `${PAGE}/${basename(file)}`);
  const runtimeBytes = runtime.reduce((sum, file) => sum + statSync(file).size, 0);
  const parts = [
    { ...forBrowser, entryPoints: { worker: "src/bundled/pageWorker.ts" } },
    // An old browser must get far enough to say that it is too old.
    {
      target: "es2018",
      entryPoints: { page: "page/src/main.ts" },
      define: { BUILD: JSON.stringify({ runtimeBytes, workflow: workflow() }) },
    },
    { entryPoints: ["page/styles/page.css"] },
  ];
  const inputs = [...wasmFiles];
  for (const options of parts) {
    const { metafile } = await build({ ...options, outdir: PAGE, bundle: true, minify: true, metafile: true });
    inputs.push(...Object.keys(metafile.inputs));
  }
  writeFileSync(`${PAGE}/LICENSES.txt`, licences(inputs, PYTHON_PACKAGES));
}
