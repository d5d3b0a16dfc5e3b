"""The merge command on three files with git's temporary names."""

import codecs
import json

import pytest

from tests.compare.versions import every_resolution
from tests.support.mods import manifest, minified, pretty, run, setup, snapshot, write_files

NAMES = BASE, OURS, THEIRS = ".merge_file_a", ".merge_file_b", ".merge_file_c"


@pytest.fixture
def merge(tmp_path):
    """Gives the exit code, the bytes that replace ours, and standard error."""

    def merge_versions(*versions, flags=(), **options):
        before = snapshot(write_files(tmp_path, dict(zip(NAMES, versions, strict=True))))
        result = run(tmp_path, "merge", *flags, *NAMES, **options)
        after = snapshot(tmp_path)
        assert after | {OURS: None} == before | {OURS: None}
        assert result.stdout == ""
        return result.returncode, after[OURS], result.stderr

    return merge_versions


@pytest.mark.parametrize("other", [b'\xef\xbb\xbf{ "n" : 1E0 }\r\n', b"not JSON \xff"])
def test_if_one_side_is_the_base_the_result_is_the_other_byte_for_byte(merge, other):
    assert merge("{}", "{}", other) == merge("{}", other, "{}") == (0, other, "")


@pytest.mark.parametrize(
    ("wrap", "key"),
    [
        (lambda items: manifest(assets=items), None),
        (lambda items: setup(packRefs=items), "packId"),
        (lambda items: {"schemaVersion": 1, "id": "d", "name": "D", "face": {}, "cards": items}, "cardId"),
        (lambda items: {"friction": 1, "tags": items}, None),
        (lambda items: {"version": 1, "fields": items}, "key"),
    ],
    ids=["manifest", "setup", "deck", "meta", "card schema"],
)
def test_the_kind_of_file_is_told_from_its_content(merge, wrap, key):
    versions = [wrap([{key: name} if key else name for name in names]) for names in ("b", "ab", "bc", "abc")]
    assert merge(*versions[:3]) == (0, pretty(versions[3]).encode(), "")


def test_the_real_path_tells_the_kind_where_the_content_cannot(merge):
    versions = [{"name": "x", "cards": [{"cardId": name} for name in names], "tags": [], "id": ""} for names in "abc"]
    assert merge(*versions)[0] == 1
    assert merge(*versions, flags=["--path", "decks/x.deck.json"])[0] == 0


@pytest.mark.parametrize(
    ("bom", "codec"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "cp1252")]
)
def test_our_encoding_and_line_ends_stay(merge, bom, codec):
    def saved(value):
        return bom + (pretty(value) + "\n").replace("\n", "\r\n").encode(codec)

    found = merge(setup(), saved(setup(name="Café")), minified(setup(objects=[{"id": "é"}])))
    assert found == (0, saved(setup(name="Café", objects=[{"id": "é"}])), "")


def test_a_character_that_our_encoding_lacks_makes_the_file_utf_8(merge):
    found = merge(setup(), pretty(setup(name="Café")).encode("cp1252"), setup(sceneId="🎲"))
    assert found == (0, pretty(setup(name="Café", sceneId="🎲")).encode(), "")


def test_each_clash_is_named_and_stays_text(merge):
    def version(color, name):
        return setup(name=name, objects=[{"id": "a", "label": "\x1b[2J##[x]", "color": color}])

    status, _, errors = merge(version(0, "a"), version(1, "b"), version(2, "c"), flags=["--path", "setup.json"])
    assert (status, errors.splitlines()) == (
        1,
        [
            'diceytable-ls: conflict in "setup.json": name is "b" in ours, and "c" in theirs.',
            'diceytable-ls: conflict in "setup.json": \\u001b[2J##\\[x]: color is 1 in ours, and 2 in theirs.',
        ],
    )


