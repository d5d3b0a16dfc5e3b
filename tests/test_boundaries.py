"""What the architecture page says stands in one place, stands only there."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

import diceytable_ls
from diceytable_ls.files.system import Host
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import check
from diceytable_ls.lint.shared.examples import files_of
from diceytable_ls.mod.mod import Mod
from tests.support.findings import in_memory

PACKAGE = Path(diceytable_ls.__file__).parent


@cache
def nodes_by_module():
    sources = {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in PACKAGE.glob("*/**/*.py")}
    return {module: list(ast.walk(ast.parse(source))) for module, source in sources.items()}


def modules_where(is_found, *, outside):
    return [
        module
        for module, nodes in nodes_by_module().items()
        if not module.startswith(outside) and any(map(is_found, nodes))
    ]


def asks_git(node):
    """Whether it calls `run_git`, or a method of `Git` that takes a command line."""
    if not isinstance(node, ast.Call):
        return False
    receiver, _, name = ast.unparse(node.func).rpartition(".")
    return name == "run_git" or (name in ("output", "lines", "records") and "git" in receiver.lower())


def converts_a_spelling(node):
    return isinstance(node, ast.Attribute) and node.attr in ("spellings", "on_disk", "from_disk")


def takes_a_private_host(node):
    """Whether it reads one of the private names that lead to the host, on another object than its own."""
    is_private_way = isinstance(node, ast.Attribute) and node.attr in ("_host", "_inputs", "_record")
    return is_private_way and ast.unparse(node.value) != "self"


def writes_a_file(node):
    """Whether it calls a method of a `FileSystem` that changes something."""
    if not isinstance(node, ast.Call):
        return False
    receiver, _, name = ast.unparse(node.func).rpartition(".")
    return name in ("create", "rename", "remove") and receiver.endswith("files")


def test_every_write_goes_through_the_writer():
    assert modules_where(writes_a_file, outside=("files/writing.py",)) == []


@cache
def field_names():
    """The format's field names in camelCase, which are no ordinary words."""
    schemas = "".join(path.read_text("utf-8") for path in PACKAGE.glob("schemas/*.schema.json"))
    return set(re.findall(r'"([a-z]+[A-Z]\w*)": \{', schemas))


def names_a_field(node):
    return isinstance(node, ast.Constant) and node.value in field_names()


def test_the_plumbing_names_no_field_of_the_format():
    about_mods = ("schemas/", "mod/", "game/", "compare/", "lint/", "edit/", "features/", "page/")
    assert modules_where(names_a_field, outside=about_mods) == []


def test_only_the_git_package_puts_a_question_to_git():
    assert modules_where(asks_git, outside=("git/",)) == []


def test_the_spelling_on_disk_is_known_only_where_a_file_is_opened_saved_or_moved():
    doors = ("mod/", "edit/saving.py", "edit/moves/", "server/session.py", "server/mover.py")
    # That the two spellings differ is what `path-case` reports.
    assert modules_where(converts_a_spelling, outside=(*doors, "lint/rules/paths.py")) == []


def test_nothing_takes_the_host_out_of_another_object():
    assert modules_where(takes_a_private_host, outside=()) == []


@pytest.mark.parametrize(
    ("is_found", "source"),
    [
        (asks_git, "Git(host.run_git, folder).lines('log')"),
        (asks_git, "self._git.records(*options)"),
        (asks_git, "host.run_git(['log'], b'')"),
        (writes_a_file, "host.files.create(location, data)"),
        (names_a_field, "piece['stackCount']"),
        (converts_a_spelling, "mod.tree.spellings.on_disk(path)"),
        (takes_a_private_host, "mod.snapshot._host.files"),
    ],
)
def test_an_offence_is_caught(is_found, source):
    assert any(map(is_found, ast.walk(ast.parse(source))))


def test_no_public_attribute_leads_from_a_mod_to_its_host():
    """So all that a rule or a feature learns is recorded in a snapshot, and cannot change under it."""
    host = in_memory(files_of(RULES["undeclared-asset"].bad))
    mod = Mod.load(host, "/mod", RULES)
    check(mod)
    waiting, seen = [("mod", mod)], {}
    while waiting:
        way, thing = waiting.pop()
        assert not isinstance(thing, Host) and thing is not host.files and thing is not host.run_git, way
        if id(thing) not in seen and type(thing).__module__.startswith("diceytable_ls."):
            seen[id(thing)] = way
            attributes = thing._asdict() if hasattr(thing, "_asdict") else getattr(thing, "__dict__", {})
            waiting += ((f"{way}.{name}", value) for name, value in attributes.items() if not name.startswith("_"))
    assert id(mod.tree.walk.git) in seen and id(mod.snapshot) in seen
