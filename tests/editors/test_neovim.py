"""The shipped Neovim client, in a real Neovim with the real server."""

import json
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.editors.neovim import ADD_CLIENT, CLIENT, ENABLE, Neovim, eventually
from tests.support.git import commit_all
from tests.support.models import glb
from tests.support.mods import (
    CURSOR,
    MANIFEST,
    manifest,
    minified,
    piece,
    png,
    setup,
    snapshot,
    write_files,
    write_mod,
)
from tests.support.programs import REPOSITORY, require

RIVER = "textures/river.png"
# The menu of code actions would block a Neovim that has no screen.
PICK_FIRST = "vim.ui.select = function(items, _, choose) choose(items[1], 1) end\n"
# Neovim tells of an edit's text before it moves the files. With this, the server has time to look in between.
SLOW_DISK = "local rename = os.rename; os.rename = function(...) vim.uv.sleep(300); return rename(...) end"


@pytest.fixture
def home():
    # A socket's path may be about 100 bytes long, and pytest's folders can be longer.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@pytest.fixture
def launch(home, tmp_path):
    program = require("nvim")
    with ExitStack() as running:

        def launch_neovim(init=ADD_CLIENT + ENABLE + PICK_FIRST):
            neovim = Neovim(program, home, tmp_path, init)
            running.callback(neovim.stop)
            return neovim

        yield launch_neovim


@pytest.fixture
def neovim(launch):
    return launch()


def board(image):
    return setup(objects=[piece("river", boardImageUrl=image) | {"kind": "board"}])


def test_typing_gives_a_finding_at_the_right_columns_after_an_emoji(neovim, tmp_path):
    write_mod(tmp_path, {MANIFEST: manifest(name="🏮 Lantèrns 🏮")}, minified)
    neovim.open(MANIFEST, at=">=0.1")
    assert neovim.findings() == []
    neovim.type('ci"^0.1<Esc>')
    eventually(neovim.findings, lambda found: found == [("engine-unchecked", '"^0.1"')])


def test_completion_inside_a_string_leaves_valid_json(neovim, tmp_path, layout):
    write_mod(tmp_path, {MANIFEST: manifest(assets=[RIVER]), "setup.json": board("tex"), RIVER: png()}, layout)
    neovim.command("set completeopt=menuone,noinsert")
    neovim.open("setup.json", at='tex"')
    neovim.type('f"i<C-x><C-o>')
    assert eventually(neovim.suggestions) == [RIVER]
    neovim.type("<C-y><Esc>")
    eventually(neovim.text, lambda text: text == layout(board(RIVER)))


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        ('"type":"game▮-pick"', "<C-y>", '"type":"game-pack"'),
        ('"type":"▮"', "ro<C-y>", '"type":"room-pack"'),
        ('"type":"ro▮"', "<C-e>x", '"type":"rox"'),
        ('"type":"ro▮"', "x", '"type":"rox"'),
        ('"type":"ro▮"', " ", '"type":"ro "'),
        ('"summ▮"', "<C-y>Hi", '"summary":"Hi"'),
    ],
    ids=["mid-string", "narrowed", "cancelled", "typed-past", "dismissed", "key-snippet"],
)
def test_the_completion_menu_touches_only_the_string(neovim, tmp_path, before, keys, after):
    around = '{"name":"🏮",%s,"id":"lanterns"}'
    write_mod(tmp_path, {MANIFEST: around % before})
    neovim.open(MANIFEST, at=CURSOR)
    neovim.command("set completeopt=menuone,noinsert")
    neovim.lua("vim.lsp.completion.enable(true, vim.lsp.get_clients()[1].id, 0)")
    neovim.type("s<C-x><C-o>")
    eventually(neovim.suggestions)
    neovim.type(keys + "<Esc>")
    eventually(neovim.text, lambda text: text == around % after)


def test_accepting_a_key_opens_its_values(neovim, tmp_path):
    write_mod(tmp_path, {MANIFEST: f'{{"id":"lanterns","typ{CURSOR}"}}'})
    neovim.open(MANIFEST, at=CURSOR)
    neovim.command("set completeopt=menuone,noinsert")
    neovim.lua("vim.lsp.completion.enable(true, vim.lsp.get_clients()[1].id, 0)")
    neovim.type("s<C-x><C-o>")
    eventually(neovim.suggestions)
    neovim.type("<C-y>")
    eventually(neovim.suggestions, lambda labels: "room-pack" in labels)
    neovim.type("ro<C-y><Esc>")
    eventually(neovim.text, lambda text: text == '{"id":"lanterns","type":"room-pack"}')


def test_hover_explains_a_key(neovim, tmp_path):
    write_mod(tmp_path)
    neovim.open(MANIFEST, at='engine"')
    neovim.type("K")
    assert "Lower bound" in eventually(neovim.popup_text)


