"""Ten times the work against the work, each less the time of a run that has next to nothing to do."""

from tests.benchmarks.mods import write_scene_mod
from tests.benchmarks.servers import OURS
from tests.benchmarks.timing import MB, interleaved, net_of_start_up, running
from tests.support.git import commit_all
from tests.support.mods import MANIFEST, manifest, write_files, write_mod


def _objects(root, count):
    write_scene_mod(root, setup_bytes=count * MB // 1700)


def _assets(root, count):
    write_scene_mod(root, setup_bytes=0, assets=max(count, 3))


def _findings(root, count):
    write_scene_mod(root, setup_bytes=0, assets=max(count * 3 // 2, 3), declared=False)


def _mods(root, count):
    for index in range(count):
        write_scene_mod(root / str(index), setup_bytes=30_000)


def _ignore_lines(root, count):
    _assets(root, count)
    forms = ("drafts/sketch-{}.png", "*.backup{}", "build-{}/", "textures/old-{}*")
    write_files(root, {".gitignore": "\n".join(forms[number % 4].format(number) for number in range(100))})


def _ignore_lines_in_git(root, count):
    _ignore_lines(root, count)
    commit_all(root)


def _fixes(root, count):
    lines = "".join(f'  "a{number}": [1,],\n  "b{number}": 2,\n' for number in range(count))
    write_mod(root, {MANIFEST: manifest(assets=["a.json"]), "a.json": f'{{\n{lines}  "end": 0\n}}'})


def _unclosed_brackets(root, count):
    write_mod(root, {MANIFEST: manifest(entry={"setup": "setup.json", "script": "a.js"}), "a.js": "({[" * (count // 3)})


# What there is more of, how to write a mod with so many, the smaller number, and further flags.
_WORK = (
    ("objects", _objects, 1700, []),
    ("assets", _assets, 1500, []),
    ("findings", _findings, 1000, []),
    ("mods", _mods, 20, []),
    ("assets and 100 ignore lines", _ignore_lines, 500, []),
    ("assets and 100 ignore lines, in git", _ignore_lines_in_git, 500, []),
    ("fixes on alternate lines", _fixes, 900, ["--diff"]),
)


def scaling(scratch):
    for number, (name, write, count, flags) in enumerate(_WORK):
        roots = {size: scratch / f"scaling-{number}-{size}" for size in (10 * count, count, 1)}
        for size, root in roots.items():
            write(root, size)
        steps = [running([*OURS, "check", *flags, root], statuses=(0, 1)) for root in roots.values()]
        title = f"`{' '.join(['check', *flags])}` with {10 * count:,} {name}, against {count:,}"
        yield title, *net_of_start_up(*steps), "ms", 12

    # The parse is given up so soon that the time net of start-up is lost in the noise.
    roots = {size: scratch / f"brackets-{size}" for size in (MB, 0)}
    for size, root in roots.items():
        _unclosed_brackets(root, size)
    steps = [running([*OURS, "check", root], statuses=(0, 1)) for root in roots.values()]
    yield (
        "`check` with a script of 1 MB of unclosed brackets, against an empty one",
        *interleaved(steps, 7, warm_up=1),
        "ms",
        2,
    )
