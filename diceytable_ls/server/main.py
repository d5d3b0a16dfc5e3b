"""Puts the server together and runs it on standard input and output."""

import gc
import logging
import threading
from contextlib import suppress
from typing import Any

from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.io_ import StdoutWriter, run

from diceytable_ls.server.diagnostics import Publisher
from diceytable_ls.server.handlers import fixing, moving, reading, syncing
from diceytable_ls.server.protocol import Connection
from diceytable_ls.server.transport import Input, claim_stdout
from diceytable_ls.server.workspace import Workspace

logger = logging.getLogger(__name__)


def _is_a_fault(record: logging.LogRecord) -> bool:
    """pygls logs a refusal, such as of a rename, with a traceback as if it were a crash."""
    return not (record.exc_info and type(record.exc_info[1]) is JsonRpcException)


def serve() -> int:
    """Returns when the input ends. The `exit` notification raises SystemExit."""
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_a_fault)
    writer = StdoutWriter(claim_stdout())
    connection, workspace = Connection(), Workspace()
    connection.protocol.set_writer(writer)
    for handlers in (syncing, reading, fixing, moving):
        handlers.register(connection, workspace)
    publisher = Publisher(connection, workspace)

    def on_idle() -> None:
        try:
            if not connection.is_shutting_down:
                publisher.publish()
        except Exception:
            logger.exception("Could not publish the findings")

    # Findings are pushed when the input runs dry, so a script that drives the server needs a way to wait for them.
    connection.feature("diceytable/flush")(lambda _: on_idle())

    @connection.feature("diceytable/serves")
    def serves(params: Any) -> bool:
        if not isinstance(uri := getattr(params, "uri", None), str):
            raise JsonRpcInvalidParams("The parameters of diceytable/serves need a uri.")
        return workspace.serves(uri)

    # What exists by now lives to the end, so the collector need never look at it again.
    gc.freeze()
    gc.enable()
    with suppress(KeyboardInterrupt):
        run(threading.Event(), Input(on_idle), connection.protocol)
    return 0 if connection.is_shutting_down else 1
