"""Which fix is preferred, where the nearest reading is not the one that was meant."""

import pytest

from diceytable_ls.lint.checker import check
from diceytable_ls.syntax.document import Document
from tests.fixes.damage import family_moves, with_files, with_paths
from tests.fixes.harbour import BACK, DECK, SETUP, SHEET, Folder, harbour, values_of
from tests.support.mods import MANIFEST, manifest, piece, pretty, setup


def replaced(path, old, new):
    files = harbour()
    assert old.encode() in files[path]
    return files | {path: files[path].replace(old.encode(), new.encode(), 1)}


def without(*paths):
    return {path: data for path, data in harbour().items() if path not in paths}


@pytest.mark.parametrize(
    ("path", "meant", "typed", "cause"),
    [
        (SETUP, '"mass":0.5', '"mass":0,5', "decimal comma"),
        (SETUP, '"z":-1.25', '"z":-1,25', "decimal comma"),
        (SETUP, '"mass":0.5', '"mass":.5', "not a JSON number"),
        (SETUP, '"mass":0.5', '"mass";0.5', "colon"),
        (SETUP, '"mass":0.5', '"mass":;0.5', "One colon"),
        (SETUP, '"name":"Lanterns",', '"name":"Lanterns".', "commas"),
        (SETUP, '"y":0.5,', '"y":0.5.', "commas"),
        (SETUP, '"locked":false', '"locked":flase', "Write false"),
        (MANIFEST, '"Harbour Lights",', '"Harbour Lights".', "commas"),
        (MANIFEST, '"Harbour Lights"', '"Harbour Lights""', "two quotes"),
    ],
)
def test_a_slip_in_the_syntax_is_named_and_undone(path, meant, typed, cause):
    folder = Folder(replaced(path, meant, typed))
    (finding,) = check(folder.mod)
    assert cause in finding.problem.message
    folder.take_preferred_fixes()
    assert folder.files == harbour()


@pytest.mark.parametrize(("path", "name"), [(MANIFEST, "Harbour Lights"), (SETUP, "Lanterns")])
@pytest.mark.parametrize("text", ['12" board', '12"x8" board', 'The "big" board'])
def test_a_quote_inside_a_text_is_escaped(path, name, text):
    folder = Folder(replaced(path, name, text))
    assert folder.take_preferred_fixes() == ["Escape the inner quotes"]
    assert folder.files == replaced(path, name, text.replace('"', '\\"'))


def test_an_escape_between_curly_quotes_keeps_its_meaning():
    (fault,) = Document('["a", “b\\nc”]').faults
    assert fault.repair.edit.text == '"b\\nc"'


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(without("models/marble-orange.glb"), id="a model whose sibling has an original"),
        pytest.param(without("models/marble-black.glb", "models/lighthouse.glb"), id="models that have originals"),
        pytest.param(with_files(harbour(), {"models/chip-10.glb": "models/chip-1000.glb"}), id="another number"),
        pytest.param(without("models/rook-a.meta.json"), id="a sidecar"),
        pytest.param(replaced(MANIFEST, '"assets": [', '"assets": ["art/spare.png",'), id="a file that nothing uses"),
        pytest.param(replaced(DECK, SHEET, ""), id="a deck file's path is emptied"),
        pytest.param(replaced(DECK, BACK, SHEET), id="a deck file and its copy differ"),
        pytest.param(replaced(SETUP, '"textures/board.png"', '"art/the map.png"'), id="a picture seems unused"),
        pytest.param(replaced(SETUP, '"id":"mat-wood"', '"id":"mat-oak"'), id="wood is gone, and wool is not"),
        pytest.param(replaced(SETUP, '"id":"rook-a"', '"id":"tower"'), id="rook-a is gone, and rook-b is not"),
        pytest.param(replaced(SETUP, '"mass":0.5', '"mass":1,500'), id="a comma may part thousands"),
        pytest.param(replaced(SETUP, '"Lanterns"', '"Board 12""'), id="a second quote may mean inches"),
        pytest.param(replaced(SETUP, '"mass":0.5', '"mass":heavy'), id="quotes would give the wrong type"),
        pytest.param(replaced(MANIFEST, '"Ships, tides: and one lamp"', "Ships, tides: and"), id="a text like a key"),
        pytest.param(replaced(MANIFEST, '"version": "0.1.0",', ""), id="a lost value"),
        pytest.param(replaced(SETUP, '"faceDown":true', '"faceDown":yes'), id="yes may be true or a text"),
        pytest.param(replaced(MANIFEST, '"cards"', '1"cards"'), id="a stray digit in a list"),
        pytest.param(replaced(MANIFEST, '"log"', 'l"og"'), id="a slip that only a syntax fault made"),
        pytest.param(replaced(SETUP, '"mass":0.5', '"mass":0.5,"mine":ull'), id="a word that is almost null"),
    ],
)
def test_the_author_is_told_and_no_fix_is_preferred(files):
    folder = Folder(files)
    assert check(folder.mod) and folder.take_preferred_fixes() == []


@pytest.mark.parametrize("new", ["lighthouse.web-v2.glb", "lighthouse-v2.web.glb", "lighthouse.web (1).glb"])
def test_a_renamed_model_is_followed_and_not_its_original(new):
    def renamed(files, old, new):
        moves = family_moves(files, f"models/{old}", f"models/{new}")
        return with_files(with_paths(files, moves), moves)

    clean = renamed(harbour(), "lighthouse.glb", "lighthouse.web.glb") | {"originals/lighthouse.web.glb": b"glTF"}
    folder = Folder(with_files(clean, {"models/lighthouse.web.glb": f"models/{new}"}))
    assert len(folder.take_preferred_fixes()) == 1
    assert values_of(folder.files) == values_of(renamed(clean, "lighthouse.web.glb", new))


@pytest.mark.parametrize(("place", "fixes"), [(0, 0), (1, 1)], ids=["in the id", "in the reference"])
def test_a_slip_in_a_random_id_is_not_copied_to_its_reference(place, fixes):
    ids = ["mat-4b318db8-bbd7"] * 2
    ids[place] = "mat-4b318db8-bbbd7"
    scene = setup(materials=[{"id": ids[0]}, {"id": "mat-1a21b10d-f892"}], objects=[piece(materialId=ids[1])])
    folder = Folder({MANIFEST: pretty(manifest()).encode(), SETUP: pretty(scene).encode()})
    assert len(folder.take_preferred_fixes()) == fixes


def test_a_sidecar_is_not_given_to_a_declared_original():
    files = replaced(MANIFEST, '"assets": [', '"assets": ["originals/marble-black.glb",')
    del files["thumbnails/originals/marble-black.glb.webp"]
    moves = {"models/marble-black.glb": "models/pearl.glb"}
    folder = Folder(with_files(with_paths(files, moves), moves))
    folder.take_preferred_fixes()
    assert "originals/marble-black.meta.json" not in folder.files


def test_an_original_is_not_even_suggested_for_a_lost_model():
    (finding,) = check(Folder(without("models/marble-orange.glb")).mod)
    assert "originals/" not in finding.problem.message
    assert [fix.title for fix in finding.problem.fixes] == ["Remove this entry from assets"]
