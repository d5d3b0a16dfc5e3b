"""A blocked publish in a real VS Code: what the way back will undo, and taking it."""

from tests.editors.vscode_host import eventually
from tests.support.mods import MANIFEST, manifest, minified, piece, setup
from tests.support.platform import Platform


def scene(**places):
    pieces = [piece(name) | {"position": {"x": x, "y": 0, "z": 0}} for name, x in places.items()]
    return {"setup.json": minified(setup(objects=pieces))}


def test_problems_lists_what_the_way_back_undoes_and_the_fix_keeps_the_rest(open_window, mod):
    platform = Platform(mod, {MANIFEST: manifest()} | scene(rook=0, pawn=0))
    platform.upload({MANIFEST: manifest(summary="By hand")} | scene(rook=1, pawn=2))
    platform.save(scene(rook=5, pawn=0))
    window = open_window(mod)
    window.open("setup.json")
    eventually(window.problem_counts, (0, 1))
    window.problems()
    undone = window.page.locator(".markers-panel .monaco-list-row", has_text="Putting it back undoes this")
    eventually(undone.count, 2)
    assert "Pawn moved from (0, 0, 0) to (2, 0, 0)" in " ".join(undone.all_inner_texts())

    window.go_to_problem("publish-conflict")
    window.quick_fix("That undoes: Rook moved from (0, 0, 0) to (1, 0, 0), and 1 more change")
    window.save_all("setup.json")
    platform.upload({})
    assert (platform.publish(), "By hand" in (mod / MANIFEST).read_text()) == (True, True)
