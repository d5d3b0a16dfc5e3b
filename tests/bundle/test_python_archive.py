"""The zip of bytecode, tried in the Pyodide that runs it."""

import ast
import json
import subprocess

import pytest

from tests.support.programs import EXTENSION, REPOSITORY, require, require_vsix

pytestmark = pytest.mark.bundle

ARCHIVE = EXTENSION / "dist/python_stdlib.zip"
# The first two come from npm, and the third exists only for type checkers.
NEVER_IMPORTED_THERE = ("tree_sitter", "tree_sitter_javascript", "_typeshed")
RUN_PYTHON = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
const python = await loadPyodide({ stdLibURL: process.argv[1] });
try {
  python.runPython(readFileSync(0, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
"""


def printed_by(program):
    require_vsix()
    command = [require("node"), "--input-type=module", "--eval", RUN_PYTHON, ARCHIVE]
    done = subprocess.run(command, input=program, cwd=EXTENSION, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def our_imports():
    """Each import statement of another package, wherever it stands in our sources."""
    for source in (REPOSITORY / "diceytable_ls").rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
                if module.partition(".")[0] not in ("diceytable_ls", *NEVER_IMPORTED_THERE):
                    yield ast.unparse(node)


def test_it_leaves_room_for_the_runtime_in_a_download_of_8_mb():
    require_vsix()
    assert ARCHIVE.stat().st_size <= 4_000_000


def test_every_import_statement_of_ours_works():
    statements = sorted(set(our_imports()))
    assert "import tomllib" in statements
    assert printed_by(f"for statement in {json.dumps(statements)}: exec(statement, {{}})\nprint('done')") == "done"


def test_what_python_imports_by_name_is_there():
    program = """
import datetime, sysconfig
print(*("é".encode(codec).hex() for codec in ("cp1252", "cp437", "utf-16-be", "mac-roman", "idna")))
print(datetime.datetime.strptime("2026", "%Y").year, 10**30_000 // 10**20_000 == 10**10_000)
print(sysconfig.get_config_var("MACHDEP"))
"""
    assert printed_by(program).splitlines() == [f"e9 82 00e9 8e {b'xn--9ca'.hex()}", "2026 True", "emscripten"]


def test_the_methods_of_the_protocols_types_are_not_compiled_again():
    program = """
import sys
from diceytable_ls.bundled.precompiled import import_protocol_types
import attrs
compiled = []
sys.addaudithook(lambda event, details: event == "compile" and compiled.append(details[1]))
import_protocol_types()
from lsprotocol.types import Position, TextDocumentIdentifier
print([name for name in compiled if "lsprotocol" in str(name)], Position(1, 2), TextDocumentIdentifier("a"))
"""
    assert printed_by(program) == "[] 1:2 TextDocumentIdentifier(uri='a')"
