"""Models that name files outside themselves."""

import json
from unittest.mock import Mock

import pytest

from diceytable_ls.cli.computer import this_computer
from diceytable_ls.files.gltf import MAX_JSON_BYTES
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import Results
from diceytable_ls.lint.checker import check as check_mod
from diceytable_ls.mod.mod import Mod
from tests.support.git import commit_all
from tests.support.models import EMBEDDED_PICTURE, EMBEDDED_SHAPE, TRIANGLE, glb, gltf
from tests.support.mods import MANIFEST, check, manifest, piece, pretty, real_png, run, setup, write_mod

PAWN, PALETTE, PICTURE = "models/pawn.glb", "models/Textures/palette.png", real_png(1, 1)
KIT_MODEL = glb("Textures/palette.png")
NEEDS_FILE = [(MANIFEST, "model-needs-file", "warning", f'"{PAWN}"')]


def game(model, declared=None, undeclared=None, path=PAWN, **keys):
    """A mod with a piece of this model, and these other files."""
    head = manifest(assets=sorted([path, *(declared or {})]), **keys)
    scene = setup(objects=[piece(customModelAssetId=path)])
    return {MANIFEST: head, "setup.json": scene, path: model} | (declared or {}) | (undeclared or {})


@pytest.mark.parametrize(
    ("uri", "words"),
    [
        ("Textures/palette.png", f'"{PALETTE}", which is not in the mod'),
        ("C:/Users/ann/palette.png", "is outside the mod"),
        ("C:\\Users\\ann\\palette.png", "is outside the mod"),
        ("file:///home/ann/palette.png", "is outside the mod"),
        ("/Users/ann/palette.png", "is outside the mod"),
        ("/palette.png", "is outside the mod"),
        ("http://localhost:5173/palette.png", "is outside the mod"),
        ("../../palette.png", "is outside the mod"),
        ("a%00%ff.png", "is not in the mod"),
    ],
)
def test_a_picture_that_is_not_there(lint, uri, words):
    report = lint(game(glb(uri)))
    assert (report, report.fixes) == (NEEDS_FILE, [[]])
    assert words in report.messages[0] and "embeds" in report.messages[0]


@pytest.mark.parametrize("keys", [{}, {"excludedAssets": [PALETTE]}])
def test_a_picture_that_is_not_declared_is_declared_only_when_asked(lint, keys):
    report = lint(game(KIT_MODEL, undeclared={PALETTE: PICTURE}, **keys))
    assert (report, report.fixed) == (NEEDS_FILE, {})
    mended = report.fixes[0][0].value(MANIFEST)
    assert (mended["assets"], mended.get("excludedAssets", [])) == ([PALETTE, PAWN], [])


def test_one_model_gives_one_finding_wherever_its_files_lie(lint):
    files = {"assets/pawn.bin": TRIANGLE, "assets/a.png": PICTURE}
    report = lint(game(gltf("pawn.bin", "a.png", "a.png"), undeclared=files, path="assets/pawn.gltf"))
    assert [seen.code for seen in report.loud] == ["model-needs-file"]
    assert (
        report.fixes[report.index(report.loud[0])][0].title == 'Declare "assets/a.png" and "assets/pawn.bin" in assets'
    )


def test_letter_case_counts(lint):
    report = lint(game(KIT_MODEL, {"models/textures/palette.png": PICTURE}))
    assert report == NEEDS_FILE and 'is spelt "models/textures/palette.png"' in report.messages[0]


def test_a_declared_picture_that_is_missing_is_one_fault(lint):
    assert [seen.code for seen in lint(game(KIT_MODEL, {PALETTE: None}))] == ["missing-file"]


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("Textures/palette.png", PALETTE),
        ("./Textures//palette.png", PALETTE),
        ("Textures\\palette.png", PALETTE),
        ("Textures/palette.png?v=2#top", PALETTE),
        ("../art/wood.png", "art/wood.png"),
        ("old%20oak%20%C3%A9.png", "models/old oak é.png"),
        ("old oak é.png", "models/old oak é.png"),
        ("a%3Ab.png", "models/a%3Ab.png"),
        ("oak#2.png", "models/oak#2.png"),
    ],
)
def test_a_declared_picture_is_in_use(lint, uri, path):
    assert lint(game(glb(uri), {path: PICTURE})) == []


