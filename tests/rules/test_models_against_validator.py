"""Our test models and our findings, against Khronos's glTF validator."""

import json
import subprocess

import pytest

from tests.rules.test_models import KIT_MODEL, PALETTE, PAWN, PICTURE, game
from tests.support.models import EMBEDDED_PICTURE, EMBEDDED_SHAPE, TRIANGLE, WITH_LINE_END, glb, gltf
from tests.support.programs import NODE_MODULES, REPOSITORY, leave_out, require

# Prints the codes of the errors in the model that it is given. A file that the model names is read from beside it.
VALIDATE = """
const { readFile } = require("node:fs/promises");
const { dirname, join } = require("node:path");
const bytesOf = async (path) => new Uint8Array(await readFile(path));
const model = process.argv[1];
const externalResourceFunction = (uri) => bytesOf(join(dirname(model), decodeURIComponent(uri)));
bytesOf(model)
  .then((bytes) => require("gltf-validator").validateBytes(bytes, { externalResourceFunction }))
  .then((report) => report.issues.messages.filter((issue) => issue.severity === 0))
  .then((errors) => console.log(JSON.stringify(errors.map((error) => error.code))));
"""
GLTF = "models/pawn.gltf"


def errors_in(model):
    if not (NODE_MODULES / "gltf-validator").exists():
        leave_out("the extension's npm packages are not installed; run `python run.py package`")
    run = subprocess.run([require("node"), "-e", VALIDATE, model], cwd=REPOSITORY, capture_output=True, check=True)
    return set(json.loads(run.stdout))


@pytest.mark.parametrize(
    ("files", "error", "code"),
    [
        (game(glb(materials=["board.001", ""], geometry_bytes=64)), None, None),
        (game(glb(EMBEDDED_PICTURE)), None, None),
        (game(WITH_LINE_END), None, None),
        (game(KIT_MODEL, {PALETTE: PICTURE}), None, None),
        (game(glb("../old%20oak.png"), {"old oak.png": PICTURE}), None, None),
        (game(gltf(EMBEDDED_SHAPE), path=GLTF), None, None),
        (game(gltf("pawn.bin"), {"models/pawn.bin": TRIANGLE}, path=GLTF), None, None),
        (game(KIT_MODEL), "IO_ERROR", "model-needs-file"),
        (game(gltf("pawn.bin"), path=GLTF), "IO_ERROR", "model-needs-file"),
        (game(glb()[:-20]), "GLB_UNEXPECTED_END_OF_CHUNK_DATA", "file-content"),
        (game(glb()[:100]), "GLB_UNEXPECTED_END_OF_CHUNK_DATA", "file-content"),
        (game(WITH_LINE_END.replace(b"\r\n", b"\n")), "GLB_UNEXPECTED_END_OF_CHUNK_DATA", "file-content"),
    ],
)
def test_we_warn_exactly_where_the_validator_finds_an_error(lint, tmp_path, files, error, code):
    assert [seen.code for seen in lint(files).loud] == ([code] if code else [])
    assert errors_in(tmp_path / (GLTF if GLTF in files else PAWN)) == ({error} if error else set())
