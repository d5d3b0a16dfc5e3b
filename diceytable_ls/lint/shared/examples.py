"""Building blocks for the rules' examples, and the files that an example stands for."""

import struct
from collections.abc import Mapping
from typing import Any

from diceytable_ls.lint.rule import Example, Stub
from diceytable_ls.schemas.conventions import MANIFEST
from diceytable_ls.syntax.layout import DEFAULT_INDENT
from diceytable_ls.text.quoting import to_json

# Text, a file that is only described, or a JSON object.
_FileContent = str | Stub | Mapping[str, Any]

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"

# Each has the beginning of a real file, which is all that the rules read.
IMAGE = Stub("an image", _PNG_SIGNATURE)
MODEL = Stub("a model", b"glTF")
BOARD, PAWN = "textures/board.webp", "models/pawn.glb"
CLEAN = Example()
_SMALLEST_PIECE = {"id": "a", "kind": "token", "position": {"x": 0, "y": 0, "z": 0}}
SMALLEST_MANIFEST = {
    "schemaVersion": "1.0",
    "id": "lanterns",
    "name": "Lanterns",
    "version": "0.1.0",
    "type": "component-pack",
    "compatibility": {"engine": ">=0.1 <1.0"},
}


def manifest(**keys: Any) -> Example:
    """The smallest mod, with these keys in its manifest."""
    return Example(keys)


def declaring(files: Mapping[str, _FileContent], **keys: Any) -> Example:
    """A mod that has these files, and lists them in assets[]."""
    return Example({"assets": list(files), **keys}, files)


def scene(setup: Mapping[str, Any], files: Mapping[str, _FileContent] | None = None, **keys: Any) -> Example:
    """A mod whose setup has these keys, with each piece made whole. Other files are declared only by `keys`."""
    if "objects" in setup:
        setup = {**setup, "objects": [{**_SMALLEST_PIECE, **piece} for piece in setup["objects"]]}
    all_files = {"setup.json": {"sceneId": "lanterns", **setup}, **(files or {})}
    return Example({"entry": {"setup": "setup.json"}, **keys}, all_files)


def board_listed_as(*entries: str) -> Example:
    """A mod that has the picture `BOARD`, and these entries in assets[]."""
    return Example({"assets": list(entries)}, {BOARD: IMAGE})


def piece(**keys: Any) -> Example:
    """A mod whose scene has one piece, with these keys."""
    return scene({"objects": [keys]})


def piece_using(key: str, path: str, content: Stub) -> Example:
    """A mod whose one piece names a declared file under this key of its metadata."""
    return scene({"objects": [{"metadata": {key: path}}]}, {path: content}, assets=[path])


def picture(width: int, height: int) -> Stub:
    header = _PNG_SIGNATURE + struct.pack(">I4sII5x", 13, b"IHDR", width, height)
    return Stub(f"an image of {width}×{height} pixels", header)


def model(description: str, **members: Any) -> Stub:
    """A .glb whose JSON has these members."""
    text = to_json({"asset": {"version": "2.0"}, "meshes": [{}], **members}).encode()
    text += b" " * (-len(text) % 4)
    return Stub(description, struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text)


def files_of(example: Example) -> dict[str, bytes]:
    keys = {key: value for key, value in {**SMALLEST_MANIFEST, **example.manifest}.items() if value is not None}
    contents = {MANIFEST: keys, **example.files}
    return {path: _to_bytes(content) for path, content in contents.items() if content is not None}


def _to_bytes(content: _FileContent) -> bytes:
    if isinstance(content, Stub):
        return content.data
    text = content if isinstance(content, str) else to_json(content, DEFAULT_INDENT)
    return text.encode()
