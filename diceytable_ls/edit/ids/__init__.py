"""Renaming an id in every file.

`places.py` finds where it is written, from the schemas' annotations. `cards.py` does so for a card, and
`link_files.py` for a material. `planning.py` makes the edits, and `leftovers.py` names what it cannot rewrite.
"""
