"""A file's bytes to text and back, as people really save them."""

import codecs
from dataclasses import dataclass

BOM = "\ufeff"

# Windows leaves five bytes of its code page undefined and passes them through; Python's codec raises.
_WINDOWS_1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_FROM_WINDOWS_1252 = codecs.charmap_build(_WINDOWS_1252)


@dataclass(frozen=True)
class Encoding:
    codec: str = "utf-8"
    bom: bytes = b""

    @property
    def is_wide(self) -> bool:
        return self.codec.startswith(("utf-16", "utf-32"))

    def encode(self, text: str) -> bytes:
        """Raises UnicodeEncodeError for a character that the encoding lacks."""
        if self.codec == "cp1252":
            return self.bom + codecs.charmap_encode(text, "strict", _FROM_WINDOWS_1252)[0]
        return self.bom + text.encode(self.codec, "surrogatepass" if self.is_wide else "strict")


UTF8 = Encoding()
_MARKED = (
    Encoding("utf-8", codecs.BOM_UTF8),
    Encoding("utf-32-le", codecs.BOM_UTF32_LE),
    Encoding("utf-32-be", codecs.BOM_UTF32_BE),
    Encoding("utf-16-le", codecs.BOM_UTF16_LE),
    Encoding("utf-16-be", codecs.BOM_UTF16_BE),
)


def decode(data: bytes) -> tuple[str, Encoding]:
    """Never fails, and `encoding.encode(text)` gives the same bytes back. The text has no BOM."""
    encoding = _sniff(data)
    try:
        return data[len(encoding.bom) :].decode(
            encoding.codec, "surrogatepass" if encoding.is_wide else "strict"
        ), encoding
    except UnicodeDecodeError:
        bom = b"" if encoding.is_wide else encoding.bom
        return codecs.charmap_decode(data[len(bom) :], "strict", _WINDOWS_1252)[0], Encoding("cp1252", bom)


def _sniff(data: bytes) -> Encoding:
    for encoding in _MARKED:
        if data.startswith(encoding.bom):
            return encoding
    # JSON starts with ASCII, so without a mark the zero bytes give UTF-16 away.
    match [byte != 0 for byte in data[:4]]:
        case [True, False, True, False]:
            return Encoding("utf-16-le")
        case [False, True, False, True]:
            return Encoding("utf-16-be")
    return UTF8
