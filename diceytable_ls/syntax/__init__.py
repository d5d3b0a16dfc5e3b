"""The tolerant JSON parser, and edits that keep a file's layout. Knows nothing about mods."""
