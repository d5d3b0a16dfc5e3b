"""Builds the web page, and serves it on loopback until it is stopped."""

import sys
from argparse import ArgumentParser
from contextlib import suppress

from tools.package import PAGE, build
from tools.page_server import PageServer


def main() -> None:
    parser = ArgumentParser(prog="python run.py page", description=__doc__)
    parser.add_argument("--port", type=int, default=0, help="default: any that is free")
    port = parser.parse_args().port
    build()
    try:
        # Nothing is cached, so that a browser shows the next build at once.
        server = PageServer(PAGE, port, cache_seconds=0)
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {port}: {error}")
    print(f"The page is at {server.url} (Ctrl+C stops it)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