def test_size_marks_only_the_picture_that_no_model_names(tmp_path):
    root = write_mod(tmp_path, game(KIT_MODEL, {PALETTE: PICTURE, "models/spare.png": PICTURE}))
    (mod,) = json.loads(run(root, "size", "--format", "json").stdout)["mods"]
    assert [file["path"] for file in mod["files"] if file["unused"]] == ["models/spare.png"]


FALLBACK = {"byteLength": 4, "uri": "pawn.fallback.bin", "extensions": {"EXT_meshopt_compression": {"fallback": True}}}


@pytest.mark.parametrize(
    "model",
    [
        glb(),
        glb(EMBEDDED_PICTURE),
        glb("https://example.com/palette.png", "//example.com/palette.png"),
        glb(images=[{"bufferView": 0, "uri": "was.png"}, {"uri": ""}, {"uri": 7}, None]),
        glb(buffers=[FALLBACK]),
        glb(images="none", materials=[], buffers={"uri": "a.bin"}),
    ],
    ids=["plain", "embedded", "on the web", "odd images", "fallback", "odd lists"],
)
def test_no_false_alarm(lint, model):
    assert lint(game(model)) == []


@pytest.mark.parametrize("name_length", range(4))
def test_padding_does_not_hide_the_json(lint, name_length):
    assert lint(game(glb("a.png", materials=["m" * (1 + name_length)], padding=b"\0") + bytes(3))) == NEEDS_FILE


def test_a_gltf_is_read_as_people_save_it(lint):
    text = b"\xef\xbb\xbf\r\n" + gltf(EMBEDDED_SHAPE, "a.png")
    assert [seen.code for seen in lint(game(text, path="pawn.GLTF")).loud] == ["model-needs-file"]


@pytest.mark.parametrize(
    ("model", "codes"),
    [
        (lambda: "version https://git-lfs.github.com/spec/v1\n", ["unpublishable-file"]),
        (lambda: glb("gone.png", extras="x" * MAX_JSON_BYTES), []),
    ],
    ids=["in LFS", "past the limit"],
)
def test_a_model_that_is_not_read_may_name_any_picture_beside_it(lint, model, codes):
    report = lint(game(model(), {PALETTE: PICTURE, "spare.png": PICTURE}))
    assert [seen.code for seen in report] == [*codes, "unused-asset"]
    assert report[-1].underlined == '"spare.png"'


def test_the_json_is_read_once_and_the_geometry_never(tmp_path):
    model = glb("a.png", extras="x" * 5000, geometry_bytes=100_000)
    host = this_computer()
    files = Mock(wraps=host.files)
    mod, results = Mod.load(host._replace(files=files), write_mod(tmp_path, game(model)).as_posix(), RULES), Results()
    for typed in ("b", "bo", "boa"):
        mod = mod.with_buffers({MANIFEST: pretty(manifest(assets=[PAWN, typed]))})
        assert "model-needs-file" in [finding.code for finding in check_mod(mod, results=results)]
    limits = [call.args[1] for call in files.read.call_args_list if call.args[0].endswith(PAWN)]
    assert limits == [512, model.index(b"BIN\0") - 4]


def test_a_commit_is_checked_with_no_more_git_processes_for_more_models(tmp_path):
    def processes_and_findings(count):
        models = {f"{number}.glb": glb(f"{number}.png", extras="x" * 50_000) for number in range(count)}
        root = commit_all(write_mod(tmp_path / str(count), game(glb(), models)))
        counting = "sys.addaudithook(lambda event, _: event == 'subprocess.Popen' and print('git', file=sys.stderr))"
        result = run(root, "check", "--rev", "HEAD", "--format", "json", prelude=counting)
        assert json.loads(result.stdout)["findings"] == check(root, "--staged")
        return result.stderr.count("git"), result.stdout.count("model-needs-file")

    (few, found_in_few), (many, found_in_many) = processes_and_findings(1), processes_and_findings(9)
    assert (found_in_few, found_in_many) == (1, 9) and 0 < few == many
