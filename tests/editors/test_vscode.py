"""The packaged extension in a real VS Code: code-server, driven in Chromium."""

import json
import os
import shutil
import signal
import zipfile
from pathlib import Path

import pytest

from tests.editors.vscode_host import Host, eventually, require_vsix, write_program
from tests.editors.vscode_window import OUR_LANGUAGE, Window, chromium
from tests.support.mods import MANIFEST, manifest, minified, piece, png, pretty, run, setup, write_files, write_mod
from tests.support.programs import REPOSITORY

EXAMPLE = REPOSITORY / "examples/lantern-race"
EXAMPLE_FINDINGS = ["engine-unchecked", "missing-capability", "path-case", "undeclared-asset"]
PATH_SETTING = "diceytable.server.path"
# On a busy machine a click or a key can get lost in the browser.
pytestmark = pytest.mark.flaky(reruns=2)


@pytest.fixture(scope="module")
def browser():
    require_vsix()
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def shared_host(browser, tmp_path_factory):
    with Host(tmp_path_factory.mktemp("code")).running() as running:
        yield running


@pytest.fixture
def host(shared_host):
    write_program(shared_host.program)
    return shared_host


@pytest.fixture
def open_window(browser, host, tmp_path):
    """Leaves a picture of each window in tmp_path, to look at after a failure."""
    windows = []

    def open_folder(folder, host=host):
        windows.append(Window(browser, host, folder))
        return windows[-1]

    yield open_folder
    for number, window in enumerate(windows):
        window.page.screenshot(path=tmp_path / f"window-{number}.png")
        window.close()


@pytest.fixture
def mod(tmp_path):
    return tmp_path / "my möd"


@pytest.fixture
def example(mod):
    return shutil.copytree(EXAMPLE, mod)


def read_json(path):
    return json.loads(path.read_text())


def test_the_package_is_small_and_holds_its_licences():
    vsix = require_vsix()
    assert vsix.stat().st_size < 1_000_000
    with zipfile.ZipFile(vsix) as archive:
        licences = archive.read("extension/dist/LICENSES.txt").decode()
    assert "diceytable-ls" in licences
    assert "vscode-languageclient" in licences


def test_problems_shows_each_finding_once_and_quick_fixes_mend_them(open_window, example):
    window = open_window(example)
    eventually(window.problems, EXAMPLE_FINDINGS)

    window.open("setup.json")
    window.go_to(example / "setup.json", "textures/river.png")
    window.quick_fix("Declare")
    eventually(window.problems, ["engine-unchecked", "missing-capability", "path-case"])

    window.open("scripts/main.js", "JavaScript")
    window.go_to(example / "scripts/main.js", "listDecks")
    window.quick_fix("read-decks")
    eventually(window.problems, ["engine-unchecked", "path-case"])
    window.save_all()
    saved = read_json(example / MANIFEST)
    assert saved["assets"].count("textures/river.png") == 1
    assert saved["capabilities"]["allowed"] == ["log", "read-decks"]


def test_unsaved_edits_to_the_script_and_the_settings_count(open_window, example):
    write_files(example, {".diceytable-ls.toml": "[rules]\n"})
    window = open_window(example)
    eventually(window.problems, EXAMPLE_FINDINGS)
    window.open("scripts/main.js", "JavaScript")
    window.keyboard.press("Control+A")
    window.keyboard.press("Delete")
    eventually(window.problems, ["engine-unchecked", "path-case", "undeclared-asset"])

    window.open(".diceytable-ls.toml", "Plain Text")
    window.keyboard.press("Control+End")
    window.keyboard.insert_text('path-case = "off"')
    eventually(window.problems, ["engine-unchecked", "undeclared-asset"])


def test_only_the_mods_own_json_is_taken_from_the_built_in_support(open_window, tmp_path):
    broken = '{"name": "Lanterns",}'
    ours = ["mod/scenes/table.json", "mod/data/words.json", "mod/pawn.glb.meta.json"]
    theirs = ["mod/notes.json", "other/setup.json"]
    folder = write_files(tmp_path / "work", dict.fromkeys(ours + theirs, broken))
    keys = {"entry": {"setup": "scenes/table.json"}, "assets": ["data/words.json"]}
    write_files(folder, {f"mod/{MANIFEST}": manifest(**keys), ours[0]: pretty(setup())[:-2] + ",\n}"})
    window = open_window(folder)
    # The built-in support gets to report on a file before we take it, which is the harder order.
    for path in theirs + ours:
        window.open(path, OUR_LANGUAGE if path in ours else "JSON")
        window.run("View: Keep Editor")

    def counts():
        problems = window.problems()
        return problems.count("syntax"), sum("Trailing comma json" in row for row in problems)

    eventually(counts, (3, 2))

    window.open("mod/notes.json", "JSON")
    write_files(folder, {f"mod/{MANIFEST}": manifest(**keys | {"assets": ["data/words.json", "notes.json"]})})
    eventually(window.language, OUR_LANGUAGE)
    eventually(counts, (4, 1))
    (folder / "mod" / MANIFEST).unlink()
    eventually(window.language, "JSON")
    eventually(counts, (0, 5))


