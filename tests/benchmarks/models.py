"""The case for a mod with large models. It yields rows as those in cases.py do."""

from tests.benchmarks.mods import write_scene_mod
from tests.benchmarks.servers import OURS
from tests.benchmarks.timing import KB, MB, interleaved, running
from tests.support.models import glb

_MODELS = 60
# They give each model some 20 KB of JSON, as one with many parts has.
_NODES = [{"name": f"Part {number}", "mesh": 0, "translation": [number / 7, 0, 0]} for number in range(300)]


def write_model_mod(root):
    write_scene_mod(root, setup_bytes=30 * KB, assets=3 * _MODELS)
    for path in root.glob("models/*.glb"):
        path.write_bytes(glb(materials=["body", path.stem], geometry_bytes=2 * MB, nodes=_NODES))
    return root


def large_models(scratch):
    """The other mod's models are four bytes long, so there is nothing to look at inside them."""
    large = write_model_mod(scratch / "large-models")
    empty = write_scene_mod(scratch / "empty-models", setup_bytes=30 * KB, assets=3 * _MODELS)
    times = interleaved([running([*OURS, "check", root]) for root in (large, empty)], 15, warm_up=1)
    yield f"`check` with {_MODELS} models of 2 MB, against empty models", *times, "ms", 1.5
