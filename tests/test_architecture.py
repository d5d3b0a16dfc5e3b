"""Imports point one way, and each outside library stays where it belongs."""

import ast
from pathlib import Path

import pytest

import diceytable_ls

PACKAGE = Path(diceytable_ls.__file__).parent
LAYERS = ["text", "syntax", "schemas", "files", "script", "mod", "compare", "lint", "features", "server", "cli"]
OUTSIDE_WORLD = {"os", "pathlib", "shutil", "subprocess", "tempfile"}
NETWORK = {"socket", "http", "ssl", "urllib.request"}


def imports_of(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from ((path.name, f"{node.module}.{alias.name}") for alias in node.names)


def test_every_package_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} <= set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_nothing_that_it_may_not(layer):
    forbidden = NETWORK | {f"diceytable_ls.{later}" for later in LAYERS[LAYERS.index(layer) + 1 :]}
    if layer != "server":
        forbidden |= {"pygls", "lsprotocol"}
    if layer in ("text", "syntax", "script", "compare", "lint", "features"):
        forbidden |= OUTSIDE_WORLD
    prefixes = tuple(f"{name}." for name in forbidden)
    assert [(file, name) for file, name in imports_of(layer) if f"{name}.".startswith(prefixes)] == []
