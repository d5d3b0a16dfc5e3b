"""Fixes that several families of rules offer."""

from diceytable_ls.lint.rule import Fix, edit_fix
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.syntax.nodes import Node
from diceytable_ls.syntax.rewrite import replace_value
from diceytable_ls.text.quoting import clip, printable, to_json


def value_fix(file: JsonFile, node: Node, value: object) -> Fix:
    title = f"Change to {printable(clip(to_json(value), 100))}"
    return edit_fix(title, file, lambda: [replace_value(node, value)])
