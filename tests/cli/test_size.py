import json
from argparse import Namespace

import pytest

from diceytable_ls.cli import size as size_command
from diceytable_ls.cli.terminal import UsageError
from diceytable_ls.game.download import size_in_words, sizes_in_words
from tests.support.findings import in_memory
from tests.support.mods import MANIFEST, manifest, piece, run, setup, write_mod

ASSETS = {"models/pawn.glb": 2_100_500, "originals/raw/pawn.glb": 15_200_000, "sky.hdr": 1500}


@pytest.fixture
def mod(tmp_path):
    keys = {
        "entry": {"setup": "setup.json", "script": "main.js"},
        "assets": [*ASSETS, "sky.hdr", "setup.json", "gone.png"],
        "excludedAssets": ["excluded.png"],
        "coverImage": "media/cover.png",
    }
    files = {path: bytes(size) for path, size in ASSETS.items()} | {
        MANIFEST: json.dumps(manifest(**keys)).ljust(600),
        "setup.json": json.dumps(setup(objects=[piece(customModelAssetId="models/pawn.glb")])).ljust(300),
        "main.js": 'api.log("sky.hdr");',
        **dict.fromkeys(["excluded.png", "media/cover.png", "README.md"], bytes(9000)),
    }
    return write_mod(tmp_path / "game", files)


def test_it_counts_the_manifest_the_entry_files_and_each_asset_once(mod):
    result = run(mod, "size", "--format", "json")
    files = [
        {"path": "originals/raw/pawn.glb", "bytes": 15_200_000, "unused": True},
        {"path": "models/pawn.glb", "bytes": 2_100_500, "unused": False},
        {"path": "sky.hdr", "bytes": 1500, "unused": False},
        {"path": MANIFEST, "bytes": 600, "unused": False},
        {"path": "setup.json", "bytes": 300, "unused": False},
        {"path": "main.js", "bytes": 19, "unused": False},
    ]
    assert json.loads(result.stdout) == {"version": 1, "mods": [{"path": ".", "bytes": 17_302_919, "files": files}]}
    assert result.returncode == 0


def test_from_one_of_its_folders_the_mod_needs_no_name(mod):
    assert run(mod / "originals/raw", "size").stdout.startswith("Each player downloads 17.3 MB")


def test_the_text_gives_the_total_the_folders_the_largest_and_the_unused(mod):
    assert run(mod.parent, "size").stdout.splitlines() == [
        'Each player of "game" downloads 17.3 MB in 6 files.',
        "Not counted: 1 declared file that cannot be found.",
        "",
        "By folder",
        "    15.2 MB  originals/",
        "     2.1 MB  models/",
        "     2.4 KB  (top level)",
        "",
        "Largest files",
        "    15.2 MB  originals/raw/pawn.glb",
        "     2.1 MB  models/pawn.glb",
        "     1.5 KB  sky.hdr",
        f"  600 bytes  {MANIFEST}",
        "  300 bytes  setup.json",
        "   19 bytes  main.js",
        "",
        "Declared, and not used in the game: 15.2 MB",
        "    15.2 MB  originals/raw/pawn.glb",
    ]


def test_each_mod_is_listed_once_and_a_long_table_is_folded(tmp_path):
    pictures = {f"{index}.png": bytes(1000) for index in range(12)}
    write_mod(tmp_path / "a", pictures | {MANIFEST: manifest(assets=list(pictures))})
    write_mod(tmp_path / "b")
    mods = json.loads(run(tmp_path, "size", "--format", "json", ".", "b/setup.json").stdout)["mods"]
    assert [(mod["path"], len(mod["files"])) for mod in mods] == [("a", 14), ("b", 2)]
    assert run(tmp_path, "size", "a").stdout.endswith("     2.0 KB  … and 2 more files\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"assets": [', f'"{MANIFEST}" is not valid JSON. Line 1'),
        (manifest(assets="sky.hdr"), f'"{MANIFEST}" has no list of assets'),
        (None, "no mod found"),
    ],
)
def test_it_gives_no_figure_that_it_cannot_know(tmp_path, content, message):
    result = run(write_mod(tmp_path, {MANIFEST: content}), "size")
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_sizes_in_words():
    assert [size_in_words(size) for size in (1, 999, 1000, 999_949, 999_950, 2 * 10**12)] == [
        *("1 byte", "999 bytes", "1.0 KB", "999.9 KB", "1.0 MB", "2,000.0 GB")
    ]
    assert sizes_in_words(3_512_004, 5_100_000) == "3.5 to 5.1 MB"
    assert sizes_in_words(900_000, 5_100_000) == "900.0 KB to 5.1 MB"


def test_a_folder_past_the_limit_of_files_gets_no_total(monkeypatch):
    monkeypatch.setattr("diceytable_ls.mod.walk.MAX_FILES", 3)
    files = {MANIFEST: json.dumps(manifest(assets=["a/b/c/d.png"])).encode(), "a/b/c/d.png": b"x"}
    with pytest.raises(UsageError, match="more than 120,000 files and folders"):
        size_command.run(Namespace(paths=["/mod"], format="text"), in_memory(files))
