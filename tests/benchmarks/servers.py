"""Our server and the peer behind one interface, with a client that adds as little time as it can."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from diceytable_ls.schemas.export import export_schema
from tests.support.mods import MANIFEST
from tests.support.profiles import PROFILES
from tests.support.programs import BUNDLE, TOOLS

OURS = [shutil.which("diceytable-ls", path=Path(sys.executable).parent)]
BUNDLED = ["node", BUNDLE, "--stdio"]
_PEER_PACKAGE = "vscode-langservers-extracted"


def peer_command():
    script = TOOLS / "peer/node_modules" / _PEER_PACKAGE / "bin/vscode-json-language-server"
    if not script.exists():
        subprocess.run(
            [shutil.which("npm"), "install", "--silent", "--prefix", TOOLS / "peer", f"{_PEER_PACKAGE}@4.10.0"],
            check=True,
        )
    return ["node", script, "--stdio"]


class Server:
    def __init__(self, command, root, profile="vscode"):
        self.root, self._last_id, self._version = root, 0, 1
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        capabilities = PROFILES[profile] | {"general": {"positionEncodings": ["utf-16"]}}
        options = {"handledSchemaProtocols": ["file"]}
        self.ask(
            "initialize", {"rootUri": root.as_uri(), "capabilities": capabilities, "initializationOptions": options}
        )
        self.send({"method": "initialized", "params": {}})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def send(self, *messages):
        bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages]
        self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies))
        self.process.stdin.flush()

    def wait_for(self, is_wanted):
        stream = self.process.stdout
        while True:
            length = int(stream.readline().partition(b":")[2])
            while stream.readline().strip():
                pass
            if is_wanted(message := json.loads(stream.read(length))):
                return message

    def ask(self, method, params, *before):
        self._last_id += 1
        self.send(*before, {"id": self._last_id, "method": method, "params": params})
        return self.wait_for(lambda message: message.get("id") == self._last_id and "method" not in message)["result"]

    def open(self, path):
        self.document = {"uri": (self.root / path).as_uri()}
        item = self.document | {"languageId": "json", "version": 1, "text": (self.root / path).read_text("utf-8")}
        return self.diagnostics_after({"method": "textDocument/didOpen", "params": {"textDocument": item}})

    def change(self, position, text, removed=0):
        self._version += 1
        end = position | {"character": position["character"] + removed}
        change = {"range": {"start": position, "end": end}, "text": text}
        params = {"textDocument": self.document | {"version": self._version}, "contentChanges": [change]}
        return {"method": "textDocument/didChange", "params": params}

    def diagnostics_after(self, notification):
        self.send(notification)
        wanted = self.document["uri"], self._version

        def is_answer(message):
            params = message.get("params") or {}
            return (params.get("uri"), params.get("version")) == wanted

        return self.wait_for(is_answer)["params"]["diagnostics"]


class Peer(Server):
    """In its pull mode, since its push mode waits half a second on purpose."""

    def __init__(self, root):
        super().__init__(peer_command(), root)
        schemas = [
            {"fileMatch": [path], "schema": export_schema(name)}
            for path, name in ((MANIFEST, "manifest"), ("setup.json", "setup"))
        ]
        settings = {"json": {"validate": {"enable": True}, "schemas": schemas}}
        self.send({"method": "workspace/didChangeConfiguration", "params": {"settings": settings}})

    def diagnostics_after(self, notification):
        return self.ask("textDocument/diagnostic", {"textDocument": self.document}, notification)["items"]
