// VS Code starts only classic workers. Pyodide refuses one because it could not import its modules there, and knows it
// by this function. Ours are bundled. It looks as soon as it is imported, so this module must come first.
Object.assign(self, { importScripts: undefined });
