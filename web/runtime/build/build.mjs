// Builds the Python code into out/. Pyodide itself compiles it, since bytecode fits only the version that made it.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";
import { PAGE_ARCHIVE, PYTHON_PACKAGES, SERVER_ARCHIVE } from "./bundling.mjs";

if (!existsSync(PYTHON_PACKAGES)) throw new Error("The Python packages are missing. Run: python run.py package");
// With a fixed seed, every build gives the same bytes. Columns are of no use to a traceback that has no source.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/packages", PYTHON_PACKAGES);
pyodide.mountNodeFS("/project/diceytable_ls", resolve("../../diceytable_ls"));
pyodide.runPython(readFileSync("build/python_archive.py", "utf8"));
writeFileSync(SERVER_ARCHIVE, pyodide.FS.readFile("/archive.zip"));
writeFileSync(PAGE_ARCHIVE, pyodide.FS.readFile("/page-archive.zip"));
