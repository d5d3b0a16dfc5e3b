"""Small mods of our own, written to a folder, and the command line run on them."""

import json
import os
import struct
import subprocess
import sys
import zlib
from pathlib import Path

from diceytable_ls.lint.shared.examples import picture
from tests.support.in_process import run_command

MANIFEST = "diceytable.mod.json"
COMMAND = [sys.executable, "-m", "diceytable_ls"]
CURSOR = "▮"


def png(width=8, height=8):
    return picture(width, height).data


def real_png(width, height):
    """A grey picture that a browser can draw, where `png` gives only a header."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\x80" * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def manifest(**keys):
    """A clean manifest whose entry is setup.json. A key given as ... is left out."""
    defaults = {
        "schemaVersion": "1.0",
        "id": "lanterns",
        "name": "Lanterns",
        "version": "0.1.0",
        "type": "game-pack",
        "entry": {"setup": "setup.json"},
        "assets": [],
        "compatibility": {"engine": ">=0.1 <1.0"},
    }
    return {key: value for key, value in (defaults | keys).items() if value is not ...}


def setup(**keys):
    return {"schemaVersion": 2, "sceneId": "lanterns", "name": "Lanterns", "environment": {}, "objects": []} | keys


def piece(name="pawn", **metadata):
    position = {"x": 0, "y": 0, "z": 0}
    return {"id": name, "kind": "custom", "label": name.title(), "position": position, "metadata": metadata}


def pretty(value, indent=2):
    return json.dumps(value, indent=indent, ensure_ascii=False)


def minified(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def write_mod(root, files=None, layout=pretty):
    """Writes a clean manifest and setup, and `files` over them: bytes, text, a JSON value, or None for no file."""
    return write_files(root, {MANIFEST: manifest(), "setup.json": setup()} | (files or {}), layout)


def write_files(root, files, layout=pretty):
    for path, content in files.items():
        if content is not None:
            data = content if isinstance(content, bytes | str) else layout(content)
            target = Path(root, path)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data if isinstance(data, bytes) else data.encode())
    return Path(root)


def snapshot(root):
    """Every file's bytes, by its path."""
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in Path(root).rglob("*") if path.is_file()}


def run(folder, *arguments, stdin=b"", env=None, prelude=None):
    """Runs the command line. Its output is decoded, with its line ends kept.

    With a `prelude`, even an empty one, it runs in a process of its own, after that Python code.
    """
    if prelude is None:
        result = run_command(folder, arguments, stdin, env or {})
    else:
        script = f"import os, sys\n{prelude}\nfrom diceytable_ls.cli.main import main\nsys.exit(main())"
        command, environment = [sys.executable, "-c", script, *arguments], os.environ | (env or {})
        result = subprocess.run(command, cwd=folder, input=stdin, env=environment, capture_output=True, timeout=120)
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    return result


def check(folder, *arguments, **options):
    """The findings of `check --format json`."""
    result = run(folder, "check", "--format", "json", *arguments, **options)
    assert result.returncode in (0, 1), result.stderr
    assert "Traceback" not in result.stderr
    return json.loads(result.stdout)["findings"]


def codes(findings):
    return [(finding["path"], finding["code"]) for finding in findings]


def upon(event, name, action):
    """A prelude that runs `action`, with `path` set, just before Python does `event` to a path that holds `name`."""
    return f"""
def hook(event, arguments):
    if event == {event!r} and {name!r} in (path := str(arguments[0])):
        {action}
sys.addaudithook(hook)
"""
