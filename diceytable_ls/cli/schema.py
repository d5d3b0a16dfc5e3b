"""The schema command."""

import json
from argparse import Namespace

from diceytable_ls.schemas.export import export_schema


def run(arguments: Namespace) -> int:
    print(json.dumps(export_schema(arguments.name), indent=2))
    return 0
