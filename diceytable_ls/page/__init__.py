"""The report that the web page draws. It does no I/O: it asks for downloads, and is handed the picked files."""
