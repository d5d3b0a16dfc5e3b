"""Help in the entry script, and with the scripts that a setup stores."""
