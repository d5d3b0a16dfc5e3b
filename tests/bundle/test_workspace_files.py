"""What the browser's file system asks the editor for, with the real server on top. Neither needs Pyodide."""

import json

import pytest

from diceytable_ls.bundled.workspace_files import NotFetched, WorkspaceFiles
from diceytable_ls.files.system import Host
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.shared.examples import files_of
from diceytable_ls.server.server import Server
from tests.support.memory import Memory
from tests.support.mods import MANIFEST, manifest, piece, pretty, setup
from tests.support.profiles import PROFILES

ROOT = "vfs://github/me/mod"
INFO = 3
# Their examples need git, or a look at the first bytes of a file.
UNKNOWABLE = {
    "nested-mod",
    "untracked-file",
    "publish-conflict",
    "unpublishable-file",
    "file-content",
    "model-needs-file",
    "large-picture",
}


class Browser:
    """Stands in for the worker and for the extension, which answers from `files`."""

    def __init__(self, files, failing=()):
        """`failing` holds the questions, each a kind and a path, for which the connection breaks."""
        self.disk = Memory({f"{ROOT}/{path}": data for path, data in files.items()})
        self.files, self.trips, self.downloads, self.showing, self.saves = WorkspaceFiles(["vfs"]), 0, [], {}, {}
        self.results, self.failing = {}, failing
        self.server = Server(Host(self.files, run_git=None), self._hear)
        options = {"checkWorkspace": True}
        self.send("initialize", id=1, rootUri=ROOT, capabilities=PROFILES["vscode"], initializationOptions=options)

    def send(self, method, id=None, **params):
        message = {"jsonrpc": "2.0", "method": method, "params": params} | ({"id": id} if id else {})
        self.files.prepare_for(method)
        self._until_done(lambda: self.server.receive(json.dumps(message).encode()))

    def write_unnoticed(self, path, data):
        location = f"{ROOT}/{path}"
        self.disk.write(location, data)
        self.saves[location] = self.saves.get(location, 0) + 1

    def save(self, path, data):
        self.write_unnoticed(path, data)
        self.send("workspace/didChangeWatchedFiles", changes=[{"uri": f"{ROOT}/{path}", "type": 2}])

    def codes(self):
        self._until_done(self.server.idle)
        return [found["code"] for diagnostics in self.showing.values() for found in diagnostics]

    def _hear(self, body):
        message = json.loads(body)
        if message.get("method") == "textDocument/publishDiagnostics":
            self.showing[message["params"]["uri"]] = message["params"]["diagnostics"]
        elif "result" in message:
            self.results[message["id"]] = message["result"]

    def _until_done(self, work):
        while True:
            try:
                return work()
            except NotFetched as missing:
                self.trips += 1
                for question in missing.questions:
                    self.files.learn(question, self._answer(*question))

    def _answer(self, kind, location):
        if (kind, location.removeprefix(f"{ROOT}/")) in self.failing:
            return {"error": "ECONNABORTED"}
        try:
            status = self.disk.status(location)
            if kind == "listing":
                return self.disk.listing(location)._asdict()
        except OSError:
            return {"error": "ENOENT"}
        if kind == "content":
            self.downloads.append(location.removeprefix(f"{ROOT}/"))
            return {"content": self.disk.read(location)}
        modified = self.saves.get(location, 0)
        return {"size": status.size, "modified": modified, "isFolder": status.is_folder, "isWritable": True}


def mod_with_models(count):
    models = [f"models/{number}/piece.glb" for number in range(count)]
    sidecars = [model.replace(".glb", ".meta.json") for model in models]
    scene = setup(objects=[piece(model, customModelAssetId=model) for model in models])
    texts = {MANIFEST: manifest(assets=models + sidecars), "setup.json": scene} | {path: {} for path in sidecars}
    return {path: pretty(value).encode() for path, value in texts.items()} | dict.fromkeys(models, b"glTF")


@pytest.mark.parametrize("code", RULES)
def test_a_rule_gives_its_finding_unless_that_cannot_be_known(code):
    assert Browser(files_of(RULES[code].good)).codes() == []
    assert Browser(files_of(RULES[code].bad)).codes() == ([] if code in UNKNOWABLE else [code])


def test_many_models_take_no_more_trips_and_none_is_downloaded():
    few, many = Browser(mod_with_models(2)), Browser(mod_with_models(200))
    assert few.codes() == many.codes() == []
    assert many.trips == few.trips
    assert [path for path in many.downloads if not path.endswith(".json")] == []


def test_a_picture_is_not_downloaded_only_because_players_load_it():
    browser = Browser(files_of(RULES["large-picture"].good))
    browser.codes()
    assert [path for path in browser.downloads if not path.endswith(".json")] == []


def test_after_a_change_only_that_file_is_downloaded_again():
    files = mod_with_models(20)
    browser = Browser(files)
    assert browser.codes() == []
    browser.downloads.clear()
    browser.save(MANIFEST, files[MANIFEST].replace(b"game-pack", b"game-puck"))
    assert browser.codes() != []
    assert browser.downloads == [MANIFEST]


def test_a_large_file_is_not_downloaded_for_its_checksum():
    files = files_of(RULES["asset-checksum"].bad)
    (model,) = files.keys() - {MANIFEST, "setup.json"}
    browser = Browser(files | {model: bytes(5_000_000)})
    browser.codes()
    assert model not in browser.downloads


def test_a_fix_to_a_closed_file_follows_a_change_that_nobody_announced():
    files = files_of(RULES["undeclared-asset"].bad)
    browser, scene = Browser(files), f"{ROOT}/setup.json"
    assert browser.codes() == ["undeclared-asset"]
    (finding,) = browser.showing[scene]

    def line_of_the_fix(request):
        params = {"textDocument": {"uri": scene}, "range": finding["range"], "context": {"diagnostics": [finding]}}
        browser.send("textDocument/codeAction", id=request, **params)
        return browser.results[request][0]["edit"]["documentChanges"][0]["edits"][0]["range"]["start"]["line"]

    before = line_of_the_fix(2)
    browser.write_unnoticed(MANIFEST, b"\n\n" + files[MANIFEST])
    assert line_of_the_fix(3) == before + 2


@pytest.mark.parametrize("kind", ["status", "content"])
@pytest.mark.parametrize("path", [MANIFEST, "setup.json", "models/0/piece.meta.json"])
def test_a_failed_download_is_no_fault_and_is_tried_again_after_a_save(kind, path):
    browser = Browser(mod_with_models(1), failing=[(kind, path)])
    browser.codes()
    assert [found for findings in browser.showing.values() for found in findings if found["severity"] < INFO] == []
    if kind == "content":
        assert "could not be downloaded" in browser.showing[f"{ROOT}/{path}"][0]["message"]
    browser.failing = []
    browser.save("README.md", b"")
    assert browser.codes() == []


def test_a_failed_look_for_the_settings_is_no_finding():
    assert Browser(mod_with_models(1), failing=[("status", ".diceytable-ls.toml")]).codes() == []


def test_an_lfs_pointer_is_not_taken_for_the_model_itself():
    pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:%b\nsize 5000000\n" % (b"a" * 64)
    model = {"id": "bot", "path": "bot.onnx", "sizeBytes": 5_000_000, "sha256": "a" * 64}
    head = manifest(assets=["bot.onnx"], aiModels=[model])
    files = {MANIFEST: pretty(head).encode(), "setup.json": pretty(setup()).encode()}
    assert Browser(files | {"bot.onnx": pointer}).codes() == []
    assert Browser(files | {"bot.onnx": b"a small model"}).codes() == ["asset-checksum"]
