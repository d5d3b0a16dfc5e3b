"""Moves and renames in a real VS Code, with the Undo and Redo that may leave them half done."""

from posixpath import normpath

import pytest

from tests.editors.vscode_host import Host, eventually
from tests.editors.vscode_window import VirtualWindow
from tests.support.git import commit_all
from tests.support.models import glb
from tests.support.mods import MANIFEST, manifest, minified, piece, pretty, setup, snapshot, write_files

UNDO, REDO = "Control+Z", "Control+Shift+Z"


def chips(ten="chip-10", hundred="chip-100", folder="models", material="clay"):
    """A mod as the platform writes it. The first model's link file holds its path, so a move edits and renames that."""
    ten, hundred = normpath(f"{folder}/{ten}"), f"{folder}/{hundred}"
    models = [f"{ten}.glb", f"{hundred}.glb"]
    material_link = f"links/materials/{material}.link.json"
    assets = sorted([*models, f"{ten}.meta.json", f"{hundred}.meta.json"])
    credit = {"id": "link-1", "paths": [material_link]}
    pieces = [piece(f"chip-{number}", customModelAssetId=models[number % 2]) for number in range(150)]
    texts = {
        MANIFEST: pretty(manifest(assets=assets, credits=[credit])),
        "setup.json": minified(setup(objects=pieces, materials=[{"id": material, "name": "Clay"}])),
        f"{ten}.meta.json": pretty({"kind": "token", "color": "#2563eb"}),
        f"{ten}.glb.link.json": pretty({"bytes": [{"path": models[0]}]}),
        f"{hundred}.meta.json": pretty({"kind": "token", "color": "#111111"}),
        material_link: pretty({"materialId": material}),
    }
    binaries = {model: glb(materials=[f"Chip {number}"]) for number, model in enumerate(models)}
    return {path: text.encode() for path, text in texts.items()} | binaries


def files_in(window):
    try:
        return {path: data for path, data in snapshot(window.folder).items() if not path.startswith(".git/")}
    except FileNotFoundError:  # VS Code moved a file while the folder was being read.
        return files_in(window)


def wait_for_files(window, expected, *, save=True):
    """Waits until the files have these names, and each that differs has an unsaved tab. Then saves, and compares."""

    def differing():
        files = files_in(window)
        return {path.rpartition("/")[2] for path in expected if files.get(path) != expected[path]}

    eventually(lambda: window.confirm_undo() or sorted(files_in(window)), sorted(expected))
    eventually(lambda: differing() - set(window.unsaved()), set())
    eventually(window.problem_counts, (0, 0))
    if save:
        window.save_all()
        eventually(lambda: files_in(window), expected)


def press(window, keys):
    window.press_in_explorer("setup.json", keys)


def show_models(window, *folders):
    for name in (*folders, "models"):
        window.explorer_row(name).click()
    return window


def add_to_shared(window, files, **git_settings):
    """Commits a mod in the test's own folder of the shared window, and shows its models."""
    commit_all(write_files(window.folder, files), **git_settings)
    show_models(window, window.folder.name)


def test_a_redo_that_renames_a_model_without_its_paths_is_finished(open_window, mod):
    """It needs a window of its own, since what Redo replays depends on all earlier moves."""
    window = show_models(open_window(commit_all(write_files(mod, chips()))))
    for old, new, files in [("chip-100", "black", chips(hundred="black")), ("chip-10", "blue", chips(ten="blue"))]:
        window.rename_in_explorer(f"{old}.glb", f"{new}.glb")
        wait_for_files(window, files)
        press(window, UNDO)
        wait_for_files(window, chips())
    press(window, REDO)
    message = window.page.locator(".notification-list-item", has_text='It was moved to "models/black.glb"')
    message.get_by_role("button", name="Finish the Move").click()
    wait_for_files(window, chips(hundred="black"))


def test_moves_of_an_open_sidecar_are_undone(window):
    """Redo is left out: after these steps VS Code at times has nothing to redo, and then moves no file."""
    add_to_shared(window, chips())
    window.open("models/chip-10.meta.json")
    window.run("View: Keep Editor")
    first, second = chips(ten="blue"), chips(ten="blue", folder="art")
    window.rename_in_explorer("chip-10.glb", "blue.glb")
    wait_for_files(window, first)
    window.rename_in_explorer("models", "art")
    wait_for_files(window, second)
    for files in (first, chips()):
        press(window, UNDO)
        wait_for_files(window, files)


def test_undo_takes_back_a_change_of_letter_case_and_the_same_rename_is_followed_again(window):
    write_files(window.folder, chips())
    show_models(window, window.folder.name)
    window.rename_in_explorer("chip-10.glb", "Chip-10.glb")
    wait_for_files(window, chips(ten="Chip-10"))
    press(window, UNDO)
    wait_for_files(window, chips())

    window.rename_in_explorer("chip-10.glb", "blue.glb")
    wait_for_files(window, chips(ten="blue"))
    press(window, UNDO)
    wait_for_files(window, chips(), save=False)
    window.rename_in_explorer("chip-10.glb", "blue.glb")
    wait_for_files(window, chips(ten="blue"))


def test_a_model_that_replaces_another_is_followed(window):
    add_to_shared(window, chips() | {"chip-10.glb": glb()})
    window.explorer_row("chip-10.glb").and_(window.page.locator('[aria-level="3"]')).hover()
    window.page.mouse.down()
    target = window.explorer_row("setup.json").bounding_box()
    window.page.mouse.move(target["x"] + 100, target["y"] + 10, steps=10)
    window.page.mouse.up()
    window.press_button("Move")
    window.press_button("Replace")
    wait_for_files(window, chips(ten="../chip-10"))
    assert window.notifications() == []


def test_a_change_of_case_that_git_overlooks_is_got_round_with_another_name(window):
    add_to_shared(window, chips(), ignorecase=True)
    window.begin_rename_in_explorer("chip-10.glb", "Chip-10.glb")
    window.page.get_by_text("Choose a name that differs by more than letter case").first.wait_for()
    window.rename_in_explorer("Chip-10.glb", "blue.glb")
    wait_for_files(window, chips(ten="blue"))


def test_a_material_is_renamed_with_its_link_file_and_undo_takes_it_back(window):
    add_to_shared(window, chips())
    window.open("setup.json")
    window.run("View: Keep Editor")
    window.go_to(window.folder / "setup.json", "clay")
    window.rename_path("stone")
    wait_for_files(window, chips(material="stone"))
    window.open("setup.json")
    window.keyboard.press(UNDO)
    wait_for_files(window, chips())


class TestInTheBrowsersHost:
    """There, Undo stops at a file that was both edited and moved."""

    @pytest.fixture(scope="class")
    @classmethod
    def host(cls, browser, tmp_path_factory):
        files = {f"/mod/{path}": data for path, data in chips().items()}
        with Host(tmp_path_factory.mktemp("code")).install_for_browser(files).running() as running:
            yield running

    def test_an_undo_that_stops_halfway_is_finished(self, open_window):
        window = open_window("mem:/mod", has_mod=False, kind=VirtualWindow)
        eventually(window.status)
        show_models(window)
        for old, new in [("chip-10.glb", "blue.glb"), ("models", "art")]:
            window.rename_in_explorer(old, new)
            eventually(window.problem_counts, (0, 0))
            window.save_all()
            press(window, UNDO)
            eventually(lambda old=old: window.confirm_undo() or window.explorer_row(old).count())
            eventually(lambda: window.problem_counts()[0] > 0)
            window.press_button("Finish the Move")
            eventually(window.problem_counts, (0, 0))
            window.save_all()
