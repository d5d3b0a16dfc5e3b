// Has Pyodide itself compile the Python code, since bytecode fits only the version that made it.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

export const PYTHON_PACKAGES = "out/python-packages";
/** The same archive for the web page, without what only a server needs. */
export const PAGE_ARCHIVE = "out/python_stdlib.zip";

export async function writePythonArchive(target) {
  if (!existsSync(PYTHON_PACKAGES)) throw new Error("The Python packages are missing. Run: python run.py package");
  // With a fixed seed, every build gives the same bytes. Columns are of no use to a traceback that has no source.
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  pyodide.mountNodeFS("/packages", resolve(PYTHON_PACKAGES));
  pyodide.mountNodeFS("/project/diceytable_ls", resolve("../../diceytable_ls"));
  pyodide.runPython(readFileSync("build/python_archive.py", "utf8"));
  writeFileSync(target, pyodide.FS.readFile("/archive.zip"));
  writeFileSync(PAGE_ARCHIVE, pyodide.FS.readFile("/page-archive.zip"));
}
