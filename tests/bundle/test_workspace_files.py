"""The browser's file system, with the real server on top. It is plain Python, so it runs without Pyodide."""
