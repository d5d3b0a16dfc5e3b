"""What a file's name and folder say about it. Paths are relative to the mod, with forward slashes."""

import re
import unicodedata
from collections.abc import Iterator

from diceytable_ls.schemas.kinds import is_sidecar
from diceytable_ls.text.quoting import quote

MANIFEST = "diceytable.mod.json"
LEGACY_MANIFEST = "gametable.mod.json"
MANIFESTS = (MANIFEST, LEGACY_MANIFEST)
SETTINGS = ".diceytable-ls.toml"
USUAL_ENTRY = {"setup": "setup.json", "script": "scripts/main.js"}
CARD_SCHEMA = "data/cardSchema.json"
META, DIE, LINK, ASSEMBLY = ".meta.json", ".die.json", ".link.json", ".assembly.json"

# How the ids of the platform's own materials and the like start.
BUILT_IN = "builtin:"

ASSETS = ("assets",)
EXCLUDED_ASSETS = ("excludedAssets",)
CAPABILITIES = ("capabilities", "allowed")
ENGINE = ("compatibility", "engine")
# From a piece to its model, and the key of the piece or of a .meta.json that fills that model's slots.
PIECE_MODEL = ("metadata", "customModelAssetId")
MATERIAL_SLOTS = "materialSlots"

# The platform allows 18 extensions and does not list them. These are the ones that published mods declare.
CONFIRMED_EXTENSIONS = frozenset({"webp", "json", "glb", "jpg", "png", "onnx", "hdr", "ktx2"})
MEDIA_EXTENSIONS = frozenset({"webp", "png", "jpg", "jpeg"})
IMAGE_EXTENSIONS = MEDIA_EXTENSIONS | {"gif", "avif", "bmp", "svg", "tif", "tiff", "ico", "heic", "jxl", "apng", "jfif"}
MODEL_EXTENSIONS = frozenset({"glb", "gltf", "obj", "fbx"})
_AUDIO_EXTENSIONS = frozenset({"mp3", "ogg", "wav", "m4a", "flac", "opus"})
_TEXTURE_EXTENSIONS = IMAGE_EXTENSIONS | {"ktx2"}
_ASSET_EXTENSIONS = CONFIRMED_EXTENSIONS | _TEXTURE_EXTENSIONS | MODEL_EXTENSIONS | _AUDIO_EXTENSIONS
# Working files, archives and programs. They are surely not among the platform's 18 extensions.
FOREIGN_EXTENSIONS = frozenset(
    {
        *("blend", "blend1", "psd", "psb", "xcf", "kra", "ai", "afphoto", "afdesign", "spp", "max", "ma", "mb", "c4d"),
        *("zip", "rar", "7z", "tar", "gz", "exe", "dll", "msi", "bat", "cmd", "ps1", "sh", "dmg", "lnk"),
        *("doc", "docx", "xls", "xlsx", "ppt", "pptx", "bak", "tmp"),
    }
)
# By the `kind` of a path field.
FITTING_EXTENSIONS = {
    "image": _TEXTURE_EXTENSIONS,
    "sky": _TEXTURE_EXTENSIONS | {"hdr"},
    "model": MODEL_EXTENSIONS,
    "audio": _AUDIO_EXTENSIONS,
    "script": frozenset({"js"}),
    "json": frozenset({"json"}),
    "markdown": frozenset({"md"}),
    "onnx": frozenset({"onnx"}),
}

MEDIA_FOLDER = "media/"
UNDECLARABLE_FOLDERS = ("screenshots/", "thumbnails/")
_NEVER_ASKED_FOR = (MEDIA_FOLDER, *UNDECLARABLE_FOLDERS, "originals/", "links/")
_LONGEST_PATH = 4096
_CARD_SOURCE = re.compile(r"assets/(?:.*/)?decks/[^/]+/cards/")
_CLUTTER = re.compile(r"(?:\A|/)(?:\.[^./]|(?:thumbs\.db|desktop\.ini)\Z)", re.IGNORECASE)

_FORBIDDEN_ON_WINDOWS = re.compile(r'[<>:"|?*\\\x00-\x1f]')
_FINAL_DOT_OR_SPACE = re.compile(r"[. ](?:/|\Z)")
_DEVICE_NAME = re.compile(r"(?:\A|/)(con|prn|aux|nul|com[1-9]|lpt[1-9]|conin\$|conout\$) *(?:[./]|\Z)", re.IGNORECASE)


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def folders_above(path: str) -> Iterator[str]:
    """The folders that hold this path, from the innermost to the mod's own, which is the empty path."""
    path = path[:_LONGEST_PATH]
    while path:
        path = folder_of(path)
        yield path


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def extension_of(path: str) -> str:
    _, dot, extension = name_of(path).rpartition(".")
    return extension.lower() if dot else ""


def stem_of(path: str) -> str:
    """The path without its last extension."""
    return path.rpartition(".")[0] if "." in name_of(path) else path


def fold(path: str) -> str:
    """A spelling that is equal for all paths which Windows or macOS takes for one file."""
    return unicodedata.normalize("NFC", path).lower()


def fault_on_windows(path: str) -> str | None:
    """Why Windows cannot hold a file with this path, as a clause."""
    if match := _DEVICE_NAME.search(path):
        return f"Windows reserves the name {quote(match[1])}"
    if match := _FORBIDDEN_ON_WINDOWS.search(path):
        return f"Windows allows no {quote(match[0])} in a name"
    if _FINAL_DOT_OR_SPACE.search(path):
        return "Windows allows no dot or space at the end of a name"
    return None


def has_wildcard(path: str) -> bool:
    return "*" in path


def is_clutter(path: str) -> bool:
    """Whether the file is a hidden one: a dotfile, `Thumbs.db` or `desktop.ini`."""
    return _CLUTTER.search(path) is not None


def is_bookkeeping(path: str) -> bool:
    """Whether the platform's editor writes this file for itself. Such a file is often stale."""
    return path.endswith(LINK) or path.startswith(UNDECLARABLE_FOLDERS)


def is_exempt(path: str) -> bool:
    """Whether published mods leave such a file out of assets[]."""
    return path.startswith(_NEVER_ASKED_FOR) or path.endswith(LINK) or _CARD_SOURCE.match(path) is not None


def is_asset_file(path: str) -> bool:
    """Whether the name is that of an asset. Plain JSON does not count: it may as well be a tool's configuration."""
    extension = extension_of(path)
    return is_sidecar(path) if extension == "json" else extension in _ASSET_EXTENSIONS


def meta_of(path: str) -> str | None:
    """Where a model's sidecar would be."""
    return stem_of(path) + META if extension_of(path) in MODEL_EXTENSIONS or path.endswith(ASSEMBLY) else None


def companion_names(path: str) -> list[str]:
    """What this file's sidecars and link files would be called, whether it has them or not."""
    sidecars = [stem_of(path) + ending for ending in (META, DIE)] if meta_of(path) else []
    return [*sidecars, *(owner + LINK for owner in (path, *sidecars))]
