"""Any set of moves in one request: chains, swaps, folders, and sidecars among them."""

import json
import random
from itertools import product

import pytest

from tests.renaming.test_moving import announce
from tests.support.mods import MANIFEST, manifest, piece, setup, snapshot, write_mod

FOLDERS = ["red", "blue", "green"]
STEMS = [f"{folder}/{name}" for folder, name in product(FOLDERS, "abc")]


def write_models(root, stems, with_sidecars):
    """Each model and each sidecar holds the stem that it started with."""
    files = {f"{stem}.glb": f"glTF{stem}" for stem in stems}
    files |= {f"{stem}.meta.json": {"of": stem} for stem in with_sidecars}
    scene = setup(objects=[piece(stem, customModelAssetId=f"{stem}.glb") for stem in stems])
    write_mod(root, files | {MANIFEST: manifest(assets=sorted(files)), "setup.json": scene})


def random_moves(root, stems, chance):
    folders = dict(zip(FOLDERS[:2], chance.sample(FOLDERS, 2), strict=True))
    places = {stem: folders[stem.partition("/")[0]] + stem[-2:] for stem in stems}
    movers = chance.sample(stems, chance.randint(1, 4))
    free = [stem for stem in STEMS if stem not in {places[other] for other in stems if other not in movers}]
    moves = {old: new for old, new in folders.items() if old != new}
    for old, new in zip(movers, chance.sample(free, len(movers)), strict=True):
        if new != places[old]:
            moves[f"{old}.glb"] = f"{new}.glb"
            # No explorer moves a file onto one that it leaves in place.
            if (root / f"{old}.meta.json").exists() and new not in places.values() and chance.random() < 0.5:
                moves[f"{old}.meta.json"] = f"{new}.meta.json"
    return moves


def move_at_once(root, moves):
    parked = {old: root / f"parked-{number}" for number, old in enumerate(moves)}
    for old in sorted(moves, key=len, reverse=True):
        (root / old).rename(parked[old])
    for old in sorted(moves, key=len):
        assert not (root / moves[old]).exists()
        (root / moves[old]).parent.mkdir(exist_ok=True)
        parked[old].rename(root / moves[old])


def move_in_explorer(editor, moves, *, asks_first):
    if asks_first:
        editor.apply(announce(editor, moves) or {})
    move_at_once(editor.root, moves)
    if not asks_first:
        editor.apply(announce(editor, moves) or {})
    files = [{"oldUri": editor.uri(old), "newUri": editor.uri(new)} for old, new in moves.items()]
    editor.notify("workspace/didRenameFiles", {"files": files})
    assert editor.popups() == [], moves
    for message in list(editor.received):
        if message["method"] == "workspace/applyEdit":
            editor.apply(message["params"]["edit"])


@pytest.mark.parametrize("seed", range(60))
def test_no_path_dangles_and_no_sidecar_lands_on_another_model(tmp_path, join, seed):
    chance = random.Random(seed)
    stems = sorted(chance.sample([stem for stem in STEMS if not stem.startswith("green")], 5))
    write_models(tmp_path, stems, chance.sample(stems, 4))
    moves = random_moves(tmp_path, stems, chance)
    move_in_explorer(join(), moves, asks_first=chance.random() < 0.5)
    assert_all_has_followed(tmp_path, moves, sidecar_count=4)


@pytest.mark.parametrize("with_sidecars", [["red/a"], ["red/a", "blue/b"]])
@pytest.mark.parametrize("endings", [[".glb"], [".glb", ".meta.json"]])
def test_a_swap_of_two_models_may_be_announced_afterwards(tmp_path, join, with_sidecars, endings):
    write_models(tmp_path, ["red/a", "blue/b"], with_sidecars)
    swap = {"red/a": "blue/b", "blue/b": "red/a"}
    moves = {old + end: new + end for old, new in swap.items() for end in endings if (tmp_path / (old + end)).exists()}
    move_in_explorer(join(), moves, asks_first=False)
    assert_all_has_followed(tmp_path, moves, len(with_sidecars))


def assert_all_has_followed(root, moves, sidecar_count):
    files = snapshot(root)
    assert json.loads(files.pop(MANIFEST))["assets"] == sorted(files.keys() - {"setup.json"}), moves
    for item in json.loads(files["setup.json"])["objects"]:
        assert files[item["metadata"]["customModelAssetId"]].decode() == "glTF" + item["id"], moves
    sidecars = [path for path in files if path.endswith(".meta.json")]
    assert len(sidecars) == sidecar_count
    for path in sidecars:
        assert files[path.replace(".meta.json", ".glb")].decode() == "glTF" + json.loads(files[path])["of"], moves