def test_hover_documents_a_key_and_previews_an_image(open_window, mod):
    files = {
        MANIFEST: manifest(assets=["art/river.png"]),
        "art/river.png": (EXAMPLE / "textures/river.png").read_bytes(),
    }
    window = open_window(write_mod(mod, files | {"setup.json": setup(objects=[piece(boardImageUrl="art/river.png")])}))
    window.open("setup.json")
    window.go_to(mod / "setup.json", "art/river.png")
    picture = window.hover().locator("img")
    eventually(lambda: picture.evaluate("image => [image.naturalWidth, image.naturalHeight]"), [128, 64])

    window.open(MANIFEST)
    window.go_to(mod / MANIFEST, "type")
    eventually(window.hover().get_by_text("What sort of mod this is").count, 1)


def test_suggestions_appear_inside_a_string_while_typing(open_window, mod):
    window = open_window(write_mod(mod, {MANIFEST: manifest(type="")}))
    eventually(window.problems, ["unknown-mod-type"])
    window.open(MANIFEST)
    window.go_to(mod / MANIFEST, '""')
    window.keyboard.type("roo")
    eventually(lambda: [label.strip('"') for label in window.texts(".suggest-widget .label-name")], ["room-pack"])
    window.keyboard.press("Enter")
    eventually(window.problems, [])
    assert '"type": "room-pack",' in window.text()


def test_colours_brackets_outline_and_formatting_work_as_in_json(open_window, mod):
    scene = setup(environment={"ambientColor": "#c0c0c0"})
    window = open_window(write_mod(mod, {"setup.json": pretty(scene).replace('"name": ', '"name"   :')}))
    window.open("setup.json")
    window.editor.locator(".colorpicker-color-decoration").wait_for()
    window.editor.locator(".bracket-highlighting-1").first.wait_for()

    def colour_of(token):
        return window.editor.locator(".view-line").get_by_text(token).first.evaluate("e => getComputedStyle(e).color")

    eventually(lambda: len({colour_of(token) for token in ("sceneId", '"Lanterns"', "2")}), 3)
    assert window.editor.locator(".colorpicker-color-decoration").count() == 1

    window.run("Format Document")
    eventually(window.text, pretty(scene))

    window.keyboard.press("Control+End")
    window.keyboard.type("[")
    eventually(window.text, pretty(scene) + "[]")

    window.run("Explorer: Focus on Outline View")
    eventually(lambda: window.texts(".outline-tree .label-name").count("sceneId"), 1)


def test_a_squiggle_at_column_200_000_is_visible(open_window, mod):
    objects = [piece(f"pawn-{number}") for number in range(3200)] + [piece("river", boardImageUrl="river.png")]
    write_mod(mod, {"setup.json": minified(setup(objects=objects)), "river.png": png()})
    assert (mod / "setup.json").read_text().index("river.png") > 200_000
    window = open_window(mod)
    eventually(window.problems, ["undeclared-asset"])
    window.open("setup.json")
    window.go_to(mod / "setup.json", "river.png")
    squiggle = window.editor.locator(".view-overlays .squiggly-error").first

    def is_on_screen():
        box, view = squiggle.bounding_box(), window.editor.bounding_box()
        return box and box["width"] > 0 and 0 <= box["x"] - view["x"] < view["width"]

    eventually(is_on_screen)
    assert "river.png" in window.text().replace("\n", "")


def rename_in_explorer(window, mod):
    window.page.locator(".explorer-folders-view .monaco-list-row", has_text="river.png").click()
    window.page.locator(".tab.active", has_text="river.png").wait_for()
    window.run("File: Reveal Active File in Explorer View")
    window.page.locator(".explorer-folders-view .monaco-list:focus").wait_for()
    window.keyboard.press("F2")
    window.page.locator(".explorer-folders-view input").fill("old-river.png")
    window.keyboard.press("Enter")
    window.press_button("OK")


def rename_on_path(window, mod):
    window.go_to(mod / "setup.json", "river.png")
    window.keyboard.press("F2")
    window.page.locator(".rename-box input:focus").fill("old-river.png")
    window.keyboard.press("Enter")


@pytest.mark.parametrize("rename", [rename_in_explorer, rename_on_path])
def test_renaming_an_asset_updates_the_manifest_exactly_once(open_window, mod, rename):
    def texts(name):
        scene = setup(objects=[piece(boardImageUrl=name)])
        return {MANIFEST: pretty(manifest(assets=[name])), "setup.json": pretty(scene)}

    window = open_window(write_mod(mod, texts("river.png") | {"river.png": png()}))
    window.open("setup.json")
    window.run("View: Keep Editor")
    rename(window, mod)
    # An editor applies the edits that it asked about before it moves the file, so a second one would be in by now.
    eventually(lambda: [path.name for path in mod.glob("*.png")], ["old-river.png"])
    expected = texts("old-river.png")
    eventually(lambda: window.save_all() or {path: (mod / path).read_text() for path in expected}, expected)
    eventually(window.problems, [])


