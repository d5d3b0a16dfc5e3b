"""What runs when no command is given."""

import gc
import sys
from argparse import Namespace

from diceytable_ls.cli.terminal import UsageError, complain
from diceytable_ls.files.snapshot import cause_of
from diceytable_ls.files.system import Host


def run(arguments: Namespace, host: Host) -> int:
    if sys.stdin.isatty():
        complain("waiting for an editor. To check a mod, press Ctrl+C and run: diceytable-ls check")
    # Importing lsprotocol makes much that stays and nothing to collect. The server turns the collector back on.
    gc.disable()
    from diceytable_ls.server.stdio import serve

    try:
        return serve(host)
    except OSError as error:
        raise UsageError(f"the output could not be written in full: {cause_of(error)}.") from None
