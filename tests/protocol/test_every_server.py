"""The installed program and the bundled one answer as the server in memory does, on which the other tests run."""

import os
import re
from itertools import product

import pytest

from diceytable_ls.lint.catalog import RULES
from tests.support.card_game import card_game
from tests.support.editor import RefusedError
from tests.support.examples import write_example
from tests.support.git import commit_all
from tests.support.mods import MANIFEST, manifest, png, pretty, write_files, write_mod

pytestmark = pytest.mark.servers("process", "bundled")

# Each request at a position, with its other parameters.
AT_A_POSITION = {
    "completion": {},
    "hover": {},
    "signatureHelp": {},
    "definition": {},
    "references": {"context": {"includeDeclaration": True}},
    "prepareRename": {},
}
ABOUT_A_DOCUMENT = {
    "documentSymbol": {},
    "documentLink": {},
    "documentColor": {},
    "foldingRange": {},
    "formatting": {"options": {"tabSize": 4, "insertSpaces": True}},
}
SCRIPT = """\
/* 🎲 */ exports.setup = async (table) => {\r
  const { log } = table;
  table.on("turnEnded", () => log(`é ${table.getDeck("art/icon.png").length}`));
  table.listDeck(1, 2);
  table.
};
"""


@pytest.fixture
def from_both(start, join):
    """Has a function drive the server in memory, and then the real one. Gives its result, which must be the same."""

    def compare(session, profile="vscode"):
        in_memory, real = start(profile, command=None), join(profile)
        expected = session(in_memory)
        assert session(real) == expected
        return expected

    return compare


def answer(editor, method, params):
    try:
        return editor.request(method, params)
    except RefusedError as refusal:
        return f"refused: {refusal}"


def findings_and_fixes(editor, path):
    answers = []
    for finding in editor.diagnostics(path):
        params = editor.document(path) | {"range": finding["range"], "context": {"diagnostics": [finding]}}
        answers.append((finding, answer(editor, "textDocument/codeAction", params)))
    return answers


@pytest.mark.parametrize("layout", [pretty])
def test_every_request_at_every_word(furnished, from_both):
    write_files(furnished, {"main.js": SCRIPT})

    def ask_everything(editor):
        answers = {name: [] for name in AT_A_POSITION | ABOUT_A_DOCUMENT}
        for path in (MANIFEST, "setup.json", "models/a/pawn.meta.json", "main.js"):
            editor.open(path)
            places = [editor.at(path, word.end()) for word in re.finditer(r'"\w|\w[.(]', editor.text(path))]
            for name, more in AT_A_POSITION.items():
                answers[name] += [answer(editor, f"textDocument/{name}", place | more) for place in places]
            for name, more in ABOUT_A_DOCUMENT.items():
                answers[name].append(answer(editor, f"textDocument/{name}", editor.document(path) | more))
        return answers

    assert [name for name, results in from_both(ask_everything).items() if not any(results)] == []


def test_every_rules_finding_and_its_fixes(tmp_path, from_both):
    for code, rule in RULES.items():
        write_example(tmp_path / code, rule.bad)

    def look_at_each(editor):
        answers = []
        for code in RULES:
            editor.turn_to(tmp_path / code)
            editor.open(min(editor.root.rglob("*.mod.json")).relative_to(editor.root).as_posix())
            editor.settle()
            for uri in [uri for uri in editor.published if uri.startswith(editor.root.as_uri() + "/")]:
                answers += findings_and_fixes(editor, uri)
        return answers

    assert {finding["code"] for finding, _ in from_both(look_at_each)} >= RULES.keys()


@pytest.mark.parametrize("profile", ["vscode", "neovim"])
def test_changes_to_a_mod_in_git(tmp_path, from_both, profile):
    commit_all(write_files(tmp_path, card_game()))
    write_files(tmp_path, {MANIFEST: card_game()[MANIFEST] | {"name": "Lamps 🏮"}})

    def ask_for_changes(editor):
        editor.open("setup.json")
        sheet, deck = (editor.at("setup.json", text) for text in ("lamps.png", '"lamps"'))
        move = {"oldUri": editor.uri("Cards"), "newUri": editor.uri("Cartes à jouer")}
        return [
            findings_and_fixes(editor, "setup.json"),
            editor.request("textDocument/rename", sheet | {"newName": "art/feuille é.png"}),
            editor.request("textDocument/rename", deck | {"newName": "lampes"}),
            editor.request("workspace/willRenameFiles", {"files": [move]}),
            editor.request("diceytable/changes", {"uri": editor.uri(MANIFEST)}),
            editor.request("diceytable/modTypes", {"described": True}),
            editor.request("diceytable/newMod", {"uri": (tmp_path.parent / "new").as_uri(), "type": "game-pack"}),
        ]

    assert all(from_both(ask_for_changes, profile))


