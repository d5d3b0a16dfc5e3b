"""The stand-in for GitHub, over HTTPS on loopback, and the settings that lead a browser to it and nowhere else."""

import ssl
import subprocess
import threading
from base64 import b64encode
from contextlib import contextmanager, suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.github import API, RAW
from tests.support.programs import require

_READABLE_HEADERS = "Retry-After, X-RateLimit-Remaining, X-RateLimit-Reset"


class GitHubServer(ThreadingHTTPServer):
    # A browser opens many connections at once.
    request_queue_size = 64

    def __init__(self, github, folder):
        """Its certificate is made in the folder."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.github, self._key, certificate = github, folder / "key.pem", folder / "certificate.pem"
        new_key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", self._key)
        names = ("-subj", "/CN=stand-in", "-addext", f"subjectAltName=DNS:{API},DNS:{RAW}")
        _openssl("req", "-x509", *new_key, *names, "-out", certificate)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, self._key)
        self.socket = context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)

    @property
    def chromium_arguments(self):
        rules = [f"MAP {host} 127.0.0.1:{self.server_port}" for host in (API, RAW)]
        key_hash = b64encode(sha256(_openssl("pkey", "-in", self._key, "-pubout", "-outform", "der")).digest())
        return [
            f"--host-resolver-rules={', '.join(rules)}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            f"--ignore-certificate-errors-spki-list={key_hash.decode()}",
            "--no-proxy-server",
        ]

    @property
    def firefox_preferences(self):
        """Firefox cannot map single names, so every name leads here."""
        return {
            "network.dns.forceResolve": "127.0.0.1",
            "network.socket.forcePort": f"443={self.server_port};80={self.server_port}",
            "network.proxy.type": 0,
            "network.trr.mode": 5,
            "network.http.http3.enable": False,
        }


class _Handler(BaseHTTPRequestHandler):
    """It answers no preflight, like GitHub's host for files."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        host = self.headers["Host"].partition(":")[0]
        status, body, headers, mishap = self.server.github.answer(f"https://{host}{self.path}", self.headers)
        self.send_response(status)
        common = {
            "Access-Control-Allow-Origin": "*",
            "Access-Control-Expose-Headers": _READABLE_HEADERS,
            "Cache-Control": f"max-age={60 if host == API else 300}",
            "Content-Length": len(body),
        }
        for name, value in (common | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:1] if mishap else body)
        self.close_connection = bool(mishap)
        if mishap == "stall":
            self.rfile.read()  # Until the browser hangs up.

    def handle(self):
        with suppress(OSError):
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def serving(server):
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


def _openssl(*arguments):
    return subprocess.run([require("openssl"), *arguments], capture_output=True, check=True).stdout
