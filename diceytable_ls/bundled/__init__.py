"""The entry points and the file systems under Pyodide, for the VS Code extension and the web page."""
