"""Scenes for tests that write only the keys of a piece that matter to them."""

from tests.support.mods import setup

ORIGIN = {"x": 0, "y": 0, "z": 0}


def whole_setup(**keys):
    """A setup in which each piece is given the id, the kind and the position that it lacks."""
    pieces = enumerate(keys.pop("objects", []))
    return setup(objects=[{"id": f"p{n}", "kind": "token", "position": ORIGIN} | one for n, one in pieces], **keys)
