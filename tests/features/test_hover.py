"""What a hover says, in Markdown and in plain text."""

import re

import pytest

from tests.support.completion import AS_VSCODE
from tests.support.mods import MANIFEST, manifest, piece, png, setup, write_files, write_mod

META = "models/a/pawn.meta.json"


def hover(editor, path, where):
    result = editor.request("textDocument/hover", editor.at(path, where))
    return result and result["contents"]["value"]


@pytest.mark.parametrize(
    ("path", "where", "phrases"),
    [
        (MANIFEST, '"type"', ["Documented", "Known values", "`room-pack`"]),
        (MANIFEST, '"credits"', ["Observed"]),
        (MANIFEST, '"assets"', ["Each player downloads", "in 8 files."]),
        (MANIFEST, '"art/board.png"', ["Exists, 29 bytes, 64×32 pixels", "Declared in assets", "Used 3 times"]),
        (MANIFEST, '"art/icon.png"', ["Used once, and named by 1 script", "![preview](file://"]),
        (MANIFEST, '"main.js"', ["Not declared in assets, and need not be"]),
        (MANIFEST, '"models/a/gone.png"', ["Does not exist", "No field or script uses it"]),
        (MANIFEST, f'"{META}"', ["A sidecar"]),
        (MANIFEST, '"log"', ["`api.log` (inferred): used once in the script"]),
        (MANIFEST, '"read-decks"', ["`api.listDecks` (implied): not used", "`api.getDeck`"]),
        ("setup.json", '"{turn', ["`art/icon.png`", "Exists"]),
        ("setup.json", '"mat-1"', ["The material `Oak`, defined in `setup.json`."]),
        ("setup.json", '"script-1"', ["The script `Dealer`, used once."]),
        ("setup.json", '"quick"', [f"The variant `Quick game`, defined in `{MANIFEST}`."]),
        (META, '"mat-1"', ["The material `Oak`, defined in `setup.json`."]),
    ],
)
def test_what_a_hover_says(furnished, join, path, where, phrases):
    editor = join("neovim")
    result = editor.request("textDocument/hover", editor.at(path, where))
    assert [phrase for phrase in phrases if phrase not in result["contents"]["value"]] == [], result
    assert editor.covered(path, result["range"]).startswith(where)


@pytest.mark.parametrize(
    ("engine", "phrases"),
    [
        (">=0.1 <1.0", ["Lower bound: `>=0.1`", "Upper bound: `<1.0`", "**Compatible** with engine 0.1.0"]),
        (">=0.1 <=1.0", ["Upper bound: none", "Dropped: `<=1.0`", "**Compatible**"]),
        ("^0.1", ["Lower bound: none", "Dropped: `^0.1`", "Not checked"]),
        (">=0.5 <0.9", ["**Incompatible** with engine 0.1.0"]),
    ],
)
def test_the_engine_range_as_the_platform_reads_it(tmp_path, join, engine, phrases):
    write_mod(tmp_path, {MANIFEST: manifest(compatibility={"engine": engine})})
    text = hover(join(), MANIFEST, engine)
    assert [phrase for phrase in phrases if phrase not in text] == [], text


@pytest.mark.parametrize("profile", ["emacs", "bare"])
def test_plain_text_holds_no_markup(furnished, join, profile):
    editor = join(profile)
    for where in ('"type"', ">=0.1", '"art/board.png"', '"log"'):
        contents = editor.request("textDocument/hover", editor.at(MANIFEST, where))["contents"]
        assert contents["kind"] == "plaintext" and not re.search(r"[`*]|!\[", contents["value"])


def test_there_is_nothing_to_say_between_tokens_or_on_an_unknown_key(tmp_path, join):
    editor = join()
    editor.open(MANIFEST, '{"id": "a",    "mine": 1}')
    assert (hover(editor, MANIFEST, "    "), hover(editor, MANIFEST, '"mine"')) == (None, None)


@pytest.mark.parametrize(
    "lure", ["![a](lure:x)", "`[a](lure:x)`", "`` <lure:x> `", "\n\n<img src=lure>", "\\`[a](lure)"]
)
def test_a_mods_text_never_becomes_a_link_or_an_image(tmp_path, join, lure):
    text = "here" + lure
    scene = setup(materials=[{"id": "m-1", "name": text}], objects=[piece(boardImageUrl=f"there{lure}.png")])
    write_mod(tmp_path, {MANIFEST: manifest(compatibility={"engine": text}), "setup.json": scene})
    editor = join()
    for path, where in [(MANIFEST, '"here'), ("setup.json", '"m-1"'), ("setup.json", '"there')]:
        said = hover(editor, path, where)
        assert "lure" in said
        assert "lure" not in re.sub(r"(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)", "", said)


def test_a_files_name_cannot_break_out_of_its_preview(tmp_path, join):
    write_mod(tmp_path, {MANIFEST: manifest(coverImage="a) [b](c.png"), "a) [b](c.png": "picture"})
    assert re.search(r"\n!\[preview\]\([^()\[\] ]+\)\Z", hover(join(), MANIFEST, '"a)'))


def test_a_preview_in_vscode_comes_first_and_fits_the_hover(tmp_path, start):
    sizes = {"square.png": (600, 600), "wide.png": (1280, 720), "tiny.png": (16, 8)}
    write_mod(tmp_path, {MANIFEST: manifest(assets=list(sizes))} | {path: png(*size) for path, size in sizes.items()})
    editor = start(AS_VSCODE)
    previews = [re.match(r"!\[preview\]\(file:\S+\|(\S+)\)\n", hover(editor, MANIFEST, path))[1] for path in sizes]
    assert previews == ["width=160,height=160", "width=160,height=90", "width=16,height=8"]


@pytest.mark.parametrize(("where", "claim"), [('"read-decks"', "not used"), ('"models/a/gone.png"', "No field or")])
def test_nothing_is_called_unused_while_the_script_is_broken(furnished, join, where, claim):
    editor = join()
    assert claim in hover(editor, MANIFEST, where)
    write_files(furnished, {"main.js": "if ((api"})
    editor.open("main.js")
    assert claim not in hover(editor, MANIFEST, where)
