"""Starting the server under Pyodide, under Node or in a browser."""

import gc
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from diceytable_ls.bundled.precompiled import import_protocol_types
from diceytable_ls.files.system import Host

if TYPE_CHECKING:
    from diceytable_ls.server.server import Server


def start_server(host: Host, send: Callable[[bytes], None]) -> "Server":
    """Imports the server and makes one. The imports wait until now, since a command needs none of them."""
    sys.stdout = sys.stderr
    # Importing lsprotocol makes much that lives to the end, and that the collector need never look at.
    gc.disable()
    import_protocol_types()
    from diceytable_ls.server.server import Server, log_to_standard_error

    log_to_standard_error()
    server = Server(host, send)
    gc.freeze()
    gc.enable()
    return server
