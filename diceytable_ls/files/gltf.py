"""What a glTF model says of itself in its JSON: the files that it names, and its materials. Geometry is never read.

A `.gltf` is that JSON. A `.glb` has a header of 12 bytes, then the JSON's length and type, then the JSON.
"""

import json
from typing import Any, NamedTuple

from diceytable_ls.schemas.conventions import extension_of
from diceytable_ls.schemas.signatures import begins_as_glb

GLTF_EXTENSIONS = ("glb", "gltf")
MAX_JSON_BYTES = 8 * 2**20
_JSON_START_IN_GLB = 20


class Model(NamedTuple):
    """What a glTF model says of itself: the files that it names, and its materials."""

    # Of its pictures and buffers, as they are written. Not those that it embeds.
    uris: tuple[str, ...]
    # Each material's name, which is empty if it has none.
    materials: tuple[str, ...]


def is_gltf(path: str) -> bool:
    """Whether the name is that of a glTF model, in either form."""
    return extension_of(path) in GLTF_EXTENSIONS


def json_end(head: bytes, size: int) -> int | None:
    """How much of a model must be read, by its first bytes and its size. None if it is damaged or past the limit."""
    if not begins_as_glb(head):
        return size if size <= MAX_JSON_BYTES and head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") else None
    length = int.from_bytes(head[12:16], "little")
    is_readable = head[16:20] == b"JSON" and length <= min(MAX_JSON_BYTES, size - _JSON_START_IN_GLB)
    return _JSON_START_IN_GLB + length if is_readable else None


def parse_model(start: bytes) -> Model | None:
    """The model whose bytes up to `json_end` these are. None if they are no JSON."""
    # The standard pads the chunk with spaces, and some exporters with zeros.
    text = start[_JSON_START_IN_GLB:].rstrip(b"\0") if begins_as_glb(start) else start
    try:
        root = json.loads(text.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):
        return None
    pictures = [image for image in _objects(root, "images") if "bufferView" not in image]
    buffers = [buffer for buffer in _objects(root, "buffers") if not _is_fallback(buffer)]
    uris = (_text(one, "uri") for one in (*buffers, *pictures))
    return Model(
        uris=tuple(dict.fromkeys(uri for uri in uris if uri and uri[:5].lower() != "data:")),
        materials=tuple(_text(material, "name") for material in _objects(root, "materials")),
    )


def _is_fallback(buffer: dict[str, Any]) -> bool:
    """Whether it only stands in for compressed data, so that a loader need not fetch it."""
    extensions = buffer.get("extensions")
    return isinstance(extensions, dict) and any(
        isinstance(extension, dict) and extension.get("fallback") is True for extension in extensions.values()
    )


def _objects(root: object, key: str) -> list[dict[str, Any]]:
    items = root.get(key) if isinstance(root, dict) else None
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _text(item: dict[str, Any], key: str) -> str:
    value = item.get(key)
    return value if isinstance(value, str) else ""
