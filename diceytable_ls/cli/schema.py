"""The schema command."""

import json
from argparse import ArgumentParser, Namespace

from diceytable_ls.files.system import Host
from diceytable_ls.schemas.export import PUBLIC_SCHEMAS, export_schema


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", choices=PUBLIC_SCHEMAS, help="the kind of file")


def run(arguments: Namespace, host: Host) -> int:
    print(json.dumps(export_schema(arguments.name), indent=2))
    return 0
