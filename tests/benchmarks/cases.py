"""Each case yields rows: what was measured, our figure, the other figure, its unit, and the target for their ratio."""

import json
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil

from diceytable_ls.schemas.export import export_schema
from tests.benchmarks.mods import write_scene_mod
from tests.benchmarks.servers import EMPTY_PYGLS, OURS, Peer, Server
from tests.benchmarks.timing import KB, MB, interleaved, making_and_mending, position_after, running
from tests.support.mods import MANIFEST


@contextmanager
def _both(root, path):
    with Server(OURS, root) as ours, Peer(root) as peer:
        assert ours.open(path) == peer.open(path) == []
        yield ours, peer


# Each kind of fault that a letter makes in the setup, with the text that the letter is typed after.
_FAULTS = {"value": '"color":"#', "path": '"customModelAssetId":"models/', "syntax": '"locked":'}


def edits(scratch):
    for size, name, target, rounds in (
        (30 * KB, "30 KB", 0.9, 200),
        (300 * KB, "300 KB", 0.2, 100),
        (3 * MB, "3 MB", 0.1, 30),
    ):
        root = write_scene_mod(scratch / name, setup_bytes=size)
        with _both(root, "setup.json") as servers:
            for fault, mark in _FAULTS.items():
                times = making_and_mending(servers, position_after(root, "setup.json", mark), rounds)
                yield f"Edit to diagnostics, {name} setup, faulty {fault}", *times, "ms", target


def manifest_edits(scratch):
    root = write_scene_mod(scratch / "manifest", setup_bytes=300 * KB, assets=100)
    with _both(root, MANIFEST) as servers:
        times = making_and_mending(servers, position_after(root, MANIFEST, "/piece-"), 200)
        yield "Edit to diagnostics, a path in a 100-asset manifest", *times, "ms", 2.5


def requests(scratch):
    root = write_scene_mod(scratch / "requests", setup_bytes=300 * KB)
    kind = position_after(root, "setup.json", '"kind":"')
    label = kind | {"character": kind["character"] + len('custom","label":"')}
    for method in ("completion", "hover"):
        with _both(root, "setup.json") as servers:

            def asking(server, method=method):
                params = {"textDocument": server.document, "position": kind}

                def step(_):
                    assert server.ask(f"textDocument/{method}", params, server.change(label, "x"))

                return step

            yield (
                f"{method.title()} straight after an edit, 300 KB",
                *interleaved(list(map(asking, servers)), 100),
                "ms",
                1.0,
            )


def memory(scratch):
    root = write_scene_mod(scratch / "memory", setup_bytes=300 * KB)
    label = position_after(root, "setup.json", '"label":"')
    with _both(root, "setup.json") as servers:
        sizes = {}
        for count in range(1, 1001):
            for server in servers:
                server.diagnostics_after(server.change(label, "x"))
            if count in (100, 1000):
                sizes[count] = [psutil.Process(server.process.pid).memory_info().rss / MB for server in servers]
    yield "Memory after 1,000 edits at 300 KB", *sizes[1000], "MB", 1.0
    yield "The same, against ours after 100 edits", sizes[1000][0], sizes[100][0], "MB", 1.05


def start_up(scratch):
    def seconds(command):
        with Server(command, scratch) as server:
            return server.start_seconds

    rounds = [(seconds(OURS), seconds(EMPTY_PYGLS)) for _ in range(21)]
    yield (
        "Start to the `initialize` reply, against an empty pygls server",
        *(1000 * median(one) for one in zip(*rounds, strict=True)),
        "ms",
        1.15,
    )


def command_line(scratch):
    root = write_scene_mod(scratch / "typical", setup_bytes=30 * KB)
    # One run of the other tool, and not two: a schema that takes either file.
    schemas = {name: export_schema(name) | {"$id": f"urn:{name}"} for name in ("manifest", "setup")}
    either = {"if": {"required": ["sceneId"]}, "then": {"$ref": "urn:setup"}, "else": {"$ref": "urn:manifest"}}
    (scratch / "schema.json").write_text(json.dumps(either | {"$defs": schemas}))
    other = [
        shutil.which("check-jsonschema", path=Path(sys.executable).parent),
        "--schemafile",
        scratch / "schema.json",
    ]
    steps = [running([*OURS, "check", root]), running([*other, root / MANIFEST, root / "setup.json"])]
    yield "`check` on a typical mod, against check-jsonschema", *interleaved(steps, 15, warm_up=1), "ms", 1.0
