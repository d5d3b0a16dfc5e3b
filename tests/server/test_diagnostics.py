"""Findings land on the right text, in the right file, and go when their cause does."""

import shutil
import subprocess

import pytest

from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, manifest, minified, piece, png, pretty, setup, write_files, write_mod
from tests.support.profiles import EDITORS

SETTINGS = ".diceytable-ls.toml"
BAD_TYPE = manifest(type="x")
WANTS_BOARD = manifest(assets=["assets/board.png"], coverImage="assets/board.png")


@pytest.mark.parametrize(("profile", "column"), [("vscode", 23), ("neovim", 25), ("emacs", 22)])
def test_columns_after_an_emoji(tmp_path, join, profile, column):
    write_mod(tmp_path)
    editor = join(profile)
    editor.open(MANIFEST, minified({"summary": "🎲", "type": "x"} | BAD_TYPE))
    (found,) = editor.diagnostics(MANIFEST)
    assert found["range"]["start"] == {"line": 0, "character": column}
    assert (found["source"], found["severity"]) == ("diceytable", 2)


@pytest.mark.parametrize("profile", EDITORS)
def test_only_cr_and_lf_break_lines(tmp_path, join, profile):
    write_mod(tmp_path, {MANIFEST: {"description": "a\u2028b\u2029c\x85d"} | manifest()})
    editor = join(profile)
    editor.open(MANIFEST)
    editor.replace(MANIFEST, "game-pack", "x")
    assert editor.findings(MANIFEST) == [("unknown-mod-type", '"x"')]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\xef\xbb\xbf" + minified(BAD_TYPE).encode(), ["encoding", "unknown-mod-type"]),
        (pretty(BAD_TYPE).encode("utf-16"), ["encoding", "unknown-mod-type"]),
        (pretty(BAD_TYPE).replace("\n", "\r\n").encode(), ["unknown-mod-type"]),
    ],
    ids=["bom", "utf-16", "crlf"],
)
def test_a_file_that_is_not_open_has_the_columns_that_the_editor_will_show(tmp_path, join, data, expected):
    write_mod(tmp_path, {MANIFEST: data})
    editor = join()
    editor.open("setup.json")
    found = editor.diagnostics(MANIFEST)
    editor.open(MANIFEST, data.decode("utf-16" if b"\0" in data else "utf-8-sig"))
    assert [one["code"] for one in found] == expected
    assert editor.covered(MANIFEST, found[-1]["range"]) == '"x"'
    assert editor.diagnostics(MANIFEST) == found


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("setup.json", "[" * 2000 + "]" * 2000, ["unreadable-file"]),
        ("setup.json", minified(setup(name=7)), ["wrong-type"]),
        (MANIFEST, minified(BAD_TYPE).replace("[]", '["a.png",]'), ["unknown-mod-type", "missing-file", "syntax"]),
        (MANIFEST, minified(manifest(entry={"setup": "setup.json", "script": "a\\b.js"})), ["invalid-path"]),
        (MANIFEST, minified(manifest(coverImage="Cover.png")), ["path-case"]),
        (MANIFEST, minified(manifest(coverImage="\ud800.png")), ["missing-file"]),
    ],
    ids=["deep", "mistyped", "trailing-comma", "backslash", "case", "surrogate"],
)
def test_one_cause_gives_one_finding(tmp_path, join, path, text, expected):
    write_mod(tmp_path, {"a/b.js": "", "cover.png": png(512, 512)})
    editor = join()
    editor.open(path, text)
    assert editor.all_findings() == {path: expected}


def test_a_doubled_key_links_to_its_twin_and_the_last_is_checked(tmp_path, join):
    write_mod(tmp_path)
    editor = join()
    editor.open(MANIFEST, '{"assets":["first.png"],' + minified(manifest(assets=["last.png"]))[1:])
    assert editor.findings(MANIFEST) == [("duplicate-key", '"assets"'), ("missing-file", '"last.png"')]
    doubled = editor.diagnostics(MANIFEST)[0]
    twin = doubled["relatedInformation"][0]["location"]["range"]
    assert twin != doubled["range"] and editor.covered(MANIFEST, twin) == '"assets"'


def test_a_script_gets_its_own_findings(tmp_path, join):
    keys = {"entry": {"setup": "setup.json", "script": "main.js"}, "capabilities": {"allowed": []}}
    write_mod(tmp_path, {MANIFEST: manifest(**keys), "main.js": ""})
    editor = join("neovim")
    editor.open("main.js", "/* 🎲 */ api.sendToHost(1)")
    ((code, text),) = editor.findings("main.js")
    assert code == "missing-capability" and text in ("api.sendToHost", "sendToHost")


