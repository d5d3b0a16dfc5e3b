"""The Language Server Protocol. The only package that imports pygls or lsprotocol."""
