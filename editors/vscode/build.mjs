// Bundles the extension into dist/, with the licences of everything in the bundle.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

function licenceIn(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} is bundled but has no licence file.`);
  return readFileSync(`${folder}/${file}`, "utf8");
}

const packageOf = (input) => input.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [];
const bundled = [...new Set(Object.keys(metafile.inputs).flatMap(packageOf))].sort();
const notices = bundled.map((folder) => `${folder.split("node_modules/").pop()}\n\n${licenceIn(folder)}`);
writeFileSync("dist/LICENSES.txt", [licenceIn("../.."), ...notices].join(`\n${"-".repeat(80)}\n`));