def test_findings_come_unasked(tmp_path, join):
    """Other tests ask for them, to know when all have come."""
    write_mod(tmp_path, {MANIFEST: manifest(type="x")})
    editor = join()
    editor.open(MANIFEST)
    report = editor.wait_for(lambda message: message.get("params", {}).get("diagnostics"))
    assert [finding["code"] for finding in report["params"]["diagnostics"]] == ["unknown-mod-type"]


def test_broken_scripts(tmp_path, from_both):
    """The bundle has another build of the script parser."""
    write_mod(tmp_path, {MANIFEST: manifest(entry={"setup": "setup.json", "script": "main.js"}), "main.js": SCRIPT})

    def type_each(editor):
        editor.open("main.js")
        answers = []
        for typed in ("log();", "log('🎲\0', `${", "/* " * 10_000, "\r}"):
            editor.replace("main.js", "table.\n", f"table.{typed}\n")
            answers.append(editor.diagnostics("main.js"))
            editor.replace("main.js", f"table.{typed}\n", "table.\n")
        return answers

    assert all(from_both(type_each)[:2])


@pytest.mark.parametrize("make_link", [os.symlink, os.link])
def test_a_file_with_two_names_is_edited_once(tmp_path, from_both, make_link):
    write_files(tmp_path, card_game())
    make_link(tmp_path / MANIFEST, tmp_path / "gametable.mod.json")

    def rename_the_sheet(editor):
        editor.open("setup.json")
        return editor.request("textDocument/rename", editor.at("setup.json", "lamps.png") | {"newName": "a.png"})

    assert from_both(rename_the_sheet)["documentChanges"]


def test_a_change_on_disk_is_noticed_with_no_watcher(tmp_path, join):
    write_mod(tmp_path, {MANIFEST: manifest(assets=["a.png", "b.json"]), "b.json": "[1]"})
    # A file that was written a moment ago is read again anyway.
    for path in (tmp_path, *tmp_path.iterdir()):
        os.utime(path, ns=(10**18 + 1, 10**18 + 1))
    editor = join("neovim")
    editor.open(MANIFEST)
    assert editor.all_findings() == {MANIFEST: ["missing-file"]}
    write_files(tmp_path, {"a.png": png(), "b.json": "[1,"})
    editor.replace(MANIFEST, "Lanterns", "Lamps")
    assert editor.all_findings()["b.json"] == ["syntax"]
    assert "missing-file" not in editor.codes(MANIFEST)


@pytest.mark.servers("memory")
@pytest.mark.parametrize("path", ["package.json", "tools/build.js", "ruff.toml"])
def test_a_file_that_is_not_the_mods_gets_no_answers(furnished, join, path):
    """Neovim, Helix and Emacs attach to every file of these types in a mod's folder."""
    text = '{"id":"a", "icon":"art/icon.png", "color":"#ff8000",\n"list":[\napi.log(1)\n],}'
    editor = join("neovim")
    for content in (text, text.replace("api.log(1)", "1").replace(",}", "}")):
        write_files(furnished, {path: content})
        editor.open(path)
        everything = {"range": editor.range(path, 0, len(content)), "context": {"diagnostics": []}}
        for name, more in (ABOUT_A_DOCUMENT | {"codeAction": everything}).items():
            assert not editor.request(f"textDocument/{name}", editor.document(path) | more), name
        for word, (name, more) in product(re.finditer(r'"\w|\w[.(]', content), AT_A_POSITION.items()):
            result = answer(editor, f"textDocument/{name}", editor.at(path, word.end()) | more)
            assert not (result and result != {"isIncomplete": False, "items": []}), (name, result)
        assert editor.all_findings() == {}
        editor.close(path)
