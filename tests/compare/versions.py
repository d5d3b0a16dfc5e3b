"""Merging versions of a JSON text, and choosing between git's markers as an editor's buttons do."""

import re
from itertools import product

from diceytable_ls.compare.merge import merge_documents
from diceytable_ls.schemas.field import root_field
from diceytable_ls.syntax.document import Document
from tests.support.mods import minified

CONFLICT = re.compile(r"^<{7} ours\r?\n(.*?)^={7}\r?\n(.*?)^>{7} theirs\r?\n", re.MULTILINE | re.DOTALL)


def at(x, y=0, z=0):
    return {"x": x, "y": y, "z": z}


def merge(*versions, schema="setup"):
    """Base, ours and theirs, each a text or a value."""
    documents = [Document(version if isinstance(version, str) else minified(version)) for version in versions]
    assert all(document.is_valid for document in documents)
    return merge_documents(*documents, root_field(schema))


def resolved(text, sides):
    """One side for each conflict in turn: 0 is ours and 1 theirs."""
    sides = iter(sides)
    return CONFLICT.sub(lambda conflict: conflict[1 + next(sides)], text)


def every_resolution(text):
    return [resolved(text, sides) for sides in product((0, 1), repeat=len(CONFLICT.findall(text)))]
