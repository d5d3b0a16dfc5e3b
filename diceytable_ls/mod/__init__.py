"""One mod as a snapshot: its files, from the disk and from open buffers, and what refers to what."""
