"""The whole server: a message in, messages out, and "now I am idle". It has no thread and knows no stream."""

import logging
from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules

from diceytable_ls.files.system import Host
from diceytable_ls.server import handlers
from diceytable_ls.server.diagnostics import Publisher
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.workspace import Workspace

logger = logging.getLogger(__name__)


class Server:
    """The language server, apart from its transport.

    In a browser a file must be fetched before it is read, which the file system says with a BaseException.

    So a notification reads no file, and a request or `idle` that was cut short in that way can simply be run again.
    """

    def __init__(self, host: Host, send: Callable[[bytes], None]) -> None:
        """`send` gets the JSON of each outgoing message, without a header."""
        self._connection, self._workspace = Connection(send), Workspace(host)
        for module in iter_modules(handlers.__path__):
            import_module(f"{handlers.__name__}.{module.name}").register(self._connection, self._workspace)
        self._publisher = Publisher(self._connection, self._workspace)
        # A script that drives the server needs a way to wait for the findings.
        self._connection.feature("diceytable/flush")(lambda _: self.idle())

    @property
    def exit_status(self) -> int | None:
        """The status to exit with. None until the client has said `exit`."""
        return self._connection.exit_status

    @property
    def is_shutting_down(self) -> bool:
        return self._connection.is_shutting_down

    def receive(self, body: bytes) -> None:
        """Takes the JSON of one message. A request is answered before this returns."""
        try:
            self._connection.receive(body)
        except Exception:
            logger.exception("Could not handle a message")

    def idle(self) -> None:
        """Publishes the findings.

        The transport calls it when no message is waiting, so a burst of edits is checked once.
        """
        try:
            if not self.is_shutting_down:
                self._workspace.run_jobs()
                self._publisher.publish()
        except Exception:
            logger.exception("Could not publish the findings")


def log_to_standard_error() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
