"""What a file's first bytes say that it is."""

import re

# A picture in one of these formats loads under any picture's extension. Browsers show all but the last two, which
# published mods load.
_SHOWN_PICTURES = {
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    # It shares its first brand with HEIC, and then names its own among the next.
    "AVIF": rb"....ftyp(?:....){0,8}avi[fs]",
    "JPEG XL": rb"\xff\x0a|\x00\x00\x00\x0cJXL ",
    "BMP": rb"BM.{0,16}\x00",
    "ICO": rb"\x00\x00[\x01\x02]\x00(?!\x00\x00)",
    "SVG": rb"(?:\xef\xbb\xbf)?\s*<(?:svg|\?xml|!--|!DOCTYPE svg)",
    "KTX": rb"\xabKTX ",
    "Radiance HDR": rb"#\?(?:RADIANCE|RGBE)",
}
# Neither Chrome nor Firefox shows these.
_OTHER_PICTURES = {
    "HEIC": rb"....ftyp(?:hei[cmsx]|hev[cmsx]|mif[12]|msf1|miaf)",
    "TIFF": rb"II[*+]\x00|MM\x00[*+]",
    "JPEG 2000": rb"\xff\x4f\xff\x51|\x00\x00\x00\x0cjP  ",
    "Photoshop": rb"8BPS",
    "Netpbm": rb"P[1-7]\s",
    "QOI": rb"qoif",
    "DDS": rb"DDS ",
    "OpenEXR": rb"\x76\x2f\x31\x01",
    "TGA": rb".[\x00\x01][\x01-\x03\x09-\x0b]",
}
_SHOWN_PICTURE = re.compile(b"|".join(_SHOWN_PICTURES.values()), re.DOTALL)
# The group of each is a length in four bytes: of the whole file in a .glb, and of the rest in a WebP picture.
_GLB_HEADER = re.compile(rb"glTF[\x01\x02]\x00\x00\x00(....)", re.DOTALL)
_WEBP_HEADER = re.compile(rb"RIFF(....)WEBP", re.DOTALL)
_WEB_PAGE = re.compile(rb"\s*<(?:!doctype html|html)", re.IGNORECASE)
_CONTROL_CHARACTER = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def begins_as_picture(head: bytes) -> bool:
    return _SHOWN_PICTURE.match(head) is not None or format_not_shown(head) is not None


def format_not_shown(head: bytes) -> str | None:
    """The name of the picture's format, if it is one that most browsers do not show."""
    if _SHOWN_PICTURE.match(head):
        return None
    return next((name for name, signature in _OTHER_PICTURES.items() if re.match(signature, head, re.DOTALL)), None)


def stated_size(head: bytes) -> int | None:
    """How many bytes the file has by its header. Only a .glb and a WebP picture say so."""
    if match := _GLB_HEADER.match(head):
        return int.from_bytes(match[1], "little")
    if match := _WEBP_HEADER.match(head):
        return match.end(1) + int.from_bytes(match[1], "little")
    return None


def begins_as_glb(head: bytes) -> bool:
    return head.startswith(b"glTF")


def glb_version(head: bytes) -> int | None:
    """The version of glTF that a .glb's header states."""
    return head[4] if _GLB_HEADER.match(head) else None


def begins_as_json_object(head: bytes) -> bool:
    return head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def begins_as_web_page(head: bytes) -> bool:
    return _WEB_PAGE.match(head) is not None


def begins_as_text(head: bytes) -> bool:
    return _CONTROL_CHARACTER.search(head) is None
