"""What `python run.py package` has built."""

import json
import re
import tomllib
import zipfile
from io import BytesIO

import pytest

from tests.support.programs import REPOSITORY, require_vsix, sources_in

pytestmark = pytest.mark.bundle


def carried(path):
    with zipfile.ZipFile(require_vsix()) as vsix:
        return vsix.read(f"extension/{path}")


def names_in(requirements):
    return {re.match(r"[\w-]+", line)[0] for line in requirements if not line.startswith("#")}


def test_it_is_one_file_of_at_most_15_mb():
    assert require_vsix().stat().st_size <= 15_000_000


def test_it_has_the_licence_file_and_the_icon_that_a_store_shows():
    assert carried("LICENSE.txt") == (REPOSITORY / "LICENSE").read_bytes()
    assert carried(json.loads(carried("package.json"))["icon"]).startswith(b"\x89PNG")


def test_it_carries_every_file_of_the_server():
    sources = [path.relative_to(REPOSITORY).as_posix() for path in sources_in(REPOSITORY / "diceytable_ls")]
    with zipfile.ZipFile(BytesIO(carried("dist/python_stdlib.zip"))) as archive:
        ours = [name.replace(".pyc", ".py") for name in archive.namelist() if name.startswith("diceytable_ls/")]
    assert sorted(ours) == sorted(sources)


def test_it_carries_every_dependency_of_the_server():
    needed = names_in(tomllib.loads((REPOSITORY / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
    pinned = names_in((REPOSITORY / "web/runtime/build/requirements.txt").read_text("utf-8").splitlines())
    assert needed - pinned == {"tree-sitter", "tree-sitter-javascript"}, "pin it in web/runtime/build"


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("diceytable-ls", "MIT"),
        ("pyodide", "Mozilla Public License"),
        ("CPython", "PYTHON SOFTWARE FOUNDATION"),
        ("pygls", "Apache License"),
        ("rapidfuzz", "Permission is hereby granted"),
        ("tree-sitter-javascript", "MIT"),
        ("vscode-languageclient", "MIT"),
    ],
)
def test_it_holds_the_licence_of(part, words):
    sections = carried("dist/LICENSES.txt").decode().split(f"\n{'-' * 80}\n")
    assert any(re.match(rf"{part}(-[\d.]+)?\n", section) and words in section for section in sections)
