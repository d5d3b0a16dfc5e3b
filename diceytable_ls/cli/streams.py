"""Standard output and standard error that are UTF-8, and that remember a write that failed.

Python's own streams lose failures: `print` does nothing if the stream is closed, argparse and logging swallow the
error, and an unbuffered stream ignores a short write. These never raise, so a failure cannot stop a command between two
changes to a mod either.
"""

import errno
import io
import os
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class CheckedStream(io.TextIOWrapper):
    """A standard stream that can tell at the end whether anything was lost."""

    def __init__(self, original: TextIO | None) -> None:
        """Wraps the `original` stream, which is None if the program was started with it closed."""
        self._sink = _Sink(original)
        super().__init__(
            io.BufferedWriter(self._sink),
            # On Windows a pipe would get a legacy code page, which lacks most of what a mod may hold.
            encoding="utf-8",
            errors="backslashreplace",
            newline="\n",
            line_buffering=bool(original and original.line_buffering),
        )

    def finish(self) -> OSError | None:
        """Writes what is still waiting. Gives the reason if anything was lost, now or earlier."""
        self.flush()
        return self._sink.failure


class _Sink(io.RawIOBase):
    """Writes bytes to a standard stream. After its first failure it drops all that it is given."""

    def __init__(self, original: TextIO | None) -> None:
        # We bypass the original's buffer, which would try a failed write again when Python exits.
        self._raw: Any = original and getattr(original.buffer, "raw", original.buffer)
        self.failure: OSError | None = None

    def write(self, data: "ReadableBuffer") -> int:
        if not self.failure:
            try:
                return self._write_some(data)
            except OSError as error:
                self.failure = error
        return len(memoryview(data))

    def _write_some(self, data: "ReadableBuffer") -> int:
        if self._raw is None:
            raise OSError(errno.EBADF, "The stream is closed")
        written: int | None = self._raw.write(data)
        if written is None:  # A pipe that is full, and set not to wait.
            raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN))
        return written

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self._raw and self._raw.isatty())

    def fileno(self) -> int:
        return int(self._raw.fileno()) if self._raw else super().fileno()
