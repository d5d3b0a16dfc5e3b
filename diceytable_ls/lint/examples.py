"""Building blocks for the rules' examples, and the files that an example stands for."""

import struct
from collections.abc import Mapping
from typing import Any

from diceytable_ls.lint.rule import Example, Stub
from diceytable_ls.schemas.conventions import MANIFEST
from diceytable_ls.syntax.layout import DEFAULT_INDENT
from diceytable_ls.text.quoting import to_json

IMAGE = Stub("an image")
MODEL = Stub("a model")
CLEAN = Example()
SMALLEST_MANIFEST = {
    "schemaVersion": "1.0",
    "id": "lanterns",
    "name": "Lanterns",
    "version": "0.1.0",
    "type": "component-pack",
    "compatibility": {"engine": ">=0.1 <1.0"},
}


def manifest(**keys: Any) -> Example:
    return Example(keys)


def declaring(files: Mapping[str, str | Stub | Mapping[str, Any]], **keys: Any) -> Example:
    return Example({"assets": list(files), **keys}, files)


def scene(setup: Mapping[str, Any], files: Mapping[str, Stub] | None = None, **keys: Any) -> Example:
    return Example(
        {"entry": {"setup": "setup.json"}, **keys}, {"setup.json": {"sceneId": "lanterns", **setup}, **(files or {})}
    )


def picture(width: int, height: int) -> Stub:
    header = b"\x89PNG\r\n\x1a\n" + struct.pack(">I4sII5x", 13, b"IHDR", width, height)
    return Stub(f"an image of {width}×{height} pixels", header)


def files_of(example: Example) -> dict[str, bytes]:
    keys = {key: value for key, value in {**SMALLEST_MANIFEST, **example.manifest}.items() if value is not None}
    contents = {MANIFEST: keys, **example.files}
    return {path: _to_bytes(content) for path, content in contents.items() if content is not None}


def _to_bytes(content: str | Stub | Mapping[str, Any]) -> bytes:
    if isinstance(content, Stub):
        return content.data
    return (content if isinstance(content, str) else to_json(content, DEFAULT_INDENT)).encode()
