"""The cases that need no browser. Each yields rows of the table."""

import json
import subprocess
import sys
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

import psutil

from diceytable_ls.schemas.export import export_schema
from tests.benchmarks.mods import SCRIPT, long_script, write_scene_mod
from tests.benchmarks.servers import BUNDLED, OURS, Peer, Server
from tests.benchmarks.timing import KB, MB, interleaved, making_and_mending, milliseconds, position_after, running
from tests.support.mods import MANIFEST, write_files
from tests.support.programs import REPOSITORY, VSIX, is_package_current

_PEER = "The JSON server"
# Each kind of fault that a letter makes in the setup, with the text that the letter is typed after.
_FAULTS = {"value": '"color":"#', "path": '"customModelAssetId":"models/', "syntax": '"locked":'}
# It is typed with no brackets or quotes closed by the editor, so the script is broken after most keys.
_TYPED = ' if (card.points > 9) { api.log("A high card for " + seat, { cost: card.cost, hand: [card] }); }    '


class Row(NamedTuple):
    title: str
    ours: float
    other: float
    unit: str
    other_name: str
    # The highest ratio of the two figures that we accept.
    target: float


def build_if_outdated():
    if not is_package_current():
        subprocess.run([sys.executable, "-m", "tools.package"], cwd=REPOSITORY, stdout=sys.stderr, check=True)
        is_package_current.cache_clear()


@contextmanager
def _beside_the_peer(root, path):
    with Server(OURS, root) as ours, Peer(root) as peer:
        assert ours.open(path) == peer.open(path) == []
        yield ours, peer


def _worst_fault_in_setup(root, rounds):
    """The times of both servers, for the kind of fault at which ours compares worst."""
    with _beside_the_peer(root, "setup.json") as servers:
        places = [position_after(root, "setup.json", mark) for mark in _FAULTS.values()]
        return max((making_and_mending(servers, place, rounds) for place in places), key=lambda pair: pair[0] / pair[1])


def edits(scratch):
    root = write_scene_mod(scratch / "usual", setup_bytes=25 * KB)
    yield Row("A key in a 25 KB setup", *_worst_fault_in_setup(root, 400), "ms", _PEER, 0.9)

    root = write_scene_mod(scratch / "largest", setup_bytes=2 * MB)
    yield Row("A key in a 2 MB setup", *_worst_fault_in_setup(root, 20), "ms", _PEER, 0.2)

    root = write_scene_mod(scratch / "manifest", setup_bytes=25 * KB, assets=100)
    with _beside_the_peer(root, MANIFEST) as servers:
        times = making_and_mending(servers, position_after(root, MANIFEST, "/piece-"), 400)
    yield Row("A key in a path of a 100-asset manifest", *times, "ms", _PEER, 2.5)


def script(scratch):
    yield from _typing_a_script(scratch / "script", OURS, "", 30)


def _typing_a_script(root, command, prefix, most_milliseconds):
    write_scene_mod(root, setup_bytes=25 * KB)
    write_files(root, {SCRIPT: long_script(90 * KB)})
    start, while_broken = position_after(root, SCRIPT, "card.points;"), []
    with Server(command, root) as server:
        assert server.open(SCRIPT) == []
        memory = psutil.Process(server.process.pid).memory_info
        sizes = [memory().rss / MB]
        for count, key in enumerate(_TYPED * 10):
            change = server.change(start | {"character": start["character"] + count}, key)
            time, findings = milliseconds(server.diagnostics_after, change)
            while_broken += [time] if findings else []
            sizes.append(memory().rss / MB)
    assert len(while_broken) > len(sizes) / 2 and not findings
    yield Row(f"{prefix}A key in a broken 90 KB script", median(while_broken), most_milliseconds, "ms", "Our aim", 1.0)
    yield Row(f"{prefix}Memory over 1,000 such keys", max(sizes), sizes[0], "MB", "Before the first key", 1.5)


def command_line(scratch):
    root = write_scene_mod(scratch / "checked", setup_bytes=25 * KB)
    # The other tool is run once, and not twice, with a schema that takes either file.
    schemas = {name: export_schema(name) | {"$id": f"urn:{name}"} for name in ("manifest", "setup")}
    either = {"if": {"required": ["sceneId"]}, "then": {"$ref": "urn:setup"}, "else": {"$ref": "urn:manifest"}}
    (scratch / "schema.json").write_text(json.dumps(either | {"$defs": schemas}))
    other = [sys.executable, "-m", "check_jsonschema", "--schemafile", scratch / "schema.json"]
    other += [root / MANIFEST, root / "setup.json"]
    times = interleaved([running([*OURS, "check", root]), running(other)], 15)
    yield Row("`check` on a mod", *times, "ms", "check-jsonschema", 1.0)


def extension(scratch):
    build_if_outdated()
    yield Row("Extension: The download", VSIX.stat().st_size / MB, 15, "MB", "Our limit", 1.0)

    faulty = write_scene_mod(scratch / "started", setup_bytes=25 * KB, declared=False)
    times = interleaved([start_to_first_finding(command, faulty) for command in (BUNDLED, OURS)], 9)
    yield Row("Extension: From its start to the first finding", *times, "ms", "The installed server", 3.0)

    yield from _typing_a_script(scratch / "bundled-script", BUNDLED, "Extension: ", 100)


def start_to_first_finding(command, root):
    def step(_):
        with Server(command, root) as server:
            assert server.open("setup.json")

    return step
