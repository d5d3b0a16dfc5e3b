"""Each case yields rows: what was measured, our figure, the other figure, its unit, and the target for their ratio."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil

from diceytable_ls.schemas.export import export_schema
from tests.benchmarks.mods import write_scene_mod
from tests.benchmarks.servers import EMPTY_PYGLS, OURS, Peer, Server
from tests.support.mods import MANIFEST

KB, MB = 1000, 1000_000
_WARM_UP = 20


def _interleaved(steps, rounds, warm_up=_WARM_UP):
    """The median milliseconds of each step. Taking turns spreads the machine's noise over all of them."""
    times = [[] for _ in steps]
    for round_number in range(warm_up + rounds):
        for step, taken in zip(steps, times, strict=True):
            # What a server does after it has answered must not count against the next one.
            time.sleep(0.01)
            started = time.perf_counter()
            step(round_number)
            taken.append(1000 * (time.perf_counter() - started))
    return [median(taken[warm_up:]) for taken in times]


def _position(root, path, mark):
    """Just after the mark's first occurrence in the second half of the file."""
    text = (root / path).read_text("utf-8")
    *lines, last = text[: text.index(mark, len(text) // 2) + len(mark)].split("\n")
    return {"line": len(lines), "character": len(last.encode("utf-16-le")) // 2}


@contextmanager
def _both(root, path, profile="vscode"):
    with Server(OURS, root, profile) as ours, Peer(root) as peer:
        assert ours.open(path) == peer.open(path) == []
        yield ours, peer


def _typing(server, position, expect_findings):
    def step(_):
        found = server.diagnostics_after(server.change(position, "x"))
        assert expect_findings is None or bool(found) == expect_findings

    return step


def edits(scratch):
    for size, name, target, rounds in (
        (30 * KB, "30 KB", 0.7, 200),
        (300 * KB, "300 KB", 0.2, 100),
        (3 * MB, "3 MB", 0.1, 30),
    ):
        root = write_scene_mod(scratch / name, setup_bytes=size)
        label = _position(root, "setup.json", '"label":"')
        with _both(root, "setup.json") as servers:
            times = _interleaved([_typing(server, label, False) for server in servers], rounds)
            yield f"Edit to diagnostics, {name} one-line setup", *times, "ms", target
            if size > 30 * KB:
                comma = label | {"character": label["character"] - len(',"label":"')}
                for server in servers:
                    server.diagnostics_after(server.change(comma, " ", removed=1))
                times = _interleaved([_typing(server, label, True) for server in servers], rounds)
                yield f"Edit to diagnostics, {name}, with a syntax error", *times, "ms", 0.5


def manifest_edits(scratch):
    root = write_scene_mod(scratch / "large", setup_bytes=2 * MB, assets=600, catalogue_bytes=8 * MB)
    name = {"line": 3, "character": len('  "name": "')}
    entry = _position(root, MANIFEST, "/piece-")
    cases = (
        ("Edit in a 600-asset manifest (2 MB setup, 8 MB catalogue)", "vscode", name, 1.0),
        ("The same, typing in a declared path", "vscode", entry, 2.5),
        ("The same, for an editor that watches no files", "neovim", name, 1.0),
    )
    for title, profile, position, target in cases:
        with _both(root, MANIFEST, profile) as servers:
            steps = [_typing(server, position, None) for server in servers]
            yield title, *_interleaved(steps, 200), "ms", target


def requests(scratch):
    root = write_scene_mod(scratch / "requests", setup_bytes=300 * KB)
    kind = _position(root, "setup.json", '"kind":"')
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
                *_interleaved(list(map(asking, servers)), 100),
                "ms",
                1.0,
            )


def memory(scratch):
    root = write_scene_mod(scratch / "memory", setup_bytes=300 * KB)
    label = _position(root, "setup.json", '"label":"')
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


def _running(*commands, statuses=(0,)):
    def step(_):
        for command in commands:
            assert subprocess.run(command, capture_output=True).returncode in statuses

    return step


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
    steps = [_running([*OURS, "check", root]), _running([*other, root / MANIFEST, root / "setup.json"])]
    yield "`check` on a typical mod, against check-jsonschema", *_interleaved(steps, 15, warm_up=1), "ms", 1.0
