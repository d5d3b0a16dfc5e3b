"""What several families of rules use: examples, fixes, places and wording. No rule stands here."""
