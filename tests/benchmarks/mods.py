"""Generated mods in the shape of published ones. They have no findings unless asked to."""

from random import Random

from tests.support.mods import MANIFEST, manifest, minified, png, pretty, setup, write_files

OBJECT_BYTES = 590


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


def write_scene_mod(root, *, setup_bytes, assets=45, declared=True):
    """A third each of the assets are models, their sidecars, and textures."""
    random, count = Random(0), assets // 3
    models = [f"models/piece-{index:04}.glb" for index in range(count)]
    textures = [f"textures/piece-{index:04}-basecolor.png" for index in range(count)]
    materials = [
        {
            "id": f"mat-{index}",
            "name": f"Finish {index}",
            "props": {"diffuse": "#ffffff", "diffuseMap": path, "gloss": 0.3},
        }
        for index, path in enumerate(textures)
    ]
    object_count = max(count, (setup_bytes - len(minified(materials))) // OBJECT_BYTES)
    objects = [_object(random, index, models[index % count], f"mat-{index % count}") for index in range(object_count)]
    files = dict.fromkeys(models, b"glTF") | dict.fromkeys(textures, png())
    for index, model in enumerate(models):
        files[model.replace(".glb", ".meta.json")] = {"friction": 0.5, "materialSlots": {"body": f"mat-{index}"}}
    keys = {
        "entry": {"setup": "setup.json", "script": "scripts/main.js"},
        "assets": sorted(files) if declared else [],
        "capabilities": {"version": "1", "allowed": ["log"]},
        "coverImage": "media/cover.png",
    }
    files |= {
        MANIFEST: pretty(manifest(**keys)),
        # The emoji keeps both servers off any shortcut for plain ASCII.
        "setup.json": minified(setup(name="Lanterns 🎲", materials=materials, objects=objects)),
        "scripts/main.js": 'exports.setup = function (api) {\n  api.log("ready");\n};\n',
        "media/cover.png": png(512, 512),
        ".gitignore": "*.blend\nnode_modules/\n",
    }
    return write_files(root, files)
