"""What a file's first bytes say that it is."""

import re

# Every format that an author may have saved under another picture's extension, which is no fault.
_PICTURE_SIGNATURES = {
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "AVIF, HEIC": rb"....ftyp(?:avi[fs]|hei[cmsx]|hev[cmsx]|mif[12]|msf1|miaf)",
    "JPEG XL": rb"\xff\x0a|\x00\x00\x00\x0cJXL ",
    "JPEG 2000": rb"\xff\x4f\xff\x51|\x00\x00\x00\x0cjP  ",
    "BMP": rb"BM.{0,16}\x00",
    "TIFF": rb"II[*+]\x00|MM\x00[*+]",
    "ICO": rb"\x00\x00\x01\x00",
    "TGA": rb".[\x00\x01][\x01-\x03\x09-\x0b]",
    "Netpbm": rb"P[1-7]\s",
    "QOI": rb"qoif",
    "Photoshop": rb"8BPS",
    "KTX": rb"\xabKTX ",
    "DDS": rb"DDS ",
    "Radiance HDR": rb"#\?(?:RADIANCE|RGBE)",
    "OpenEXR": rb"\x76\x2f\x31\x01",
    "SVG": rb"(?:\xef\xbb\xbf)?\s*<(?:svg|\?xml|!--|!DOCTYPE svg)",
}
_PICTURE = re.compile(b"|".join(_PICTURE_SIGNATURES.values()), re.DOTALL)
_WEB_PAGE = re.compile(rb"\s*<(?:!doctype html|html)", re.IGNORECASE)
_CONTROL_CHARACTER = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def begins_as_picture(head: bytes) -> bool:
    return _PICTURE.match(head) is not None


def begins_as_glb(head: bytes) -> bool:
    return head.startswith(b"glTF")


def begins_as_web_page(head: bytes) -> bool:
    return _WEB_PAGE.match(head) is not None


def begins_as_text(head: bytes) -> bool:
    return _CONTROL_CHARACTER.search(head) is None