def test_a_quick_fix_in_the_setup_edits_the_manifest(neovim, tmp_path):
    write_mod(tmp_path, {"setup.json": board(RIVER), RIVER: png()})
    neovim.open("setup.json", at=RIVER)
    assert neovim.findings() == [("undeclared-asset", f'"{RIVER}"')]
    neovim.type("gra")
    eventually(neovim.codes, lambda codes: not codes)
    neovim.command("wall")
    assert json.loads((tmp_path / MANIFEST).read_bytes())["assets"] == [RIVER]


def test_renaming_a_path_moves_the_model_and_its_sidecar(neovim, tmp_path):
    files = {"models/pawn.glb": b"glTF", "models/pawn.meta.json": {}}
    write_mod(tmp_path, {MANIFEST: manifest(assets=list(files)), **files})
    neovim.open(MANIFEST, at="pawn.glb")
    neovim.lua(SLOW_DISK)
    neovim.lua("vim.lsp.buf.rename('pieces/king.glb')")
    moved = ["pieces/king.glb", "pieces/king.meta.json"]
    eventually(neovim.text, lambda text: json.loads(text)["assets"] == moved)
    assert [(tmp_path / path).exists() for path in [*files, *moved]] == [False, False, True, True]
    eventually(neovim.codes, lambda codes: "missing-file" not in codes)


def test_a_quick_fix_that_only_renames_a_file_clears_its_finding(neovim, tmp_path):
    files = {"models/pawn.glb": glb(), "models/pawn.meta.json": {}}
    scene = setup(objects=[piece("pawn", customModelAssetId="models/pawn.glb")])
    commit_all(write_mod(tmp_path, {MANIFEST: manifest(assets=list(files)), "setup.json": scene, **files}))
    (tmp_path / "models/pawn.meta.json").rename(tmp_path / "models/king.meta.json")
    neovim.open(MANIFEST, at="pawn.meta.json")
    assert "missing-file" in neovim.codes()
    neovim.type("gra")
    eventually((tmp_path / "models/pawn.meta.json").exists)
    eventually(neovim.codes, lambda codes: not codes)


def test_the_disk_is_rechecked_on_focus(neovim, tmp_path):
    write_mod(tmp_path, {MANIFEST: manifest(assets=[RIVER]), "setup.json": board(RIVER)})
    neovim.open(MANIFEST)
    assert neovim.codes() == ["missing-file"]
    write_files(tmp_path, {RIVER: png()})
    neovim.command("doautocmd FocusGained")
    eventually(neovim.codes, lambda codes: not codes)


def test_it_attaches_by_file_type_inside_a_mod_and_only_the_mods_files_get_findings(neovim, tmp_path):
    entry = {"setup": "scenes/table.json", "script": "scripts/game.js"}
    ours = [*entry.values(), "a/pawn.meta.json", ".diceytable-ls.toml"]
    unrelated = ["package.json", ".vscode/settings.json", "tools/game.js", "ruff.toml"]
    left_alone = ["setup.json", "scripts/main.js", "mod/README.md"]
    write_files(tmp_path, dict.fromkeys([*left_alone, *(f"mod/{path}" for path in ours + unrelated)], "{ ]"))
    write_files(tmp_path, {f"mod/{MANIFEST}": manifest(entry=entry)})
    assert [path for path in left_alone if neovim.visit(path)] == []
    for path in ours + unrelated:
        neovim.open(f"mod/{path}")
        assert bool(neovim.findings()) == (path in ours), path
    assert neovim.lua("return #vim.lsp.get_clients({ _uninitialized = true })") == 1


def test_the_entry_script_gets_its_findings(neovim, tmp_path):
    keys = {"entry": {"setup": "setup.json", "script": "game.js"}, "capabilities": {"version": "1", "allowed": []}}
    write_mod(tmp_path, {MANIFEST: manifest(**keys), "game.js": "exports.setup = (api) => api.log('hi');"})
    neovim.open("game.js")
    assert [code for code, _ in neovim.findings()] == ["missing-capability"]


def test_saving_a_new_manifest_attaches_the_files_that_are_open(neovim, tmp_path):
    write_files(tmp_path, {"table.json": setup()})
    assert not neovim.visit("table.json")
    neovim.open(MANIFEST)
    neovim.lua(f"vim.fn.setline(1, [==[{minified(manifest(entry={'setup': 'table.json'}))}]==])")
    neovim.command("write | buffer table.json")
    assert neovim.is_attached()


def test_it_installs_as_a_package(launch, home, tmp_path):
    packages = home / "data/nvim/site/pack/local/start"
    packages.mkdir(parents=True)
    (packages / "diceytable").symlink_to(CLIENT)
    write_mod(tmp_path)
    assert launch(ENABLE).visit(MANIFEST)


@pytest.fixture
def repository(tmp_path_factory):
    """A git repository with this checkout's client in it, at the same places."""
    folder = tmp_path_factory.mktemp("plugin") / "diceytable-ls"
    for part in ("plugin", "editors/neovim"):
        shutil.copytree(REPOSITORY / part, folder / part)
    return commit_all(folder)


