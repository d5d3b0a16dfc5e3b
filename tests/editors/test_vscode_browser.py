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
FAILING_READS = ["forbidden.json", "offline.json", "unavailable.json"]


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    # One for each test, since VS Code brings back a folder's unsaved edits.
    folders = {
        "all/my möd": snapshot(EXAMPLE),
        "large": LARGE_MOD,
        "failing": {
            MANIFEST: pretty(manifest(assets=FAILING_READS)).encode("utf-16"),
            "setup.json": pretty(setup()).encode(),
            **dict.fromkeys(FAILING_READS, b"{}"),
        },
        "empty": {"notes.txt": b"No mod yet."},
    }
    files = {f"/{folder}/{path}": content for folder, mod in folders.items() for path, content in mod.items()}
    with Host(tmp_path_factory.mktemp("code")).install_for_browser(files).running() as running:
        yield running


@pytest.fixture
def open_folder(open_window):
    return lambda folder: open_window(f"mem:/{folder}", has_mod=False, kind=VirtualWindow)


@pytest.fixture
def open_mod(open_folder):
    def open_with_manifest(folder):
        window = open_folder(folder)
        window.open(MANIFEST)
        return window

    return open_with_manifest


def test_the_example_is_found_in_a_subfolder_and_repaired_and_a_folder_renamed(open_folder, host):
    # No file is open, and nothing can be searched.
    window = open_folder("all")
    eventually(window.problems, EXAMPLE_FINDINGS)
    assert host.servers() == []

    window.open("my möd/scripts/main.js", "JavaScript")
    window.go_to(EXAMPLE / "scripts/main.js", "listDecks")
    window.quick_fix("read-decks")
    eventually(window.problems, ["engine-unchecked", "path-case", "undeclared-asset"])
    window.open(MANIFEST)
    window.run("Fix All")
    eventually(window.problems, [])
    # VS Code saves the files of a fix that has edited several.
    eventually(window.unsaved, [])

    window.rename_in_explorer("textures", "art")
    eventually(lambda: '"art/river.png"' in window.text())
    window.open("setup.json")
    window.run("DiceyTable: Expand JSON to One Value a Line")
    eventually(lambda: window.text().startswith('{\n  "schemaVersion": 2,\n'))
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


def test_a_failed_download_is_no_error_but_a_refused_read_is_and_a_file_is_saved_as_utf8(open_mod):
    window = open_mod("failing")
    eventually(window.problems, ["encoding"] + ["unreadable-file"] * 3)
    eventually(window.problem_counts, (2, 0))
    window.go_to_problem("encoding")
    window.quick_fix("UTF-8")
    eventually(window.problem_counts, (1, 0))


def test_a_folder_starts_no_server_until_a_new_mod_is_started_and_completed(open_folder):
    window = open_folder("empty")
    window.run("DiceyTable: Expand JSON to One Value a Line")
    window.wait_for_message("Open the setup, or another JSON file of a mod, first.")
    assert window.status() == ""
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
