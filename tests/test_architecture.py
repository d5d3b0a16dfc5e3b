"""Imports point one way, and only the edges touch the world outside."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import diceytable_ls

PACKAGE = Path(diceytable_ls.__file__).parent
LAYERS = [
    "text",
    "syntax",
    "schemas",
    "files",
    "git",
    "script",
    "mod",
    "game",
    "compare",
    "lint",
    "edit",
    "features",
    "page",
    "server",
    "cli",
    "bundled",
]
OUTSIDE_WORLD = {"os", "pathlib", "shutil", "subprocess", "tempfile", "glob", "fileinput", "io.open", "io.FileIO"}
NETWORK = {"socket", "http", "ssl", "urllib.request"}
THE_DISK = {"diceytable_ls.files.disk", "diceytable_ls.git.process"}
# Beside the disk itself, these own the standard streams or choose the host.
EDGES = {
    "files/disk.py",
    "git/process.py",
    "cli/computer.py",
    "server/stdio.py",
    "cli/main.py",
    "cli/streams.py",
    "cli/terminal.py",
}
MODULES = sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.glob("*/**/*.py"))


def names_used(source):
    """What it imports, and "open" if it calls the built-in."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Name) and node.id == "open":
            yield "open"


def offences(module, source):
    layer = module.partition("/")[0]
    forbidden = NETWORK | {f"diceytable_ls.{later}" for later in LAYERS[LAYERS.index(layer) + 1 :]}
    if layer != "server":
        forbidden |= {"pygls", "lsprotocol"}
    if module not in EDGES and layer != "bundled":
        forbidden |= OUTSIDE_WORLD | THE_DISK | {"open"}
    names = list(names_used(source))
    if module.startswith(("lint/rules/", "lint/shared/")):
        forbidden.add("diceytable_ls.lint.rules")
        own_family = f"diceytable_ls.lint.rules.{module.split('/')[2]}."
        names = [name for name in names if not name.startswith(own_family)]
    prefixes = tuple(f"{name}." for name in forbidden)
    return [name for name in names if f"{name}.".startswith(prefixes)]


def test_every_package_is_a_layer():
    assert {module.partition("/")[0] for module in MODULES} <= set(LAYERS)


def test_no_module_uses_what_it_may_not():
    found = {module: offences(module, (PACKAGE / module).read_text("utf-8")) for module in MODULES}
    assert {module: names for module, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "import os.path",
        "def read():\n    from subprocess import run",
        "text = open('a').read()",
        "from diceytable_ls.files import disk",
        "from diceytable_ls.server.uris import child_uri",
        "from diceytable_ls.lint.rules.keys import wrong_type",
    ],
)
def test_an_offence_in_a_rule_is_caught(source):
    assert offences("lint/rules/new.py", source)


WRONG_RULES = """
from diceytable_ls.lint.shared.examples import CLEAN
from diceytable_ls.lint.problem import Problem
from diceytable_ls.lint.rule import IndexRule, rule
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.mod import Mod

@rule(IndexRule, "hint", CLEAN, CLEAN)  # wrong
def wants_the_whole_mod(mod: Mod) -> list[Problem]: return []

@rule("hint", CLEAN, CLEAN)  # wrong
def has_no_kind(index: Index) -> list[Problem]: return []

@rule(IndexRule, "hint", CLEAN, CLEAN)
def reads_the_text(index: Index) -> list[Problem]:
    return [] if index.manifest.text else []  # wrong
"""


def test_a_rule_that_could_go_stale_fails_the_type_check(tmp_path):
    (tmp_path / "wrong.py").write_text(WRONG_RULES)
    command = [sys.executable, "-m", "mypy", tmp_path / "wrong.py"]
    report = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True).stdout
    faulted = set(map(int, re.findall(r":(\d+): error:", report)))
    assert faulted == {number for number, line in enumerate(WRONG_RULES.split("\n"), 1) if "# wrong" in line}, report
