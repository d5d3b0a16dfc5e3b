"""The two ways for a test's editor to reach a server: in this process, or through the streams of another."""

import io
import json
import queue
import re
import subprocess
import tempfile
import threading

from diceytable_ls.server.server import Server
from tests.support.in_process import fresh_host, logging_to

_PATIENCE_SECONDS = 60


class ServerInMemory:
    """The whole server without its transport. It reads the real disk, and runs real git."""

    is_running = True

    def __init__(self):
        self._log, self._outbox = io.StringIO(), []
        self._server = Server(fresh_host(), self._outbox.append)

    @property
    def log(self):
        return self._log.getvalue()

    def send(self, bodies):
        with logging_to(self._log):
            for body in bodies:
                self._server.receive(body)
            self._server.idle()

    def next_message(self):
        assert self._outbox, f"the server has nothing more to say\n{self.log}"
        return json.loads(self._outbox.pop(0))

    def stop(self):
        self._log.close()


class ServerProcess:
    """A server that a command starts."""

    def __init__(self, command):
        self._log, self._outbox = tempfile.TemporaryFile("a+b"), queue.SimpleQueue()  # noqa: SIM115 - Closed by `stop`.
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log)
        threading.Thread(target=self._read, daemon=True).start()

    @property
    def is_running(self):
        return self.process.poll() is None

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read().decode()

    def send(self, bodies):
        self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies))
        self.process.stdin.flush()

    def next_message(self):
        message = self._outbox.get(timeout=_PATIENCE_SECONDS)
        assert isinstance(message, dict), f"{message}\n{self.log}"
        return message

    def stop(self):
        self.process.kill()
        self.process.wait()
        self._log.close()

    def _read(self):
        stream = self.process.stdout
        while line := stream.readline():
            if not (match := re.fullmatch(rb"Content-Length: (\d+)\r\n", line)):
                self._outbox.put(f"stray output: {line!r}")
                return
            while stream.readline().strip():
                pass
            self._outbox.put(json.loads(stream.read(int(match[1]))))
        self._outbox.put("the server ended")
