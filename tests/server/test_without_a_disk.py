"""The whole server on a mod that exists only in memory, with no thread, no process and no disk."""

import json
import threading

import pytest

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.shared.examples import files_of
from diceytable_ls.server.server import Server
from tests.support.findings import in_memory
from tests.support.mods import MANIFEST
from tests.support.profiles import PROFILES

ROOT = "vfs://github/me/mod"
FELT = "textures/felt.webp"


class NotFetched(BaseException):
    pass


class Client:
    def __init__(self, host, profile="vscode"):
        self.sent, self.showing = [], {}
        self.server = Server(host, lambda body: self.sent.append(json.loads(body)))
        options = {"checkWorkspace": True}
        self.ask("initialize", rootUri="vfs://github/me", capabilities=PROFILES[profile], initializationOptions=options)

    def tell(self, method, **params):
        self.server.receive(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def ask(self, method, **params):
        self.server.receive(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode())
        return self.sent.pop()["result"]

    def open(self, path, text):
        item = {"uri": f"{ROOT}/{path}", "languageId": "json", "version": 1, "text": text}
        self.tell("textDocument/didOpen", textDocument=item)

    def retype(self, path, text):
        document = {"uri": f"{ROOT}/{path}", "version": 2}
        self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def diagnostics(self):
        self.server.idle()
        reports = [one["params"] for one in self.sent if one["method"] == "textDocument/publishDiagnostics"]
        latest = {report["uri"].removeprefix(ROOT + "/"): report["diagnostics"] for report in reports}
        return {path: found for path, found in latest.items() if found}

    def codes(self):
        return {path: [one["code"] for one in found] for path, found in self.diagnostics().items()}


@pytest.fixture(autouse=True)
def no_new_threads(monkeypatch):
    """Counting threads would not do: those that other tests started may end at any moment."""
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("the server started a thread"))


def host_with(example):
    return in_memory(files_of(example), ROOT, ["vfs"])


def test_from_a_finding_to_its_fix():
    host = host_with(RULES["undeclared-asset"].bad)
    client = Client(host)
    (found,) = client.diagnostics()["setup.json"]
    scene = {"uri": f"{ROOT}/setup.json"}
    assert (
        "Not declared"
        in client.ask("textDocument/hover", textDocument=scene, position=found["range"]["end"])["contents"]["value"]
    )
    fix, *_ = client.ask(
        "textDocument/codeAction", textDocument=scene, range=found["range"], context={"diagnostics": []}
    )
    (change,) = fix["edit"]["documentChanges"]
    assert change["textDocument"]["uri"] == f"{ROOT}/{MANIFEST}" and FELT in change["edits"][0]["newText"]

    client.open(MANIFEST, files_of(RULES["undeclared-asset"].good)[MANIFEST].decode())
    assert client.codes() == {}
    host.files.remove(f"{ROOT}/{FELT}")
    client.tell("workspace/didChangeWatchedFiles", changes=[{"uri": f"{ROOT}/{FELT}", "type": 3}])
    assert client.codes() == {MANIFEST: ["missing-file"]}


def test_a_uri_of_a_scheme_that_is_not_served_gets_nothing():
    client = Client(host_with(RULES["undeclared-asset"].bad))
    assert client.ask("diceytable/serves", uri=f"{ROOT}/setup.json")
    assert not client.ask("diceytable/serves", uri="file://github/me/mod/setup.json")


def test_work_that_a_read_cuts_short_can_be_run_again():
    host = host_with(RULES["undeclared-asset"].bad)
    fetched = set()

    def fetching(method):
        def call(*arguments):
            if (method, arguments) not in fetched:
                fetched.add((method, arguments))
                raise NotFetched
            return method(*arguments)

        return call

    for name in ("listing", "status", "read"):
        setattr(host.files, name, fetching(getattr(host.files, name)))
    client = Client(host)
    client.open(MANIFEST, files_of(RULES["undeclared-asset"].bad)[MANIFEST].decode())
    assert not fetched
    for _ in range(100):
        try:
            assert client.codes() == {"setup.json": ["undeclared-asset"]}
            return
        except NotFetched:
            continue
    pytest.fail("the server never got through")


def test_the_notice_of_a_move_reads_no_file_and_its_edit_follows_when_idle():
    """After a Rename that was cancelled, the same move in the explorer can be told only once it is made."""
    host = host_with(RULES["undeclared-asset"].good)
    client, text = Client(host), files_of(RULES["undeclared-asset"].good)[MANIFEST].decode()
    before = text[: text.index(FELT)]
    position = {"line": before.count("\n"), "character": len(before.rpartition("\n")[2])}
    client.ask("textDocument/rename", textDocument={"uri": f"{ROOT}/{MANIFEST}"}, position=position, newName="a.webp")
    files = [{"oldUri": f"{ROOT}/{FELT}", "newUri": f"{ROOT}/a.webp"}]
    assert client.ask("workspace/willRenameFiles", files=files) is None
    host.files.rename(f"{ROOT}/{FELT}", f"{ROOT}/a.webp")

    def not_fetched(*_):
        raise NotFetched

    with pytest.MonkeyPatch.context() as patch:
        for name in ("listing", "status", "stamp", "read"):
            patch.setattr(host.files, name, not_fetched)
        client.tell("workspace/didRenameFiles", files=files)
        with pytest.raises(NotFetched):
            client.server.idle()
    client.server.idle()
    (edit,) = [one["params"]["edit"] for one in client.sent if one["method"] == "workspace/applyEdit"]
    assert [change["edits"][0]["newText"] for change in edit["documentChanges"]] == ['"a.webp"'] * 2


def test_a_change_that_the_watcher_misses_is_noticed_at_the_very_next_edit():
    host = host_with(RULES["undeclared-asset"].good)
    client, text = Client(host), files_of(RULES["undeclared-asset"].good)[MANIFEST].decode()
    client.open(MANIFEST, text)
    assert client.codes() == {}
    host.files.remove(f"{ROOT}/{FELT}")
    client.retype(MANIFEST, text + " ")
    assert client.codes() == {MANIFEST: ["missing-file"]}


@pytest.mark.parametrize(
    ("example", "path", "data", "expected"),
    [
        (
            RULES["media-size"].good,
            "media/cover.png",
            files_of(RULES["media-size"].bad)["media/cover.png"],
            "media-size",
        ),
        (RULES["undeclared-asset"].good, FELT, b"version https://git-lfs.github.com/spec/v1", "unpublishable-file"),
    ],
)
def test_without_a_watcher_a_rewritten_picture_is_noticed_at_the_next_edit(example, path, data, expected):
    host = host_with(example)
    client, text = Client(host, "neovim"), files_of(example)[MANIFEST].decode()
    client.open(MANIFEST, text)
    assert client.codes() == {}
    host.files.write(f"{ROOT}/{path}", data)
    client.retype(MANIFEST, text + " ")
    assert client.codes() == {MANIFEST: [expected]}
