"""A clean mod of our own in the shape that the platform writes, and an author who takes every preferred fix."""

import json

from diceytable_ls.edit.offers import offers
from diceytable_ls.edit.plan import Planner
from diceytable_ls.files.system import Host
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import check
from diceytable_ls.mod.mod import Mod
from tests.support.memory import Memory
from tests.support.models import glb
from tests.support.mods import MANIFEST, manifest, minified, png, pretty, setup

SETUP, SCRIPT, DECK = "setup.json", "scripts/main.js", "assets/decks/tides.deck.json"
SHEET, BACK = "assets/textures/decks/tides/faces.png", "assets/textures/decks/tides/reverse.png"
# Each with its material. Some names are close, as they are in real mods.
MODELS = {
    "chip-10": "mat-wood",
    "chip-100": "mat-wool",
    "marble-black": "mat-black-glass",
    "marble-orange": "mat-orange-glass",
    "rook-a": "mat-wood",
    "rook-b": "mat-wool",
    "lighthouse": "mat-stone",
}
_MOST_FIXES = 30


def harbour():
    """The mod's files, as bytes by their paths."""
    materials = sorted(set(MODELS.values()))
    textures = [f"textures/{material.removeprefix('mat-')}.png" for material in materials]
    pictures = [*textures, "textures/board.png", "textures/board-night.png", BACK]
    files = {path: png() + path.encode() for path in pictures} | {SHEET: png(150, 140), DECK: pretty(_deck_file())}
    for number, (name, material) in enumerate(MODELS.items()):
        files[f"models/{name}.glb"] = glb(materials=["Body", "Rim"], geometry_bytes=4 * number)
        files[f"models/{name}.meta.json"] = pretty({"spawnHeight": number + 0.5, "materialSlots": {"Body": material}})
    assets = sorted(files)

    for path in ("models/chip-10.glb", "models/lighthouse.glb", "textures/wood.png"):
        files[f"{path}.link.json"] = pretty({"version": 1, "bytes": [{"path": path}]})
    for name in ("marble-black", "lighthouse"):
        files[f"originals/{name}.glb"] = files[f"models/{name}.glb"]
    files["originals/reverse.jpg"] = files[BACK]
    files |= {f"thumbnails/{path}.webp": png() for path in files if not path.endswith(".json")}
    head = manifest(
        id="harbour",
        name="Harbour Lights",
        entry={"setup": SETUP, "script": SCRIPT},
        assets=assets,
        capabilities={"version": "1", "allowed": ["log", "read-decks"]},
        license="MIT",
        tags=["boats", "cards"],
        players={"min": 2, "max": 4},
        summary="Ships, tides: and one lamp",
        coverImage="media/cover.png",
        rules=[{"id": "rules", "title": "How to play", "path": "rules/how-to-play.md"}],
        credits=[{"id": "own", "origin": "own-work", "paths": ["models/lighthouse.glb", "textures/board.png"]}],
    )
    files |= {
        MANIFEST: pretty(head),
        SETUP: minified(_scene(dict(zip(materials, textures, strict=True)))),
        SCRIPT: 'exports.setup = async function (api) {\n  api.log("Ready");\n  await api.listDecks();\n};\n',
        "media/cover.png": png(512, 512),
        "rules/how-to-play.md": "# How to play",
    }
    return {path: data if isinstance(data, bytes) else data.encode() for path, data in files.items()}


def _deck_file():
    names = ["ebb", "flood", "storm", "calm", "mist"]
    return {
        "schemaVersion": 1,
        "id": "tides",
        "name": "Tides",
        "face": {"texturePath": SHEET, "columns": 3, "rows": 2, "cardCount": 5, "cardWidthPx": 50, "cardHeightPx": 70},
        "back": {"kind": "single", "texturePath": BACK},
        "cards": [{"cardId": one, "label": one.title(), "faceIndex": at, "count": 1} for at, one in enumerate(names)],
    }


def _scene(texture_by_material):
    def piece(name, kind, **metadata):
        place = {"position": {"x": len(name) / 4, "y": 0.5, "z": -1.25}, "scale": {"x": 1, "y": 1, "z": 1}}
        head = {"id": name, "kind": kind, "label": name.title(), "color": "#8b5e34", "locked": False}
        return head | place | {"physics": {"mass": 0.5}, "metadata": metadata}

    pieces = [
        piece(name, "custom", customModelAssetId=f"models/{name}.glb") | {"materialSlots": {"Rim": material}}
        for name, material in MODELS.items()
    ]
    copy = {"definitionId": "tides"} | {key: _deck_file()[key] for key in ("face", "back", "cards")}
    stack = [{"cardId": card["cardId"], "faceDown": True} for card in reversed(copy["cards"])]
    pieces += [
        piece("spare-chip", "custom", customModelAssetId="models/chip-10.glb") | {"parentId": "lighthouse"},
        piece("harbour", "board", boardImageUrl="textures/board.png"),
        piece("harbour-by-night", "board", boardImageUrl="textures/board-night.png"),
        piece("pile", "deck", customDeck=copy, cards=stack) | {"stackCount": len(stack)},
    ]
    return setup(
        environment={"tableSurfaceColor": "#204060", "tableSurfaceTextureAssetId": "textures/wood.png"},
        materials=[
            {"id": material, "name": material[4:].title(), "props": {"diffuseMap": texture, "gloss": 0.25}}
            for material, texture in texture_by_material.items()
        ],
        objects=pieces,
        hierarchyFolders=[{"id": "rooks", "name": "Rooks", "members": ["rook-a", "rook-b", "lighthouse"]}],
    )


def values_of(files):
    """The files, with each JSON text as its value. The order of a list of paths says nothing."""
    values = dict(files)
    for path in files:
        try:
            values[path] = (
                json.loads(files[path], object_hook=_with_sorted_paths) if path.endswith(".json") else files[path]
            )
        except ValueError:
            continue
    return values


def _with_sorted_paths(members):
    lists = (key for key in ("assets", "excludedAssets", "paths") if isinstance(members.get(key), list))
    return members | {key: sorted(members[key], key=str) for key in lists}


class Folder:
    """A mod's folder in memory, without git, that an editor has open."""

    def __init__(self, files):
        self.files, self._disk = {}, Memory({})
        self._write(files)
        self.mod = Mod.load(Host(self._disk, None), "/mod", RULES)

    def change_to(self, files):
        """Changes the files while the editor watches."""
        check(self.mod)
        self._write(files)
        self.mod = self.mod.refreshed()

    def take_preferred_fixes(self):
        """Takes the first preferred fix until none is left, and gives their titles."""
        titles = []
        while offer := self._first_preferred_offer():
            titles.append(offer.fix.title)
            assert len(titles) < _MOST_FIXES, titles
            plan = offer.plan
            recoded = {path: self.mod.text(path) for path in plan.recodes}
            files = self.files | {path: text.encode() for path, text in (recoded | plan.texts | plan.creates).items()}
            self.change_to({plan.moves.get(path, path): data for path, data in files.items()})
        return titles

    def _first_preferred_offer(self):
        planner = Planner(self.mod)
        return next((one for finding in check(self.mod) for one in offers(planner, finding) if one.is_preferred), None)

    def _write(self, files):
        for path in self.files.keys() - files.keys():
            self._disk.remove(f"/mod/{path}")
        for path, data in files.items():
            self._disk.write(f"/mod/{path}", data)
        self.files = dict(files)