def test_what_does_not_parse_is_merged_line_by_line(merge):
    base = '{\n"a": 0,\n"b": 0,\n"c": 0,\n"d": 0\n}\n'
    ours, theirs = base.replace('"a": 0', '"a": 1'), base.replace('"d": 0', '"d": 0,')
    status, result, errors = merge(base, ours, theirs)
    assert (status, result) == (0, b'{\n"a": 1,\n"b": 0,\n"c": 0,\n"d": 0,\n}\n')
    assert "line by line, since their version is not valid JSON. Line 5, column 7: " in errors


def test_a_line_conflict_holds_both_versions(merge):
    status, result, _ = merge("{}", '{"a":1}', '{"a":')
    assert (status, every_resolution(result.decode())) == (1, ['{"a":1}\n', '{"a":\n'])


def test_what_git_cannot_merge_either_is_left_alone(merge):
    ours = '{"a":1}'.encode("utf-16")
    status, result, errors = merge("{}", ours, '{"a":')
    assert (status, result) == (2, ours) and "Git could not merge it" in errors


def test_a_file_that_both_sides_added_holds_both_versions(merge):
    status, result, errors = merge("", '{"mass":1}', '{"mass":2}')
    assert (status, list(map(json.loads, every_resolution(result.decode())))) == (1, [{"mass": 1}, {"mass": 2}])
    assert "both sides have added it" in errors


@pytest.mark.parametrize("base", ["", '{"mass":1,}'], ids=["added twice", "mended twice"])
def test_two_sides_that_differ_only_in_layout_need_no_base(merge, base):
    assert merge(base, '{"mass":1}', '{\r\n  "mass": 1.0\r\n}') == (0, b'{"mass":1}', "")


def test_a_clash_tells_a_piece_from_its_namesakes(merge):
    def version(color):
        return setup(objects=[{"id": "a", "label": "Pawn"}, {"id": "b", "label": "Pawn", "color": color}])

    assert "Pawn: color (id b) is 1 in ours" in merge(version(0), version(1), version(2))[2]


def test_a_stray_byte_is_not_lost(merge):
    ours = '{"a":"é'.encode() + b'\xff"}'
    status, result, errors = merge("{}", ours, '{"b":1}')
    assert status == 1
    assert ours in result
    assert "This byte does not fit" in errors


def test_a_crash_gives_the_line_merge(merge):
    prelude = "import diceytable_ls.compare.merge as merge\nmerge.merge_documents = None"
    status, result, errors = merge("{}", '{"a":1}', '{"b":1}', prelude=prelude)
    assert (status, every_resolution(result.decode())) == (1, ['{"a":1}\n', '{"b":1}\n'])
    assert "a bug of ours" in errors


def test_a_file_past_the_limit_leaves_ours_alone(merge):
    status, result, errors = merge("{}", '{"a":1}', bytes(64 * 2**20 + 1))
    assert (status, result) == (2, b'{"a":1}')
    assert "the limit of 64 MiB" in errors


def test_a_missing_file_leaves_ours_alone(merge):
    status, result, errors = merge("{}", '{"a":1}', None)
    assert (status, result) == (2, b'{"a":1}')
    assert f'"{THEIRS}" cannot be read' in errors


@pytest.mark.parametrize(("mishap", "result"), [("raise OSError('No room')", "ab"), ("signal.raise_signal(15)", "abc")])
def test_a_write_that_fails_or_is_stopped_leaves_no_temporary_file(tmp_path, mishap, result):
    write_files(tmp_path, {BASE: dict.fromkeys("b"), OURS: dict.fromkeys("ab"), THEIRS: dict.fromkeys("bc")})
    prelude = f"import signal\ndef fsync(_): {mishap}\nos.fsync = fsync"
    assert run(tmp_path, "merge", *NAMES, prelude=prelude).returncode not in (0, 1)
    files = snapshot(tmp_path)
    assert files.keys() == set(NAMES) and list(json.loads(files[OURS])) == list(result)
