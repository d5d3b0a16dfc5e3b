"""Seeded runs of edits and file events."""

import random
import shutil

import pytest

from diceytable_ls.lint.checker import check
from diceytable_ls.lint.subjects import worded
from diceytable_ls.server.workspace import Workspace
from tests.support.findings import load
from tests.support.mods import MANIFEST, png, snapshot, write_files, write_mod
from tests.support.profiles import EDITORS


def random_span(chance, text, longest):
    """Never between CR and LF, where the protocol has no position."""
    start = chance.randint(0, len(text))
    ends = (start, min(len(text), start + chance.randint(0, longest)))
    return [offset - (text[offset - 1 : offset + 1] == "\r\n") for offset in ends]


@pytest.mark.parametrize("profile", EDITORS)
def test_our_text_is_the_editors(tmp_path, start, profile, monkeypatch):
    # No request gives a text back, so one is made to.
    monkeypatch.setattr(Workspace, "serves", lambda self, uri: self.locate(uri).session.mod.manifest.text)
    chance = random.Random(1)
    write_mod(tmp_path)
    editor = start(profile)
    editor.open(MANIFEST, "")
    for breaks in ([], ["\n", "\r\n", "\r"] * 2):
        pieces = ["a", "é", "語", "🎲", "\u2028", "\u2029", "\x85", "\f", "e\u0301", "🎲é" * 700, *breaks]
        for _ in range(100):
            typed = "".join(chance.choices(pieces, k=chance.randint(0, 3)))
            editor.edit(MANIFEST, *random_span(chance, editor.text(MANIFEST), 8), typed)
            assert editor.request("diceytable/serves", {"uri": editor.uri(MANIFEST)}) == editor.text(MANIFEST)


@pytest.mark.parametrize("profile", EDITORS)
def test_the_findings_are_those_of_a_fresh_check(furnished, join, tmp_path_factory, profile):
    chance, editor, originals = random.Random(profile), join(profile), snapshot(furnished)
    texts = [MANIFEST, "setup.json", "models/a/pawn.meta.json", "main.js"]
    others = {path: data for path, data in originals.items() if path not in texts}
    others |= {"assets/new.png": png(), ".gitignore": "art/", ".diceytable-ls.toml": 'ignore = ["models/**"]'}

    def on_disk(path, content):
        (furnished / path).unlink(missing_ok=True)
        write_files(furnished, {path: content})
        if profile == "neovim":
            editor.notify("workspace/didChangeWatchedFiles", {"changes": []})
        else:
            editor.file_event(path)

    editor.open(MANIFEST)
    for _ in range(40):
        path, roll = chance.choice(texts), chance.random()
        if roll < 0.3:
            other = chance.choice(sorted(others))
            on_disk(other, None if (furnished / other).exists() else others[other])
        elif path not in editor.buffers:
            editor.open(path) if roll < 0.8 else on_disk(path, originals[path])
        elif roll < 0.7:
            editor.edit(path, *random_span(chance, editor.text(path), 2), chance.choice(['"', ",", "🎲", "A", "", "}"]))
        elif roll < 0.85:
            editor.edit(path, 0, len(editor.text(path)), originals[path].decode())
        else:
            chance.choice([editor.save, editor.close])(path)
        editor.settle()
        shown = sorted(
            (path, one["code"], editor.offset(path, one["range"]["start"]), one["message"])
            for uri, report in editor.published.items()
            for path in [editor.path(uri)]
            for one in report["diagnostics"]
        )
        copy = shutil.copytree(furnished, tmp_path_factory.mktemp("copy") / furnished.name)
        mod = load(write_files(copy, editor.buffers))
        fresh = ((one.problem.path, one.code, one.span.start, worded(mod, one).message) for one in check(mod))
        assert shown == sorted(fresh)
