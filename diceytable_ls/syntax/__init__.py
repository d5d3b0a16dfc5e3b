"""Text, offsets and JSON. Knows nothing about mods."""