def test_the_setup_is_expanded_and_compacted(open_window, mod):
    window = open_window(write_mod(mod, layout=minified))
    window.open("setup.json")
    window.run("DiceyTable: Expand JSON to One Value a Line")
    eventually(window.text, pretty(setup()))
    window.run("DiceyTable: Compact JSON to One Line")
    eventually(window.text, minified(setup()))
    window.run("DiceyTable: Compact JSON to One Line")
    assert "already on one line" in eventually(window.notifications)[0]


def test_a_new_mod_is_started_and_never_over_another(open_window, mod):
    window = open_window(write_files(mod, {"notes.txt": "No mod yet."}))

    def start_mod():
        window.run("DiceyTable: Start a New Mod")
        window.pick("table-pack")
        window.page.get_by_text("The mod's folder").first.wait_for()
        window.answer("oak table")
        window.keyboard.press("Enter")

    start_mod()
    eventually(lambda: '"type": "table-pack"' in window.text())
    assert run(mod / "oak table", "check", "--strict").returncode == 0
    window.open("oak table/setup.json")
    start_mod()
    assert "already exists, so nothing was written" in eventually(window.notifications)[0]


def test_the_server_comes_back_after_a_restart_and_a_crash(open_window, host, example, tmp_path):
    starts = tmp_path / "starts"
    write_program(host.program, f"echo $$ >> '{starts}'")
    window = open_window(example)
    eventually(window.problems, EXAMPLE_FINDINGS)
    window.open("scripts/main.js", "JavaScript")
    window.run("DiceyTable: Restart Server")
    eventually(lambda: len(starts.read_text().split()), 2)
    first, second = map(int, starts.read_text().split())
    eventually(lambda: not Path(f"/proc/{first}").exists())
    # Only new findings show that the second one is up; the panel may still hold the first one's.
    window.open("scripts/main.js", "JavaScript")
    window.keyboard.press("Control+A")
    window.keyboard.press("Delete")
    eventually(window.problems, ["engine-unchecked", "path-case", "undeclared-asset"])

    os.kill(second, signal.SIGKILL)
    eventually(lambda: len(starts.read_text().split()), 3)
    window.open("scripts/main.js", "JavaScript")
    window.keyboard.press("Control+Z")
    eventually(window.problems, EXAMPLE_FINDINGS)
    window.run("DiceyTable: Show Log")
    eventually(lambda: any("Running version" in line for line in window.texts(".output-view .view-line")))


def test_one_message_says_how_to_install_a_missing_server(open_window, host, example):
    if shutil.which("diceytable-ls", path="/usr/local/bin:/usr/bin:/bin"):
        pytest.skip("diceytable-ls is installed for all users, so it cannot go missing")
    host.program.unlink()
    window = open_window(example)
    # Without a server, the built-in support is better than none.
    window.open(MANIFEST, "JSON")
    [message] = eventually(window.notifications)
    assert "diceytable-ls was not found" in message
    assert "pipx install ." in message
    window.press_button("Open Setting")
    window.page.locator(f'.settings-editor [data-key="{PATH_SETTING}"]').wait_for()
    window.keyboard.press("Escape")

    write_program(host.program)
    window.run("DiceyTable: Restart Server")
    eventually(window.problems, EXAMPLE_FINDINGS)


def test_a_bad_path_setting_gives_one_message_and_a_good_one_applies_at_once(open_window, example):
    def choose(path):
        write_files(example, {".vscode/settings.json": {PATH_SETTING: path}})

    write_program(example / ".tools/broken", "exit 1")
    write_program(example / ".tools/working")
    choose(".tools/broken")
    window = open_window(example)
    window.open(MANIFEST, "JSON")
    [message] = eventually(window.notifications)
    assert message.endswith("broken did not start.")

    choose(".tools/absent")
    eventually(lambda: any('".tools/absent", which is not a program' in text for text in window.notifications()))
    choose("${workspaceFolder}/.tools/working")
    eventually(window.language, OUR_LANGUAGE)
    eventually(window.problems, EXAMPLE_FINDINGS)


def test_a_workspace_chooses_the_program_only_once_it_is_trusted(browser, example, tmp_path, tmp_path_factory):
    has_run = tmp_path / "has-run"
    program = write_program(example / ".tools/server", f"touch '{has_run}'")
    write_files(example, {".vscode/settings.json": {PATH_SETTING: str(program)}})
    with Host(tmp_path_factory.mktemp("code")).running(asks_for_trust=True) as host:
        write_program(host.program)
        window = Window(browser, host, example)
        eventually(window.problems, EXAMPLE_FINDINGS)
        assert not has_run.exists()

        window.run("Workspaces: Manage Workspace Trust")
        window.page.locator(".workspace-trust-editor .monaco-button", has_text="Trust").first.click()
        eventually(has_run.exists)
        window.close()
