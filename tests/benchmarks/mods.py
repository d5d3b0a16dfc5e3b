"""Generated mods in the shape of published ones. They have no findings unless asked to."""

from random import Random

from tests.support.git import commit_all
from tests.support.models import glb
from tests.support.mods import MANIFEST, manifest, minified, png, pretty, setup, write_files

SCRIPT = "scripts/main.js"
_OBJECT_BYTES = 590
_FUNCTION = """
  async function play{number}(seat, cards) {{
    // Turn {number} 🎲
    const hand = cards.filter((card) => card.seat === seat && card.cost <= {number});
    for (const card of hand) {{
      scores[seat] = (scores[seat] ?? 0) + card.points;
    }}
    api.log(`${{seat}} played ${{hand.length}} cards in turn {number}`);
    return {{ seat, kind: "turn-{number}", left: cards.length - hand.length }};
  }}
"""


def long_script(size):
    functions = (_FUNCTION.format(number=number) for number in range(size // len(_FUNCTION.format(number=100))))
    return f"exports.setup = function (api) {{\n  const scores = {{}};\n{''.join(functions)}}};\n"


def _vector(random):
    return {axis: random.uniform(-3, 3) for axis in "xyz"}


def _object(random, index, model, material):
    return {
        "id": f"{random.getrandbits(128):032x}",
        "kind": "custom",
        "label": f"Piece {index}",
        "position": _vector(random),
        "rotation": _vector(random),
        "scale": {"x": 1, "y": 1, "z": 1},
        "color": "#c9c9c9",
        "ownerSeat": None,
        "faceDown": False,
        "locked": False,
        "stackCount": 1,
        "physics": {"collisionShape": "convexHull", "friction": 0.6},
        "metadata": {"customModelAssetId": model},
        "velocity": {"x": 0, "y": 0, "z": 0},
        "tags": [],
        "materialSlots": {"body": material},
    }


def _surroundings(random):
    """What the platform writes beside the pieces and their materials."""
    surface = {"color": None, "textureAssetId": None, "textureTiling": 1, "hidden": False}
    walls = [{"id": side, "label": side, "material": surface, "posters": []} for side in ("north", "east", "south")]
    light = {"type": "point", "color": "#ffeedd", "intensity": 1, "range": 10, "castShadows": True}
    lights = [{"id": f"light-{n}", "label": "Lamp", "position": _vector(random)} | light for n in range(3)]
    point = {"label": "Square", "rotationY": 0, "snapRadius": 0.1, "ownerSeat": None, "metadata": {}}
    seats = [{"seat": seat, "zones": [], "group": {"position": _vector(random)}} for seat in ("red", "blue")]
    return {
        "environment": {"ambientColor": "#bbbbbb", "fogEnabled": False, "skyboxAssetId": None},
        "room": {"floor": surface, "ceiling": surface, "walls": walls, "lights": lights},
        "seatZones": seats,
        "snapPoints": [{"id": f"snap-{n}", "position": _vector(random)} | point for n in range(4)],
    }


def write_scene_mod(root, *, setup_bytes, assets=45, declared=True):
    """Writes a mod and commits it. A third each of its assets are models, their sidecars, and textures."""
    random, count = Random(0), assets // 3
    models = [f"models/piece-{index:04}.glb" for index in range(count)]
    textures = [f"textures/piece-{index:04}-basecolor.png" for index in range(assets - 2 * count)]
    materials = [
        {
            "id": f"mat-{index}",
            "name": f"Finish {index}",
            "props": {"diffuse": "#ffffff", "diffuseMap": path, "gloss": 0.3},
        }
        for index, path in enumerate(textures)
    ]
    # The emoji keeps both servers off any shortcut for plain ASCII.
    scene = setup(name="Lanterns 🎲", materials=materials, **_surroundings(random))
    object_count = max(count, (setup_bytes - len(minified(scene))) // _OBJECT_BYTES)
    objects = [_object(random, index, models[index % count], f"mat-{index % count}") for index in range(object_count)]
    files = dict.fromkeys(models, glb(materials=["body"])) | dict.fromkeys(textures, png())
    for index, model in enumerate(models):
        files[model.replace(".glb", ".meta.json")] = {"friction": 0.5, "materialSlots": {"body": f"mat-{index}"}}
    keys = {
        "entry": {"setup": "setup.json", "script": SCRIPT},
        "assets": sorted(files) if declared else [],
        "capabilities": {"version": "1", "allowed": ["log"]},
        "coverImage": "media/cover.png",
    }
    files |= {
        MANIFEST: pretty(manifest(**keys)),
        "setup.json": minified(scene | {"objects": objects}),
        SCRIPT: 'exports.setup = function (api) {\n  api.log("ready");\n};\n',
        "media/cover.png": png(512, 512),
        ".gitignore": "*.blend\nnode_modules/\n",
    }
    return commit_all(write_files(root, files))
