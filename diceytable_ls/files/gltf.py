"""What a glTF model says of itself in its JSON, such as the files that it names. Geometry is never read.

A `.gltf` is that JSON. A `.glb` has a header of 12 bytes, then the JSON's length and type, then the JSON.
"""

import json
from typing import Any, NamedTuple

from diceytable_ls.schemas.conventions import extension_of
from diceytable_ls.schemas.signatures import begins_as_glb, begins_as_json_object

GLTF_EXTENSIONS = ("glb", "gltf")
MAX_JSON_BYTES = 64 * 2**20
_JSON_START_IN_GLB = 20


class Model(NamedTuple):
    """What a glTF model says of itself."""

    # Of its pictures and buffers, as they are written. Not those that it embeds.
    uris: tuple[str, ...]
    # Each material's name, which is empty if it has none.
    materials: tuple[str, ...]
    is_version_2: bool
    has_mesh: bool


def is_gltf(path: str) -> bool:
    """Whether the name is that of a glTF model, in either form."""
    return extension_of(path) in GLTF_EXTENSIONS


def is_past_limit(head: bytes, size: int) -> bool:
    """Whether a model has more JSON than we read."""
    return min(size, _json_length(head, size)) > MAX_JSON_BYTES


def json_end(head: bytes, size: int) -> int | None:
    """How much of a model must be read, by its first bytes and its size. None if it is damaged or past the limit."""
    if is_past_limit(head, size):
        return None
    if not begins_as_glb(head):
        return size if begins_as_json_object(head) else None
    end = _JSON_START_IN_GLB + _json_length(head, size)
    return end if head[16:20] == b"JSON" and end <= size else None


def _json_length(head: bytes, size: int) -> int:
    return int.from_bytes(head[12:16], "little") if begins_as_glb(head) else size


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
    asset = root.get("asset") if isinstance(root, dict) else None
    return Model(
        uris=tuple(dict.fromkeys(uri for uri in uris if uri and uri[:5].lower() != "data:")),
        materials=tuple(_text(material, "name") for material in _objects(root, "materials")),
        is_version_2=isinstance(asset, dict) and str(asset.get("version")).partition(".")[0] == "2",
        has_mesh=bool(_objects(root, "meshes")),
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
