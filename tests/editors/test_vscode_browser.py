"""The web extension, in the browser's extension host and on a virtual file system, as on github.dev."""

import json

import pytest

from tests.editors.vscode_host import Host, eventually
from tests.editors.vscode_window import EXAMPLE_FINDINGS, VirtualWindow
from tests.support.mods import MANIFEST, manifest, minified, piece, png, pretty, real_png, setup, snapshot, write_files
from tests.support.programs import REPOSITORY

EXAMPLE = REPOSITORY / "examples/lantern-race"
MODELS = [f"models/{number}/piece.glb" for number in range(20)]
SIDECARS = [model.replace(".glb", ".meta.json") for model in MODELS]
LARGE_SETUP = setup(
    objects=[piece(f"piece-{number}", customModelAssetId=model) for number, model in enumerate(MODELS)]
    + [piece("board", boardImageUrl="art/board.png")]
)
# 40 MB, with a cover of the wrong size.
LARGE_MOD = {
    MANIFEST: pretty(
        manifest(assets=["art/board.png", "media/cover.png", *MODELS, *SIDECARS], coverImage="media/cover.png")
    ).encode(),
    "setup.json": minified(LARGE_SETUP).encode(),
    "art/board.png": real_png(600, 300),
    "media/cover.png": png(300, 200),
    **dict.fromkeys(MODELS, 2_000_000),
    **dict.fromkeys(SIDECARS, b"{}"),
}
ONE_MODEL = {
    MANIFEST: pretty(manifest(assets=["pawn.glb", "pawn.meta.json"])).encode(),
    "setup.json": pretty(setup(objects=[piece(customModelAssetId="pawn.glb")])).encode(),
    "pawn.glb": 2000,
    "pawn.meta.json": b"{}",
}
FAILING_READS = ["forbidden.json", "offline.json", "unavailable.json"]


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    # One for each test, since VS Code brings back a folder's unsaved edits.
    folders = {
        **dict.fromkeys(
            ["my möd", "move_the_lantern", "correct_its_case", "unopened", "all/games/race"], snapshot(EXAMPLE)
        ),
        "closed tabs": ONE_MODEL,
        "large": LARGE_MOD,
        "failing": {
            MANIFEST: pretty(manifest(assets=FAILING_READS)).encode(),
            "setup.json": pretty(setup()).encode(),
            **dict.fromkeys(FAILING_READS, b"{}"),
        },
        "empty": {"notes.txt": b"No mod yet."},
        "notes": {"setup.json": b"{}"},
        "utf16": {MANIFEST: pretty(manifest()).encode("utf-16"), "setup.json": pretty(setup()).encode()},
    }
    files = {f"/{folder}/{path}": content for folder, mod in folders.items() for path, content in mod.items()}
    with Host(tmp_path_factory.mktemp("code")).install_for_browser(files).running() as running:
        yield running


@pytest.fixture
def open_folder(open_window):
    return lambda folder: open_window(f"mem:/{folder}", status=None, kind=VirtualWindow)


@pytest.fixture
def open_mod(open_folder):
    def open_with_manifest(folder):
        window = open_folder(folder)
        window.open(MANIFEST)
        window.wait_for_status("built-in server")
        return window

    return open_with_manifest


@pytest.mark.parametrize("folder", ["unopened", "all"])
def test_a_mod_is_reported_with_no_file_open_though_nothing_can_be_searched(open_folder, folder):
    eventually(open_folder(folder).problems, EXAMPLE_FINDINGS)


def test_a_folder_that_is_no_mod_starts_no_server(open_folder):
    window = open_folder("notes")
    window.wait_for_the_extension()
    window.open("setup.json", "JSON")
    assert window.status() == ""


def test_the_example_is_repaired_and_a_folder_renamed(open_mod, host):
    window = open_mod("my möd")
    eventually(window.problems, EXAMPLE_FINDINGS)
    assert host.servers() == []

    window.open("scripts/main.js", "JavaScript")
    window.go_to(EXAMPLE / "scripts/main.js", "listDecks")
    window.quick_fix("read-decks")
    eventually(window.problems, ["engine-unchecked", "path-case", "undeclared-asset"])
    window.open(MANIFEST)
    window.fix_the_example_by("Fix All")
    eventually(window.problems, [])
    window.save_all()

    window.rename_in_explorer("textures", "art")
    eventually(lambda: '"art/river.png"' in window.text())
    window.open("setup.json")
    window.expand_the_setup()
    eventually(lambda: window.text().startswith('{\n  "schemaVersion": 2,\n'))
    eventually(window.problems, [])
    window.run("Explorer: Focus on Outline View")
    eventually(lambda: window.texts(".outline-tree .label-name").count("sceneId"), 1)


