"""What a rule is, and how rules are run and their fixes applied."""
