"""A clean mod with some of everything: models, sidecars, link files, ids and a script."""

from tests.support.mods import MANIFEST, manifest, piece, png, setup, write_mod


def write_furnished_mod(root, layout):
    assets = ["art/board.png", "art/icon.png", "models/a/pawn.glb", "models/a/pawn.meta.json", "models/ab/king.glb"]
    head = manifest(
        summary="🎲",
        entry={"setup": "setup.json", "script": "main.js"},
        assets=assets,
        capabilities={"allowed": ["log", "read-decks"]},
        credits=[{"id": "art", "paths": ["models/a/pawn.glb", "models/a/gone.png"]}],
        variants=[{"id": "quick", "name": "Quick game"}],
    )
    scene = setup(
        name="🎲 Lanterns",
        environment={"ambientColor": "#ff8000", "fogColor": "#ffffff"},
        room={"lights": [{"id": "light-1", "label": "Sun", "type": "point"}]},
        materials=[{"id": "mat-1", "name": "Oak", "props": {"diffuseMap": "art/board.png"}}],
        objects=[
            piece("pawn", customModelAssetId="models/a/pawn.glb", materialId="mat-1"),
            piece("king", customModelAssetId="models/ab/king.glb", boardImageUrl="art/board.png"),
        ],
        seatZones=[{"seat": "red"}],
        scripts=[{"id": "script-1", "name": "Dealer"}],
        sceneScriptIds=["script-1"],
        uiLayouts=[{"id": "hud", "widgets": [{"id": "turn", "theme": {"iconImage": "{turn|art/icon.png}"}}]}],
        variants={"base": "quick"},
    )
    files = {
        MANIFEST: head,
        "setup.json": scene,
        "main.js": 'api.log("art/icon.png");',
        "art/board.png": png(64, 32),
        "art/icon.png": png(),
        "models/a/pawn.glb": b"glTF",
        "models/a/pawn.meta.json": {"materialSlots": {"body": "mat-1"}, "metadata": {"boardImageUrl": "art/board.png"}},
        "models/a/pawn.glb.link.json": {"bytes": [{"path": "models/a/pawn.glb"}]},
        "models/ab/king.glb": b"glTF",
    }
    return write_mod(root, files, layout)
