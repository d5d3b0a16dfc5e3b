"""The only package that does I/O: file systems, the record of what was read, and writing."""
