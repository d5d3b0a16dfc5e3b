"""Standard input and output, and knowing when the client has nothing more to say for now."""

import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

# How long messages that came before the end of input may still take.
_LAST_WORDS_SECONDS = 0.7


def claim_stdout() -> BinaryIO:
    """Keeps the real standard output for the protocol. Anything else that is printed goes to standard error."""
    sys.stdout.flush()
    protocol_stream = open(os.dup(1), "wb")  # noqa: SIM115 - It lives as long as the process.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return protocol_stream


class Input:
    """Calls `on_idle` before it waits, so a burst of edits is checked once, with no fixed delay."""

    def __init__(self, on_idle: Callable[[], None]) -> None:
        self._on_idle = on_idle
        self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._buffer = bytearray()
        self._has_ended = False
        threading.Thread(target=self._pump, daemon=True).start()

    def readline(self) -> bytes:
        while b"\n" not in self._buffer and self._fill():
            pass
        return self.read(self._buffer.find(b"\n") + 1)

    def read(self, n: int) -> bytes:
        while len(self._buffer) < n and self._fill():
            pass
        data = bytes(self._buffer[:n])
        del self._buffer[:n]
        return data

    def _fill(self) -> bool:
        if not self._has_ended:
            if not self._buffer and self._chunks.empty():
                self._on_idle()
            chunk = self._chunks.get()
            self._buffer += chunk
            self._has_ended = not chunk
        return not self._has_ended

    def _pump(self) -> None:
        with suppress(OSError):
            while chunk := os.read(0, 2**16):
                self._chunks.put(chunk)
        self._chunks.put(b"")
        # The editor is gone. A long check must not outlive it.
        time.sleep(_LAST_WORDS_SECONDS)
        os._exit(1)
