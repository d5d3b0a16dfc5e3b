// VS Code starts only classic workers. Pyodide refuses those, since it could not import its modules there, but ours are
// bundled. It tells such a worker by `importScripts`, as soon as it is imported, so this module must come first.
Object.assign(self, { importScripts: undefined });
