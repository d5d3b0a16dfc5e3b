"""A file's bytes to text and back, as people really save them."""

import codecs
import json
from dataclasses import dataclass, replace
from typing import NamedTuple

BOM = "\ufeff"

# Windows leaves five bytes of its code page undefined and passes them through; Python's codec raises.
_WINDOWS_1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_FROM_WINDOWS_1252 = codecs.charmap_build(_WINDOWS_1252)


class BadByte(NamedTuple):
    """A byte that does not fit the encoding of the rest of its file."""

    # Where the text has U+FFFD in its place.
    offset: int
    value: int


@dataclass(frozen=True)
class Encoding:
    """How a file's text is stored as bytes."""

    codec: str = "utf-8"
    bom: bytes = b""
    first_bad_byte: BadByte | None = None

    @property
    def is_wide(self) -> bool:
        return self.codec.startswith(("utf-16", "utf-32"))

    @property
    def is_damaged(self) -> bool:
        """Whether the text lacks some of the file's bytes, so that writing it in any encoding would lose them."""
        return self.first_bad_byte is not None

    def encode(self, text: str) -> bytes:
        """The text as this encoding stores it.

        Raises UnicodeEncodeError for a character that the encoding lacks, and for any text of a damaged file.
        """
        if self.first_bad_byte:
            offset, value = self.first_bad_byte
            reason = f"the file has a stray byte (0x{value:02X}), which would be lost"
            raise UnicodeEncodeError(self.codec, text, offset, offset + 1, reason)
        if self.codec == "cp1252":
            return codecs.charmap_encode(text, "strict", _FROM_WINDOWS_1252)[0]
        return self.bom + text.encode(self.codec)


UTF8 = Encoding()


def decode(data: bytes) -> tuple[str, Encoding]:
    """Gives the text as an editor shows it, without a BOM. Never fails.

    Unless the encoding is damaged, `encoding.encode(text)` gives the same bytes back.
    """
    encoding = _detect(data)
    body = data.removeprefix(encoding.bom)
    try:
        return body.decode(encoding.codec), encoding
    except UnicodeDecodeError as error:
        # A single well-formed accent or emoji shows that the file is UTF-8.
        if encoding == UTF8 and body.decode("utf-8", "ignore").isascii():
            return codecs.charmap_decode(body, "strict", _WINDOWS_1252)[0], Encoding("cp1252")
        sound_start = body[: error.start].decode(encoding.codec)
        bad_byte = BadByte(len(sound_start), body[error.start])
        return body.decode(encoding.codec, "replace"), replace(encoding, first_bad_byte=bad_byte)


def _detect(data: bytes) -> Encoding:
    """The encoding that the first bytes show.

    The BOM is kept apart, since Python's own BOM codecs forget the byte order.
    """
    codec: str = json.detect_encoding(data)
    if codec == "utf-8-sig":
        return Encoding("utf-8", codecs.BOM_UTF8)
    if codec in ("utf-16", "utf-32"):
        codec += "-le" if data.startswith(codecs.BOM_LE) else "-be"
        return Encoding(codec, BOM.encode(codec))
    return Encoding(codec)