def test_two_spellings_of_a_drive_are_one_mod(join):
    editor = join()
    head, scene = f"file:///C:/My%20Mod/{MANIFEST}", "file:///c%3A/My%20Mod/setup.json"
    editor.open(head, pretty(manifest()))
    editor.open(scene, pretty(setup(objects=[piece(boardImageUrl="a.png")])))
    assert editor.findings(scene) == [("undeclared-asset", '"a.png"')]
    editor.replace(head, "[]", '["a.png"]')
    assert (editor.codes(head), editor.codes(scene)) == (["missing-file"], [])
    assert editor.published.keys() == {head, scene}


def test_a_file_opened_under_another_spelling_shows_its_findings_once(tmp_path, join):
    write_mod(tmp_path, {MANIFEST: BAD_TYPE})
    editor = join()
    editor.open("setup.json")
    assert editor.codes(MANIFEST) == ["unknown-mod-type"]
    other = editor.uri(MANIFEST).replace(".mod.", "%2Emod.")
    editor.open(other, editor.text(MANIFEST))
    assert (editor.codes(MANIFEST), editor.codes(other)) == ([], ["unknown-mod-type"])


@pytest.mark.parametrize("is_seen", [True, False])
def test_closing_without_saving_takes_the_buffers_findings_along(tmp_path, join, is_seen):
    write_mod(tmp_path)
    editor = join()
    editor.open(MANIFEST, "{")
    assert not is_seen or editor.codes(MANIFEST) == ["syntax"]
    editor.close(MANIFEST)
    assert editor.all_findings() == {}


def test_a_reloaded_file_gets_its_findings_again(tmp_path, join):
    write_mod(tmp_path, {MANIFEST: BAD_TYPE})
    editor = join()
    editor.open(MANIFEST)
    editor.settle()
    editor.published.clear()
    item = {"uri": editor.uri(MANIFEST), "languageId": "json", "version": 1, "text": editor.text(MANIFEST)}
    editor.send(
        {"method": "textDocument/didClose", "params": editor.document(MANIFEST)},
        {"method": "textDocument/didOpen", "params": {"textDocument": item}},
    )
    assert editor.codes(MANIFEST) == ["unknown-mod-type"]


def test_findings_are_capped_and_the_worst_are_kept(tmp_path, join):
    pieces = [piece(f"p{n}", materialId=f"m{n}") for n in range(600)] + [piece(boardImageUrl="a.png")]
    write_mod(tmp_path, {"setup.json": setup(objects=pieces)}, minified)
    editor = join()
    editor.open("setup.json")
    found = editor.diagnostics("setup.json")
    assert (len(found), found[0]["code"]) == (500, "undeclared-asset")
    assert found[-1]["message"].startswith("102 more findings")


def test_one_event_for_a_deleted_folder_is_enough(tmp_path, join):
    models = ["assets/models/a.glb", "assets/models/deep/b.glb"]
    pieces = [piece(path, customModelAssetId=path) for path in models]
    files = {MANIFEST: manifest(assets=models), "setup.json": setup(objects=pieces)}
    write_mod(tmp_path, files | dict.fromkeys(models, b"glTF"))
    editor = join()
    editor.open("setup.json")
    assert editor.all_findings() == {}
    shutil.rmtree(tmp_path / "assets/models")
    editor.file_event("assets/models", 3)
    assert editor.all_findings() == {MANIFEST: ["missing-file"] * 2}


@pytest.mark.parametrize(
    "nudge",
    [
        lambda editor: editor.replace("setup.json", "Lanterns", "Lamps"),
        lambda editor: editor.save("setup.json"),
        lambda editor: editor.notify("workspace/didChangeWatchedFiles", {"changes": []}),
    ],
    ids=["edit", "save", "focus"],
)
def test_without_a_watcher_a_new_file_is_noticed_at_the_next_occasion(tmp_path, join, nudge):
    write_mod(tmp_path, {MANIFEST: WANTS_BOARD})
    editor = join("neovim")
    editor.open("setup.json")
    assert "missing-file" in editor.codes(MANIFEST)
    write_files(tmp_path, {"assets/board.png": png(512, 512)})
    nudge(editor)
    assert editor.codes(MANIFEST) == []


