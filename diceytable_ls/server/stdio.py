"""Runs the server on standard input and output."""

import gc
import os
import queue
import sys
import threading
import time
from contextlib import suppress

from diceytable_ls.files.system import Host
from diceytable_ls.server.framing import Unframer, framed
from diceytable_ls.server.server import Server, log_to_standard_error

# How long messages that came before the end of input may still take.
_LAST_WORDS_SECONDS = 0.7


def serve(host: Host) -> int:
    """Gives the exit status, when the client says `exit` or the input ends. Raises OSError if the output fails."""
    log_to_standard_error()
    output = _Output()
    server = Server(host, output.send)
    chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_read_input, args=[chunks], daemon=True).start()
    # What exists by now lives to the end, so the collector need never look at it again.
    gc.freeze()
    gc.enable()
    unframer = Unframer()
    with suppress(KeyboardInterrupt):
        while chunk := chunks.get():
            for body in unframer.feed(chunk):
                server.receive(body)
                if server.exit_status is not None:
                    return server.exit_status
            if chunks.empty() and not unframer.is_within_a_message:
                server.idle()
            if output.failure:
                raise output.failure
    return 0 if server.is_shutting_down else 1


class _Output:
    """Keeps the real standard output for the protocol. Anything else that is printed goes to standard error."""

    def __init__(self) -> None:
        sys.stdout.flush()
        self._descriptor = os.dup(1)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        # Kept for the main loop to raise, since pygls would swallow it.
        self.failure: OSError | None = None

    def send(self, body: bytes) -> None:
        unsent = memoryview(framed(body))
        try:
            while unsent:
                unsent = unsent[os.write(self._descriptor, unsent) :]
        except OSError as error:
            self.failure = error


def _read_input(chunks: queue.SimpleQueue[bytes]) -> None:
    """Queues the standard input, in a thread of its own, so that the server can tell whether more is waiting.

    An empty chunk is the end.
    """
    with suppress(OSError):
        while chunk := os.read(0, 2**16):
            chunks.put(chunk)
    chunks.put(b"")
    # The editor is gone. A long check must not outlive it.
    time.sleep(_LAST_WORDS_SECONDS)
    os._exit(1)