def move_the_lantern(window):
    window.rename_path("textures/lamp.png")
    return "textures/lamp.png"


def correct_its_case(window):
    window.quick_fix("textures/lantern.png")
    return "textures/lantern.png"


@pytest.mark.parametrize("change", [move_the_lantern, correct_its_case])
def test_undo_also_reaches_a_setup_that_was_closed(open_mod, change):
    window = open_mod(change.__name__)
    window.go_to(EXAMPLE / MANIFEST, "textures/Lantern.png")
    new_path = change(window)
    eventually(lambda: new_path in window.text())
    eventually(window.problem_counts, (1, 2))
    # VS Code saves both files, and would then let go of the setup.
    eventually(lambda: window.texts(".tab.dirty"), [])

    window.keyboard.press("Control+Z")
    eventually(lambda: window.confirm_undo() or "textures/Lantern.png" in window.text())
    window.open("setup.json")
    eventually(lambda: "textures/Lantern.png" in window.text().replace("\n", ""))
    eventually(window.problems, EXAMPLE_FINDINGS)


def test_undo_of_a_rename_also_reaches_a_manifest_whose_tab_was_closed_since(open_mod):
    window = open_mod("closed tabs")
    window.rename_in_explorer("pawn.glb", "rook.glb")
    eventually(lambda: "rook.meta.json" in window.text())
    window.save_all()
    window.run("View: Close All Editors")
    eventually(lambda: window.texts(".tab"), [])

    window.press_in_explorer("setup.json", "Control+Z")
    eventually(lambda: window.confirm_undo() or window.explorer_row("pawn.glb").count())
    window.explorer_row("pawn.meta.json").wait_for()
    for path in (MANIFEST, "setup.json"):
        window.open(path)
        eventually(window.text, ONE_MODEL[path].decode())
    eventually(window.problems, [])


def test_a_large_mod_is_checked_without_downloading_its_models(open_mod, tmp_path):
    def files_read():
        window.run("Notifications: Clear All Notifications")
        window.run("Show Files That Were Read")
        return {path for path in json.loads(eventually(window.notifications)[0]) if not path.endswith(".json")}

    window = open_mod("large")
    eventually(window.problems, ["media-size"])
    assert files_read() == {"/large/media/cover.png"}

    window.go_to(write_files(tmp_path, {MANIFEST: LARGE_MOD[MANIFEST]}) / MANIFEST, "art/board.png")
    picture = window.hover("img").locator("img")
    eventually(lambda: picture.evaluate("image => [image.naturalWidth, image.naturalHeight]"), [256, 128])
    assert files_read() == {"/large/media/cover.png", "/large/art/board.png"}


def test_a_failed_download_is_no_error_but_a_refused_read_is(open_mod):
    window = open_mod("failing")
    eventually(window.problems, ["unreadable-file"] * 3)
    eventually(window.problem_counts, (1, 0))


def test_a_new_mod_is_started_and_completed(open_folder):
    window = open_folder("empty")
    window.run("DiceyTable: Start a New Mod")
    window.pick("game-pack")
    window.page.get_by_text("The mod's folder").first.wait_for()
    window.keyboard.press("Enter")
    eventually(lambda: '"type": "game-pack"' in window.text())
    window.explorer_row("setup.json").wait_for()

    window.keyboard.press("Control+Home")
    window.keyboard.press("End")
    window.keyboard.press("Enter")
    window.keyboard.type('"summ')
    window.accept("summary")
    eventually(lambda: '"summary": "",' in window.text())
    eventually(window.problems, [])


def test_a_file_is_saved_as_utf8(open_mod):
    window = open_mod("utf16")
    eventually(window.problems, ["encoding"])
    window.open(MANIFEST)
    window.quick_fix("UTF-8")
    eventually(window.problems, [])
