"""The entry points and the file systems under Pyodide, inside the VS Code extension. See docs/bundle.md."""
