"""Real glTF models of one triangle. The tests hold them to the validator of the standard's makers."""

import base64
import json
import struct

from tests.support.mods import real_png

TRIANGLE = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)
EMBEDDED_PICTURE = "data:image/png;base64," + base64.b64encode(real_png(1, 1)).decode()
EMBEDDED_SHAPE = "data:application/octet-stream;base64," + base64.b64encode(TRIANGLE).decode()


def _root(buffer, pictures, materials, members):
    corners = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}
    root = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [corners],
        "bufferViews": [{"buffer": 0, "byteLength": len(TRIANGLE)}],
        "buffers": [buffer],
        "images": [{"uri": uri} for uri in pictures],
        "textures": [{"source": number} for number in range(len(pictures))],
        "materials": [{"name": name} if name else {} for name in materials],
    }
    return json.dumps({key: value for key, value in (root | members).items() if value}, ensure_ascii=False).encode()


def glb(*pictures, materials=(), geometry_bytes=0, padding=b" ", **members):
    """A .glb with a picture for each URI. `geometry_bytes`, a multiple of four, makes it that much larger."""
    binary = TRIANGLE + bytes(geometry_bytes)
    text = _root({"byteLength": len(binary)}, pictures, materials, members)
    text += padding * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN\0") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def gltf(shape, *pictures, materials=()):
    """A .gltf whose triangle is at the URI `shape`."""
    return _root({"byteLength": len(TRIANGLE), "uri": shape}, pictures, materials, {})


# Any geometry may hold the two bytes of a Windows line end, and git then takes one of them out.
WITH_LINE_END = glb(geometry_bytes=8)[:-2] + b"\r\n"