@pytest.mark.parametrize(
    "recipe",
    [
        "vim.pack.add({ 'URL' }, { confirm = false })",
        "vim.pack.add({ 'URL' }, { confirm = false })\n" + ADD_CLIENT + ENABLE,
        # What lazy.nvim does: it turns off Neovim's own loading of plugins, resets the path, and sources plugin/.
        "vim.o.loadplugins = false; vim.opt.runtimepath = { 'FOLDER', vim.env.VIMRUNTIME }\n"
        "vim.cmd.source('FOLDER/plugin/diceytable.lua')",
    ],
    ids=["vim.pack", "beside the older recipe", "as lazy.nvim loads it"],
)
def test_the_repository_is_a_plugin(launch, repository, tmp_path, recipe):
    write_mod(tmp_path, {MANIFEST: manifest(type="x")})
    neovim = launch(recipe.replace("URL", repository.as_uri()).replace("FOLDER", str(repository)))
    neovim.open(MANIFEST)
    assert neovim.findings() == [("unknown-mod-type", '"x"')]
    assert neovim.lua("return #vim.lsp.get_clients()") == 1
    assert "OK diceytable-ls " in neovim.health()


def test_the_plugin_says_inside_a_mod_that_the_server_is_not_installed(launch, tmp_path):
    write_files(write_mod(tmp_path / "mod").parent, {"stray.json": {}})
    add_plugin = f"vim.opt.runtimepath:append([[{REPOSITORY}]])\n"
    neovim = launch(add_plugin + "vim.lsp.config('diceytable_ls', { cmd = { 'not-installed' } })")
    for path, count in (("stray.json", 0), (f"mod/{MANIFEST}", 1), ("mod/setup.json", 1)):
        neovim.visit(path)
        assert neovim.lua("return vim.fn.execute('messages')").count("See :checkhealth diceytable") == count


def test_checkhealth_names_the_server_and_accounts_for_each_file(neovim, tmp_path):
    write_mod(tmp_path / "mod", {"notes.txt": ""})
    write_files(tmp_path, {"stray.json": {}})
    neovim.visit("stray.json")
    neovim.visit("mod/notes.txt")
    neovim.open("mod/setup.json")
    report = neovim.health()
    assert "OK diceytable-ls " in report
    assert "mod/setup.json: attached" in report
    assert "mod/notes.txt: left alone, its filetype" in report
    assert "stray.json: left alone, no diceytable.mod.json" in report
    assert [word for word in ("ERROR", "WARNING", "health://") if word in report] == []


@pytest.mark.parametrize(
    ("init", "advice"),
    [
        ("", "vim.lsp.enable('diceytable_ls')"),
        (ENABLE + "vim.lsp.config('diceytable_ls', { cmd = { 'not-installed' } })", "pipx install ."),
        (ENABLE + "vim.lsp.config('diceytable_ls', { cmd = { 'false' } })", "does not run"),
    ],
    ids=["not-enabled", "no-server", "broken-server"],
)
def test_checkhealth_says_what_to_mend(launch, init, advice):
    report = launch(ADD_CLIENT + init).health()
    assert "ERROR" in report and advice in report


def test_the_entry_script_gets_completion_and_signature_help(neovim, tmp_path):
    entry = {"setup": "setup.json", "script": "game.js"}
    write_mod(tmp_path, {MANIFEST: manifest(entry=entry), "game.js": "exports.setup = (table) => {\n};"})
    neovim.command("set completeopt=menuone,noinsert")
    neovim.open("game.js")
    neovim.type("o/* 🎲 */ table.callP<C-x><C-o>")
    assert eventually(neovim.suggestions) == ["callPlugin"]
    neovim.type("<C-y>(<C-s>")
    assert "pluginId" in eventually(neovim.popup_text)
    assert "/* 🎲 */ table.callPlugin(\n" in neovim.text()


def test_open_script_shows_a_stored_script_that_cannot_be_changed(neovim, tmp_path):
    scripts = [{"id": "a", "name": "deal.ts", "source": "deal();"}, {"id": "b", "source": 'let n: 1;\r\nsay("🎲");'}]
    write_mod(tmp_path, {"setup.json": setup(scripts=scripts)}, minified)
    before = snapshot(tmp_path)
    for path, at, text in (("setup.json", "say(", 'let n: 1;\nsay("🎲");'), (MANIFEST, None, "deal();")) * 2:
        neovim.open(path, at=at)
        neovim.command("DiceyTableOpenScript")
        eventually(neovim.text, text.__eq__)
        assert neovim.lua("return { vim.bo.filetype, vim.bo.modifiable }") == ["typescript", False]
        assert neovim.lua("return pcall(vim.cmd, 'write!')") is False
        neovim.command("close")
    assert snapshot(tmp_path) == before


def test_open_script_says_that_a_script_is_empty(neovim, tmp_path):
    write_mod(tmp_path, {"setup.json": setup(scripts=[{"id": "a", "name": "Deal", "source": ""}])})
    neovim.open("setup.json")
    neovim.command("DiceyTableOpenScript")
    eventually(lambda: "The script 'Deal' is empty" in neovim.lua("return vim.fn.execute('messages')"))
    assert neovim.lua("return #vim.api.nvim_list_wins()") == 1
