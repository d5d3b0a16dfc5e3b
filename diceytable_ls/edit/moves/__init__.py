"""Moving files and folders, with every path that leads to them.

A move comes in through `command.py` (mv) or `editor.py` (Rename and the explorer), and both hand it to `planning.py`.
That asks the others: `destinations.py` for each path's new name, `companions.py` for the sidecars that go along,
`targets.py` and `ties.py` for what forbids the move, and `trial.py` for the findings that it causes.
"""
