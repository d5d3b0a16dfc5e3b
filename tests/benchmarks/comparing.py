"""The cases for diff and merge. Each yields rows as those in cases.py do."""

import json
import subprocess

from tests.benchmarks.mods import write_scene_mod
from tests.benchmarks.servers import OURS
from tests.benchmarks.timing import KB, MB, interleaved, net_of_start_up, running
from tests.support.mods import minified

# A publish moves a few pieces, or, after the physics has settled, many.
_MOVED_SHARES = {"one piece in 100": 100, "one in 4": 4}


def _write_versions(root, setup_bytes, step):
    """Each side moves every `step`-th piece, and not the same ones. Theirs is then the mod's setup."""
    write_scene_mod(root, setup_bytes=setup_bytes)
    base = (root / "setup.json").read_bytes()
    git = ["git", "-C", root, "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid"]
    for arguments in (["init", "--quiet"], ["add", "--all"], ["commit", "--quiet", "--message", "Base"]):
        subprocess.run([*git, *arguments], check=True)
    sides = []
    for first in (0, 1):
        scene = json.loads(base)
        for piece in scene["objects"][first::step]:
            piece["position"]["x"] += 0.25
        sides.append(minified(scene).encode())
    (root / "setup.json").write_bytes(sides[1])
    (root / "base").write_bytes(base)
    return sides[0]


def _steps(root, setup_bytes, step):
    ours = _write_versions(root, setup_bytes, step)
    base, theirs = root / "base", root / "setup.json"
    run_merge = running([*OURS, "merge", base, root / "ours", theirs])

    def merge(round_number):
        (root / "ours").write_bytes(ours)
        run_merge(round_number)

    return {
        "`check`": running([*OURS, "check", root]),
        "`diff` of two files": running([*OURS, "diff", base, theirs], statuses=(1,)),
        "`diff` of the mod": running([*OURS, "diff", root], statuses=(1,)),
        "`merge`": merge,
    }


def comparing(scratch):
    for moved, step in _MOVED_SHARES.items():
        steps = _steps(scratch / f"moved-{step}", 3 * MB, step)
        check, *times = interleaved(list(steps.values()), 5, warm_up=1)
        for name, time in zip(list(steps)[1:], times, strict=True):
            yield f"{name} at 3 MB, {moved} moved, against `check`", time, check, "ms", 3
    by_size = [_steps(scratch / f"pieces-{size}", size, 4) for size in (10 * MB, MB, 5 * KB)]
    for name in ("`diff` of two files", "`merge`"):
        times = net_of_start_up(*(steps[name] for steps in by_size))
        yield f"{name} with 17,000 objects, against 1,700", *times, "ms", 12
