"""The bundled program under Node for Windows, in Wine."""

import json
import shutil

import pytest

from diceytable_ls.server.framing import Unframer, framed
from tests.support.mods import MANIFEST
from tests.support.programs import BUNDLE, REPOSITORY, require_vsix
from tests.support.wine import folder_on_drive_c, run_node, windows_path

pytestmark = pytest.mark.bundle


@pytest.fixture
def example():
    require_vsix()
    with folder_on_drive_c() as folder:
        yield shutil.copytree(REPOSITORY / "examples/lantern-race", folder / "my möd")


def test_a_mod_on_drive_c_is_checked_and_fixed(example):
    def findings(*flags):
        arguments = ["check", "--format", "json", *flags, windows_path(example)]
        result = run_node(windows_path(BUNDLE), *arguments, cwd=example.parent)
        assert result.returncode in (0, 1), result.stderr
        return [(finding["path"], finding["code"]) for finding in json.loads(result.stdout)["findings"]]

    assert findings() == [
        (f"my möd/{MANIFEST}", "path-case"),
        (f"my möd/{MANIFEST}", "engine-unchecked"),
        ("my möd/scripts/main.js", "missing-capability"),
        ("my möd/setup.json", "undeclared-asset"),
    ]
    assert findings("--fix") == [("my möd/scripts/main.js", "missing-capability")]
    assert "textures/river.png" in (example / MANIFEST).read_text()


def test_the_server_answers_in_vs_codes_spelling_of_the_drive(example):
    root = "file:///c%3A" + windows_path(example)[2:].replace("\\", "/").replace(" ", "%20").replace("ö", "%C3%B6")
    start = {"capabilities": {}, "rootUri": root, "initializationOptions": {"checkWorkspace": True}}
    messages = [
        {"id": 1, "method": "initialize", "params": start},
        {"id": 2, "method": "diceytable/flush"},
        {"id": 3, "method": "shutdown"},
        {"method": "exit"},
    ]
    stdin = b"".join(framed(json.dumps({"jsonrpc": "2.0", **message}).encode()) for message in messages)
    result = run_node(windows_path(BUNDLE), "--stdio", stdin=stdin)
    assert result.returncode == 0, result.stderr
    answers = map(json.loads, Unframer().feed(result.stdout.encode()))
    reported = {answer["params"]["uri"] for answer in answers if "method" in answer}
    assert reported == {f"{root}/{path}" for path in (MANIFEST, "setup.json", "scripts/main.js")}