def test_two_mods_are_kept_apart_and_json_outside_them_gets_nothing(tmp_path, join):
    write_mod(tmp_path / "one", {MANIFEST: WANTS_BOARD, "assets/board.png": png(512, 512)})
    write_mod(tmp_path / "one2", {MANIFEST: manifest(assets=["assets/board.png"])})
    editor = join()
    editor.open("one/setup.json")
    editor.open("one2/setup.json")
    for stray in ("setup.json", "a.meta.json", "untitled://new"):
        at = editor.open(stray, '{"▮",,')
        assert editor.request("textDocument/completion", at) is None
        assert editor.request("textDocument/hover", at) is None
        assert editor.diagnostics(stray) == [] and editor.uri(stray) not in editor.published
    assert editor.all_findings() == {f"one2/{MANIFEST}": ["missing-file"]}


def test_a_manifest_appears_and_vanishes(tmp_path, join):
    write_files(tmp_path, {"setup.json": setup(name=7)})
    editor = join()
    editor.open("setup.json")
    assert editor.all_findings() == {}
    write_files(tmp_path, {MANIFEST: BAD_TYPE})
    editor.file_event(MANIFEST, 1)
    assert editor.all_findings() == {MANIFEST: ["unknown-mod-type"], "setup.json": ["wrong-type"]}
    (tmp_path / MANIFEST).unlink()
    editor.file_event(MANIFEST, 3)
    assert editor.all_findings() == {}


def test_a_file_passes_between_a_mod_and_the_one_inside_it(tmp_path, join):
    write_mod(tmp_path)
    write_mod(tmp_path / "inner", {MANIFEST: BAD_TYPE, "a.deck.json": "{"})
    editor = join()
    editor.open(MANIFEST)
    assert editor.all_findings() == {}
    editor.open("inner/a.deck.json")
    assert editor.all_findings() == {f"inner/{MANIFEST}": ["unknown-mod-type"], "inner/a.deck.json": ["syntax"]}
    (tmp_path / "inner" / MANIFEST).unlink()
    editor.file_event(f"inner/{MANIFEST}", 3)
    assert editor.all_findings() == {"inner/a.deck.json": ["syntax"]}


def test_settings_are_reloaded_and_a_mistake_shows_on_its_line(tmp_path, join):
    for name in ("one", "two"):
        write_mod(tmp_path / name, {MANIFEST: BAD_TYPE})
    editor = join()
    editor.open("one/setup.json")
    editor.open("two/setup.json")
    assert editor.diagnostics(f"one/{MANIFEST}")[0]["severity"] == 2
    write_files(tmp_path, {SETTINGS: '[rules]\nunknown-mod-type = "error"\n'})
    editor.file_event(SETTINGS, 1)
    assert editor.diagnostics(f"one/{MANIFEST}")[0]["severity"] == 1
    editor.open(SETTINGS)
    editor.replace(SETTINGS, "error", "off")
    assert editor.all_findings() == {}
    editor.replace(SETTINGS, "mod-type", "mod-typo")
    assert [text for _, text in editor.findings(SETTINGS)] == ["unknown-mod-typo"]
    # The other mod still reads the file.
    shutil.rmtree(tmp_path / "two")
    editor.file_event("two", 3)
    assert [text for _, text in editor.findings(SETTINGS)] == ["unknown-mod-typo"]
    editor.close(SETTINGS)
    assert editor.all_findings() == {f"one/{MANIFEST}": ["unknown-mod-type"]}


def test_check_workspace_reports_before_any_file_is_opened(tmp_path, start):
    for name in ("one", "two"):
        write_mod(tmp_path / name, {MANIFEST: BAD_TYPE})
    editor = start(root=tmp_path / "one", options={"checkWorkspace": True})
    assert editor.codes(MANIFEST) == ["unknown-mod-type"]
    # As when git switches branches.
    (tmp_path / "one" / MANIFEST).unlink()
    editor.file_event(MANIFEST, 3)
    assert editor.codes(MANIFEST) == []
    write_mod(tmp_path / "one", {MANIFEST: BAD_TYPE})
    editor.file_event(MANIFEST, 1)
    assert editor.codes(MANIFEST) == ["unknown-mod-type"]
    added = [{"uri": (tmp_path / "two").as_uri(), "name": "two"}]
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": added, "removed": []}})
    assert editor.codes((tmp_path / "two" / MANIFEST).as_uri()) == ["unknown-mod-type"]
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": added}})
    assert editor.codes((tmp_path / "two" / MANIFEST).as_uri()) == []


