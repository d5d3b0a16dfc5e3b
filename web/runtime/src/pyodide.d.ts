// Pyodide ships no types for this file, and does not export the type of its options under a name that is current.
type PyodideOptions = NonNullable<Parameters<typeof import("pyodide").loadPyodide>[0]>;

declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: PyodideOptions["createPyodideModule"];
  export default createPyodideModule;
}
