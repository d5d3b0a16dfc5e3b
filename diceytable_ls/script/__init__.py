"""What a JavaScript text calls and holds. It is parsed, never run."""
