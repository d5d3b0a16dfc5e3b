"""Serves the built web page on loopback, much as GitHub Pages does."""

import gzip
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

# The content type of each kind of file, and whether GitHub Pages compresses it.
KINDS = {
    ".html": ("text/html; charset=utf-8", True),
    ".css": ("text/css; charset=utf-8", True),
    ".js": ("text/javascript; charset=utf-8", True),
    ".txt": ("text/plain; charset=utf-8", True),
    ".svg": ("image/svg+xml", True),
    ".wasm": ("application/wasm", True),
    ".zip": ("application/zip", False),
}


class PageServer(ThreadingHTTPServer):
    """Serves a folder's files below /diceytable-ls/, since GitHub Pages puts a project's files below its name."""

    def __init__(self, folder: Path, port: int = 0, cache_seconds: int = 600) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/diceytable-ls/"
        self.files = {f"/diceytable-ls/{path.name}": path for path in folder.iterdir()}
        self.files["/diceytable-ls/"] = folder / "index.html"
        self.cache_seconds = cache_seconds
        # The size of each answer after compression, which the benchmark adds up.
        self.sent: list[int] = []


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: PageServer

    def do_GET(self) -> None:
        file = self.server.files.get(urlsplit(self.path).path)
        if file is None:
            self.send_error(404)
            return
        content_type, is_compressible = KINDS[file.suffix]
        is_compressed = is_compressible and "gzip" in self.headers.get("Accept-Encoding", "")
        body = _compressed(file) if is_compressed else file.read_bytes()
        self.server.sent.append(len(body))
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", f"max-age={self.server.cache_seconds}")
        if is_compressed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(body)

    def handle(self) -> None:
        # A browser that leaves the page ends its downloads.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *arguments: object) -> None:
        """Nothing is logged."""


@cache
def _compressed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6)
