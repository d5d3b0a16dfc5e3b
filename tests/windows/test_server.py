"""The server, with URIs as VS Code writes them on Windows: file:///c%3A/..."""

import json
from pathlib import Path
from urllib.parse import quote, unquote

import pytest

from tests.support.editor import Editor, has_crashed
from tests.support.mods import COMMAND, MANIFEST, manifest, piece, png, setup, snapshot, write_mod

FELT = "textures/café.png"


class WindowsEditor(Editor):
    def uri(self, path):
        drive, rest = (self.root / path).as_posix().split(":")
        return f"file:///{drive.lower()}%3A{quote(rest)}"

    def path(self, uri):
        """Fails on a URI in any other spelling, which the editor would take for another document."""
        path = Path(unquote(uri.removeprefix("file:///"))).relative_to(self.root).as_posix()
        assert uri == self.uri(path)
        return path

    def move_on_disk(self, old, new):
        # In two steps, because Wine does nothing when only the letter case changes.
        (self.root / old).rename(self.root / "on its way").rename(self.root / new)
        self.notify("workspace/didRenameFiles", self.moving(old, new))

    def moving(self, old, new):
        return {"files": [{"oldUri": self.uri(old), "newUri": self.uri(new)}]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    editor = WindowsEditor(tmp_path_factory.getbasetemp(), command=COMMAND)
    yield editor
    log = editor.log
    editor.stop()
    assert not has_crashed(log), log


@pytest.fixture
def editor(server, tmp_path):
    files = {MANIFEST: manifest(assets=[FELT]), "setup.json": setup(objects=[piece(boardImageUrl=FELT)]), FELT: png()}
    server.turn_to(write_mod(tmp_path / "mes dés", files))
    server.open(MANIFEST)
    return server


def assert_moved_to(editor, moved):
    editor.save(MANIFEST)
    assert set(snapshot(editor.root)) == {MANIFEST, "setup.json", moved}
    assert json.loads(editor.text(MANIFEST))["assets"] == [moved]
    assert editor.all_findings() == {}


def test_findings_come_in_the_editors_spelling_for_open_and_closed_files(editor):
    assert editor.all_findings() == {}
    editor.replace(MANIFEST, FELT, "models/gone.glb")
    assert editor.all_findings() == {MANIFEST: ["missing-file"], "setup.json": ["undeclared-asset"]}


def test_a_path_leads_to_its_file(editor):
    (target,) = editor.request("textDocument/definition", editor.at(MANIFEST, FELT))
    assert editor.path(target.get("targetUri") or target["uri"]) == FELT


def test_the_server_keeps_no_file_open(editor):
    editor.request("textDocument/hover", editor.at(MANIFEST, FELT))
    (editor.root / FELT).unlink()
    editor.file_event(FELT, kind=3)
    assert editor.codes(MANIFEST) == ["missing-file"]


def test_rename_changes_only_the_letter_case(editor):
    editor.apply(editor.request("textDocument/rename", editor.at(MANIFEST, FELT) | {"newName": "textures/Café.png"}))
    assert_moved_to(editor, "textures/Café.png")


@pytest.mark.parametrize(
    ("old", "new", "moved"),
    [(FELT, "textures/Café.png", "textures/Café.png"), ("textures", "Textures", "Textures/café.png")],
)
def test_paths_follow_a_change_of_case_in_the_explorer(editor, old, new, moved):
    editor.apply(editor.request("workspace/willRenameFiles", editor.moving(old, new)))
    editor.move_on_disk(old, new)
    assert_moved_to(editor, moved)
