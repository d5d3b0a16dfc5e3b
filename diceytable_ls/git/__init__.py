"""Every question to git: the repository, a commit as a file system, and the index."""