def test_a_client_can_ask_which_files_are_ours(tmp_path, join):
    ours = {MANIFEST: manifest(entry={"setup": "a.json"}, assets=["b.json"]), "a.json": {}, "b.json": {}}
    write_files(tmp_path / "mod", ours | {"package.json": {}, "setup.json": {}, "a.deck.json": {}})
    write_files(tmp_path, {"setup.json": {}})
    editor = join()
    paths = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.json")]
    served = {path for path in paths if editor.request("diceytable/serves", {"uri": editor.uri(path)})}
    assert served == {f"mod/{path}" for path in (*ours, "a.deck.json")}


@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_tracking_an_ignored_file_clears_its_finding(tmp_path, join, is_elsewhere):
    root = write_mod(tmp_path / "mod", {MANIFEST: manifest(coverImage="a.png"), "a.png": "", ".gitignore": "*.png"})
    subprocess.run(["git", "init", "-q", *["--separate-git-dir=../git"] * is_elsewhere], cwd=root, check=True)
    editor = join()
    editor.open(f"mod/{MANIFEST}")
    assert editor.codes(f"mod/{MANIFEST}") == ["unpublishable-file"]
    subprocess.run(["git", "add", "-f", "a.png"], cwd=root, check=True)
    editor.save(f"mod/{MANIFEST}")
    assert editor.codes(f"mod/{MANIFEST}") == []


def test_a_repository_that_appears_above_the_mod_is_noticed(tmp_path, join):
    files = {MANIFEST: manifest(coverImage="a.png"), "a.png": png(512, 512), ".gitignore": "*.png"}
    write_mod(tmp_path / "mod", files)
    editor = join()
    editor.open(f"mod/{MANIFEST}")
    assert editor.codes(f"mod/{MANIFEST}") == ["unpublishable-file"]
    git(tmp_path, "init", "-q")
    git(tmp_path, "add", "-f", ".")
    editor.save(f"mod/{MANIFEST}")
    assert editor.codes(f"mod/{MANIFEST}") == ["nested-mod"]


def test_a_deleted_file_is_missing_though_its_tab_stays_open(tmp_path, join):
    write_mod(tmp_path)
    editor = join()
    editor.open("setup.json")
    (tmp_path / "setup.json").unlink()
    editor.file_event("setup.json", 3)
    assert editor.all_findings() == {MANIFEST: ["missing-file"]}
    editor.save("setup.json")
    assert editor.all_findings() == {}


def test_an_open_file_that_git_spells_otherwise_gets_its_findings(tmp_path, join):
    commit_all(write_mod(tmp_path), ignorecase=True)
    (tmp_path / "setup.json").rename(tmp_path / "Setup.json")
    editor = join()
    editor.open("Setup.json", pretty(setup(name=7)))
    assert editor.all_findings() == {MANIFEST: ["path-case"], "Setup.json": ["wrong-type"]}


def test_check_workspace_finds_mods_in_subfolders(tmp_path, start):
    for folder in ("games/one", "dist/copy"):
        write_mod(tmp_path / folder, {MANIFEST: BAD_TYPE})
    write_files(tmp_path, {".gitignore": "dist/"})
    editor = start(options={"checkWorkspace": True})
    assert editor.all_findings() == {f"games/one/{MANIFEST}": ["unknown-mod-type"]}
    write_mod(tmp_path / "two", {MANIFEST: BAD_TYPE})
    editor.file_event("two", 1)
    assert editor.codes(f"two/{MANIFEST}") == ["unknown-mod-type"]
    write_files(tmp_path, {".gitignore": "dist/\ngames/"})
    editor.file_event(".gitignore")
    assert editor.all_findings() == {f"two/{MANIFEST}": ["unknown-mod-type"]}


def test_staging_shows_at_once_in_a_mod_below_the_repositorys_top(tmp_path, join):
    commit_all(write_mod(tmp_path / "mod", {MANIFEST: manifest(coverImage="a.png")}).parent)
    write_files(tmp_path, {"mod/a.png": png(512, 512)})
    editor = join()
    editor.open(f"mod/{MANIFEST}")
    assert editor.codes(f"mod/{MANIFEST}") == ["nested-mod", "untracked-file"]
    git(tmp_path, "add", "-A")
    editor.file_event(".git/index")
    assert editor.codes(f"mod/{MANIFEST}") == ["nested-mod"]
    git(tmp_path, "rm", "-q", f"mod/{MANIFEST}")
    editor.file_event(f"mod/{MANIFEST}", 3)
    assert editor.codes(f"mod/{MANIFEST}") == ["missing-file"]
