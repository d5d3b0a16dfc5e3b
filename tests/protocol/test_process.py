"""The server as a process: its start, its end, its streams, and what it costs to keep running."""

import os
import subprocess

import pytest

from tests.support.editor import RefusedError, patched
from tests.support.git import commit_all
from tests.support.mods import COMMAND, MANIFEST, manifest, minified, piece, setup, write_files, write_mod
from tests.support.profiles import PROFILES

pytestmark = pytest.mark.servers("process", "bundled")

# Logs each file that is opened, each folder that is listed, and the size of each text that is parsed.
SPY = """
from functools import partial
from diceytable_ls.syntax.document import Document
print = partial(print, file=sys.stderr)
sys.addaudithook(lambda event, args: event in ("open", "os.scandir", "os.listdir") and print("saw", event, args[0]))
parse = Document.__init__
Document.__init__ = lambda self, text, *rest: print("parsed", len(text)) or parse(self, text, *rest)
"""


def with_rule(body):
    """The server's command, with the check of one rule replaced."""
    rule = "from diceytable_ls.lint.catalog import RULES\nobject.__setattr__(RULES['engine-missing'], 'check', check)"
    return patched(f"def check(mod):\n    {body}\n{rule}")


@pytest.mark.servers("memory")
@pytest.mark.parametrize(
    ("profile", "encoding"), [("vscode", "utf-16"), ("neovim", "utf-8"), ("emacs", "utf-32"), ("bare", "utf-16")]
)
def test_what_the_server_announces(join, profile, encoding):
    editor = join(profile)
    assert editor.encoding == encoding
    assert "diagnosticProvider" not in editor.server
    assert editor.server["textDocumentSync"]["change"] == 2
    assert profile == "bare" or editor.server["workspace"]["fileOperations"]["willRename"]["filters"]


def test_unknown_enum_values_are_no_obstacle_and_everything_is_watched(tmp_path, start):
    write_mod(tmp_path, {MANIFEST: manifest(type="x")})
    documents = {
        "publishDiagnostics": {"tagSupport": {"valueSet": [1, 2, -1]}},
        "hover": {"contentFormat": ["asciidoc"]},
        "completion": {"completionItemKind": {"valueSet": [1, 99]}},
    }
    editor = start(PROFILES["vscode"] | {"textDocument": documents, "general": {"positionEncodings": ["utf-7"]}})
    editor.open(MANIFEST)
    editor.file_event(MANIFEST, 99)
    assert editor.findings(MANIFEST) == [("unknown-mod-type", '"x"')]
    assert editor.request("textDocument/completion", editor.at(MANIFEST, '"x"') | {"context": {"triggerKind": 99}})
    (asked,) = (one["params"] for one in editor.received if one["method"] == "client/registerCapability")
    assert asked["registrations"][0]["registerOptions"]["watchers"] == [{"globPattern": "**/*"}]


@pytest.mark.servers("process")
def test_bad_messages_are_answered_or_logged_and_never_shown(tmp_path, start):
    write_mod(tmp_path)
    editor = start(command=patched("from diceytable_ls.server.workspace import *\nWorkspace.close = 0"), may_crash=True)
    for method, params, code in [
        ("textDocument/hover", {"position": "here"}, -32602),
        ("textDocument/hover", None, -32602),
        ("no/such", {}, -32601),
        (5, {}, -32600),
        ("initialize", {"capabilities": {}}, -32600),
        ("diceytable/serves", {}, -32602),
        ("workspace/executeCommand", {"command": "no.such"}, -32602),
    ]:
        with pytest.raises(RefusedError) as refusal:
            editor.request(method, params)
        assert refusal.value.code == code, method
    editor.process.stdin.write(b"Content-Length: 3\r\n\r\n{{{")
    editor.notify("textDocument/didOpen", {"textDocument": 1})
    editor.notify("$/cancelRequest", {"id": 404})
    editor.open("setup.json")
    editor.close("setup.json")
    editor.open(MANIFEST, "[")
    assert editor.codes(MANIFEST) == ["syntax"]
    assert editor.popups() == []
    assert "not callable" in editor.log


@pytest.mark.servers("process")
def test_a_rule_that_prints_and_fails_silences_no_other(tmp_path, start):
    write_mod(tmp_path, {MANIFEST: manifest(type="x")})
    editor = start(command=with_rule("import os; print('one'); os.write(1, b'two'); 1 / 0"), may_crash=True)
    editor.open(MANIFEST)
    assert editor.codes(MANIFEST) == ["unknown-mod-type"]
    assert editor.popups() == []
    assert all(word in editor.log for word in ("one", "two", "engine-missing", "ZeroDivisionError"))


def test_exit_after_shutdown_succeeds(start):
    editor = start()
    editor.request("shutdown", None)
    with pytest.raises(RefusedError) as refusal:
        editor.request("textDocument/documentSymbol", editor.document(MANIFEST))
    assert refusal.value.code == -32600
    editor.notify("exit", None)
    assert editor.process.wait(60) == 0


def test_exit_without_shutdown_fails(start):
    editor = start()
    editor.notify("exit", None)
    assert editor.process.wait(60) == 1


