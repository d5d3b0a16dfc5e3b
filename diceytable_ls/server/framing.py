"""The Content-Length headers that part messages on a stream."""

import re

_END_OF_HEADER = b"\r\n\r\n"
_LENGTH = re.compile(rb"Content-Length: *(\d{1,15})", re.IGNORECASE)


def framed(body: bytes) -> bytes:
    return b"Content-Length: %d%s%s" % (len(body), _END_OF_HEADER, body)


class Unframer:
    """Takes a stream's bytes in pieces of any size, and gives whole messages."""

    def __init__(self) -> None:
        self._waiting = bytearray()

    @property
    def is_within_a_message(self) -> bool:
        return bool(self._waiting)

    def feed(self, chunk: bytes) -> list[bytes]:
        self._waiting += chunk
        bodies = []
        while (header_end := self._waiting.find(_END_OF_HEADER)) >= 0:
            length = _LENGTH.search(self._waiting, 0, header_end)
            start = header_end + len(_END_OF_HEADER)
            end = start + (int(length[1]) if length else 0)
            if end > len(self._waiting):
                break
            bodies.append(bytes(self._waiting[start:end]))
            del self._waiting[:end]
        return bodies
