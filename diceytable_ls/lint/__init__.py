"""What a rule is, how rules are run, and the fixes that they offer."""
