"""Plain text: encodings, lines, edits, quoting, spelling and wording."""
