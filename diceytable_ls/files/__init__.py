"""The only package that does I/O: file systems, git, and the record of what was read."""