@pytest.mark.servers("process")
def test_the_server_ends_with_its_input_even_in_the_middle_of_a_check(tmp_path, start):
    write_mod(tmp_path)
    editor = start("bare", command=with_rule("while True: pass"))
    editor.open(MANIFEST)
    editor.send({"id": 99, "method": "diceytable/flush"})
    editor.process.stdin.close()
    assert editor.process.wait(60) == 1


def test_a_burst_of_edits_to_a_long_line_is_checked_once(tmp_path, join):
    write_mod(tmp_path, {"setup.json": setup(objects=[piece(f"p{n}", note="🎲" * 250) for n in range(1000)])}, minified)
    editor = join()
    editor.open("setup.json")
    assert editor.codes("setup.json") == []
    editor.received.clear()
    at = editor.text("setup.json").index("P999")
    changes = [{"range": editor.range("setup.json", at, at), "text": "x"}]
    documents = ({"uri": editor.uri("setup.json"), "version": version} for version in range(2, 22))
    edits = [{"textDocument": document, "contentChanges": changes} for document in documents]
    editor.send(*({"method": "textDocument/didChange", "params": edit} for edit in edits))
    hover = editor.request("textDocument/hover", editor.at("setup.json", at))
    editor.settle()
    assert hover["range"]["end"]["character"] - hover["range"]["start"]["character"] == len('"P999"') + 20
    assert [message["params"]["version"] for message in editor.received] == [21]


@pytest.mark.servers("process")
def test_a_catalogue_is_not_read_on_each_keystroke_nor_a_home_folder_walked(tmp_path, start):
    catalogue = minified([{"id": number, "text": "x" * 2000} for number in range(4000)])
    write_mod(tmp_path / "mod", {MANIFEST: manifest(assets=["all.cards.json"]), "all.cards.json": catalogue})
    unvisited = ["Photos/2024/May/trip/a.png", "mod/node_modules/left-pad/a.js", "mod/.git/objects/a"]
    write_files(tmp_path, dict.fromkeys(unvisited, "") | {"notes.json": "{"})
    editor = start("neovim", command=patched(SPY), options={"checkWorkspace": True})
    editor.open("notes.json")
    editor.open(f"mod/{MANIFEST}")
    editor.save(f"mod/{MANIFEST}")
    editor.settle()
    before = editor.log
    for _ in range(10):
        editor.replace(f"mod/{MANIFEST}", "Lanterns", "Lanterns!")
        assert editor.all_findings() == {}
    assert "all.cards.json" in before
    assert "all.cards.json" not in editor.log.removeprefix(before)
    assert editor.log.count(f"parsed {len(catalogue)}\n") == 1
    listed = {line.split(" ", 2)[2] for line in editor.log.splitlines() if line.startswith("saw os.")}
    near = {str(tmp_path / folder) for folder in ("", "mod", "Photos", "Photos/2024", "Photos/2024/May")}
    assert {folder for folder in listed if folder.startswith(str(tmp_path))} == near


@pytest.mark.servers("process")
def test_git_is_not_asked_while_the_author_types_or_saves(tmp_path, start):
    commit_all(write_mod(tmp_path))
    # What git wrote a moment ago has no stamp to go by yet.
    for path in (tmp_path / ".git").rglob("*"):
        os.utime(path, ns=(10**18 + 1, 10**18 + 1))
    spy = 'sys.addaudithook(lambda event, args: event == "subprocess.Popen" and print("ran", file=sys.stderr))'
    editor = start("neovim", command=patched(spy))
    editor.open(MANIFEST)
    editor.settle()
    before = editor.log
    for old, new in [("[]", '["a.png"]'), ("a.png", "ab.png")]:
        editor.replace(MANIFEST, old, new)
        editor.save(MANIFEST)
        assert editor.codes(MANIFEST) == ["missing-file"]
    assert "ran" in before and editor.log == before


@pytest.mark.servers("process")
def test_a_request_before_initialize_is_refused_and_a_notification_dropped(tmp_path, start):
    write_mod(tmp_path, {MANIFEST: manifest(type="x")})
    editor = start(initialize=False, command=[*COMMAND, "--stdio", "--clientProcessId=1"])
    editor.open(MANIFEST)
    with pytest.raises(RefusedError) as refusal:
        editor.request("textDocument/hover", editor.at(MANIFEST, 1))
    assert refusal.value.code == -32002
    assert editor.request("initialize", {"capabilities": {}})["capabilities"]
    assert editor.all_findings() == {}


@pytest.mark.parametrize(("body", "code"), [(b"{{{", -32700), (b'"\xff"', -32700), (b"[1]", -32600)])
def test_a_message_that_is_none_gets_an_error_without_an_id(join, body, code):
    editor = join()
    editor.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    editor.process.stdin.flush()
    answer = editor.wait_for(lambda message: "error" in message)
    assert (answer["id"], answer["error"]["code"]) == (None, code)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_server_that_cannot_be_heard_says_so_and_ends():
    body = b'{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'
    pipe = subprocess.PIPE
    with open("/dev/full", "wb") as full, subprocess.Popen(COMMAND, stdin=pipe, stdout=full, stderr=pipe) as server:
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()
        assert server.wait(60) == 2
        assert b"could not be written in full" in server.stderr.read()
