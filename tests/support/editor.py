"""A server, driven as an editor drives it. Positions are worked out here, not by the product."""

import json
import re
import sys
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from tests.support.mods import CURSOR
from tests.support.profiles import PROFILES
from tests.support.servers import ServerInMemory, ServerProcess

_BYTES_A_UNIT = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class RefusedError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def patched(code):
    """The server's command, with this code run first."""
    serve = "from diceytable_ls.cli.computer import this_computer\nfrom diceytable_ls.server.stdio import serve"
    return [sys.executable, "-c", f"import sys\n{serve}\n{code}\nsys.exit(serve(this_computer()))"]


def has_crashed(log):
    return "Traceback" in log


class Editor:
    """Paths are relative to `root`. A path may also be given as a URI. With no `command` the server is in memory."""

    def __init__(self, root, profile="vscode", *, command=None, initialize=True, options=None):
        self.root = Path(root)
        self.capabilities = PROFILES[profile] if isinstance(profile, str) else profile
        self.buffers, self.versions = {}, {}
        # Everything that the server sent unasked, and the latest diagnostics of each URI.
        self.received, self.published = [], {}
        self.encoding = "utf-16"
        self.link = ServerProcess(command) if command else ServerInMemory()
        self._last_id = 0
        if initialize:
            parameters = {"processId": None, "rootUri": self.root.as_uri(), "capabilities": self.capabilities}
            self.server = self.request("initialize", parameters | {"initializationOptions": options})["capabilities"]
            self.encoding = self.server.get("positionEncoding", "utf-16")
            self.notify("initialized", {})

    def stop(self):
        self.link.stop()

    def turn_to(self, root):
        """Closes every file and forgets what was received, to go on in another folder."""
        for path in list(self.buffers):
            self.close(path)
        self.settle()
        self.root, self.received, self.published = Path(root), [], {}

    @property
    def log(self):
        return self.link.log

    @property
    def process(self):
        return self.link.process

    # Messages

    def send(self, *messages):
        """In one write, so that the server sees them together."""
        self.link.send([json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages])

    def notify(self, method, params):
        self.send({"method": method, "params": params})

    def request(self, method, params):
        self._last_id += 1
        self.send({"id": self._last_id, "method": method, "params": params})
        answer = self.wait_for(lambda message: message.get("id") == self._last_id and "method" not in message)
        if "error" in answer:
            raise RefusedError(answer["error"])
        return answer["result"]

    def wait_for(self, is_wanted):
        while True:
            message = self.link.next_message()
            if "method" in message:
                self.received.append(message)
                if "id" in message:
                    self.send({"id": message["id"], "result": self._answer_to(message)})
                if message["method"] == "textDocument/publishDiagnostics":
                    self.published[message["params"]["uri"]] = message["params"]
            if is_wanted(message):
                return message

    def _answer_to(self, request):
        """The edit is left to the test, which finds it in `received`."""
        answers = {"workspace/applyEdit": {"applied": True}, "window/showDocument": {"success": True}}
        return answers.get(request["method"])

    def settle(self):
        """Waits until the server has published all that follows from what was sent."""
        self.request("diceytable/flush", None)

    # Documents

    def uri(self, path):
        return path if "://" in path else (self.root / path).as_uri()

    def path(self, uri):
        return Path(url2pathname(urlparse(uri).path)).relative_to(self.root).as_posix()

    def text(self, path):
        return self.buffers[path] if path in self.buffers else (self.root / path).read_bytes().decode("utf-8-sig")

    def document(self, path):
        return {"textDocument": {"uri": self.uri(path)}}

    def open(self, path, text=None):
        """Gives the parameters of a request at the cursor, if the text marks one."""
        before, _, after = (self.text(path) if text is None else text).partition(CURSOR)
        self.buffers[path], self.versions[path] = before + after, 1
        item = {"uri": self.uri(path), "languageId": "json", "version": 1, "text": before + after}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return self.at(path, len(before))

    def edit(self, path, start, end, new):
        text = self.buffers[path]
        change = {"range": self.range(path, start, end), "text": new}
        self.buffers[path], self.versions[path] = text[:start] + new + text[end:], self.versions[path] + 1
        document = {"uri": self.uri(path), "version": self.versions[path]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def replace(self, path, old, new):
        start = self.buffers[path].index(old)
        self.edit(path, start, start + len(old), new)

    def save(self, path):
        (self.root / path).write_bytes(self.buffers[path].encode())
        self.notify("textDocument/didSave", self.document(path))

    def close(self, path):
        del self.buffers[path], self.versions[path]
        self.notify("textDocument/didClose", self.document(path))

    def file_event(self, path, kind=2):
        """1 is created, 2 changed and 3 deleted."""
        self.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.uri(path), "type": kind}]})

    # Positions

    def position(self, path, offset):
        lines = re.split(r"\r\n|\r|\n", self.text(path)[:offset])
        codec, size = _BYTES_A_UNIT[self.encoding]
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec, "surrogatepass")) // size}

    def offset(self, path, position):
        """Fails on a position that is outside its line or inside a character."""
        parts = re.split(r"(\r\n|\r|\n)", self.text(path))
        codec, size = _BYTES_A_UNIT[self.encoding]
        line = parts[2 * position["line"]].encode(codec, "surrogatepass")
        assert position["character"] * size <= len(line)
        before = line[: position["character"] * size].decode(codec, "surrogatepass")
        return sum(map(len, parts[: 2 * position["line"]])) + len(before)

    def range(self, path, start, end):
        return {"start": self.position(path, start), "end": self.position(path, end)}

    def covered(self, path, span):
        return self.text(path)[self.offset(path, span["start"]) : self.offset(path, span["end"])]

    def at(self, path, where):
        """The parameters of a request at an offset, or just inside the first place where a text stands."""
        offset = where if isinstance(where, int) else self.text(path).index(where) + 1
        return self.document(path) | {"position": self.position(path, offset)}

    # Results

    def diagnostics(self, path):
        self.settle()
        return self.published.get(self.uri(path), {}).get("diagnostics", [])

    def findings(self, path):
        """Each diagnostic's code, and the text that it underlines."""
        return [(one["code"], self.covered(path, one["range"])) for one in self.diagnostics(path)]

    def codes(self, path):
        return [one["code"] for one in self.diagnostics(path)]

    def all_findings(self):
        """The codes that are showing, by file."""
        self.settle()
        showing = {uri: [one["code"] for one in report["diagnostics"]] for uri, report in self.published.items()}
        return {self.path(uri): codes for uri, codes in showing.items() if codes}

    def popups(self):
        self.settle()
        return [one["params"]["message"] for one in self.received if one["method"] == "window/showMessage"]

    def apply_text_edits(self, path, edits):
        """To the buffer if the file is open, or else on disk."""
        spans = [(self.offset(path, edit["range"]["start"]), self.offset(path, edit["range"]["end"])) for edit in edits]
        ordered = sorted(zip(spans, edits, strict=True), key=lambda pair: pair[0])
        assert all(one[0][1] <= other[0][0] for one, other in pairwise(ordered)), "edits overlap"
        was_open = path in self.buffers
        if not was_open:
            self.open(path)
        for (start, end), edit in reversed(ordered):
            self.edit(path, start, end, edit["newText"])
        if not was_open:
            self.save(path)
            self.close(path)

    def apply(self, workspace_edit):
        for uri, edits in workspace_edit.get("changes", {}).items():
            self.apply_text_edits(self.path(uri), edits)
        for change in workspace_edit.get("documentChanges", []):
            if change.get("kind") == "rename":
                self.move_on_disk(self.path(change["oldUri"]), self.path(change["newUri"]))
            elif change.get("kind") == "create":
                self.create_on_disk(self.path(change["uri"]))
            else:
                path = self.path(change["textDocument"]["uri"])
                assert change["textDocument"]["version"] == self.versions.get(path)
                self.apply_text_edits(path, change["edits"])

    def create_on_disk(self, path):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).touch(exist_ok=False)
        self.file_event(path, 1)

    def move_on_disk(self, old, new):
        assert not (self.root / new).exists()
        (self.root / new).parent.mkdir(parents=True, exist_ok=True)
        (self.root / old).rename(self.root / new)
        self.notify("workspace/didRenameFiles", {"files": [{"oldUri": self.uri(old), "newUri": self.uri(new)}]})
