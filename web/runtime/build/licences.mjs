// The licences of everything that the extension carries, as one text.
import { readdirSync, readFileSync } from "node:fs";
import { join, parse, resolve, sep } from "node:path";

// Pyodide's npm package holds no licence, for itself or for what is compiled into it, so those are kept here.
const RUNTIME_LICENCES = join(import.meta.dirname, "licences");

/** `inputs` are the paths of the bundled files. `pythonPackages` is a folder that pip has installed into. */
export function licences(inputs, pythonPackages) {
  const folderOf = (input) => resolve(input).replaceAll(sep, "/").match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [];
  const npmFolders = [...new Set(inputs.flatMap(folderOf))].filter((folder) => !folder.endsWith("/pyodide"));
  const wheels = readdirSync(pythonPackages).filter((name) => name.endsWith(".dist-info"));
  const parts = [
    ...npmFolders.map((folder) => [folder.split("node_modules/").pop(), licenceIn(folder)]),
    ...wheels.map((name) => [parse(name).name, licenceIn(join(pythonPackages, name), { recursive: true })]),
    ...readdirSync(RUNTIME_LICENCES).map((name) => [parse(name).name, read(RUNTIME_LICENCES, name)]),
  ];
  return [["diceytable-ls", licenceIn(join(import.meta.dirname, "../../.."))], ...parts.sort()]
    .map(([name, text]) => `${name}\n\n${text}`)
    .join(`\n${"-".repeat(80)}\n`);
}

function licenceIn(folder, options = {}) {
  const files = readdirSync(folder, { ...options, withFileTypes: true }).filter(
    (entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name),
  );
  if (!files.length) throw new Error(`${folder} is bundled but has no licence file.`);
  return files.map((file) => read(file.parentPath, file.name)).join("\n");
}

function read(folder, name) {
  return readFileSync(join(folder, name), "utf8");
}
