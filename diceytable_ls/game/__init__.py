"""What the pieces mean: decks, stored scripts, the download, and what a new thing starts as."""
