"""What runs when no command is given."""

import gc
import sys
from argparse import Namespace

from diceytable_ls.cli.terminal import complain
from diceytable_ls.files.system import Host


def run(arguments: Namespace, host: Host) -> int:
    if sys.stdin.isatty():
        complain("waiting for an editor. To check a mod, press Ctrl+C and run: diceytable-ls check")
    # Importing lsprotocol makes much that stays and nothing to collect. The server turns the collector back on.
    gc.disable()
    from diceytable_ls.server.stdio import serve

    return serve(host)
