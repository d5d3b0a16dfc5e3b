"""Renaming an id in every file.

`places.py` finds where it is written, from the schemas' annotations, and `cards.py` does so for a card. `planning.py`
makes the edits, and `leftovers.py` names what it cannot rewrite.
"""
