import codecs

import pytest

from diceytable_ls.lint.checker import check
from tests.support.findings import load
from tests.support.mods import MANIFEST, manifest, minified, piece, png, pretty, setup, write_mod

DATA = "data/scores.json"


def with_data(content):
    return {MANIFEST: manifest(assets=[DATA]), DATA: content}


@pytest.mark.parametrize(
    ("text", "token", "cause", "is_safe"),
    [
        ('{"a": [1,]}', ",", "trailing comma", True),
        ('{"a": 1 "b": 2}', '"b"', "comma is missing", False),
        ('{"a": 1 // one\n}', "// one", "comments", False),
        ('{"a": “x”}', "“x”", "Curly quotes", False),
        ("{'a': 1}", "'a'", "Single quotes", False),
        ("{a: 1}", "a", "double quotes", False),
        ('{"a": True}', "True", "Write true", False),
        ('{"a": NaN}', "NaN", "not a JSON number", False),
        ('{"a": 1', "{", "never closed", False),
        ("", "", "empty", False),
    ],
)
def test_syntax_names_the_cause(lint, text, token, cause, is_safe):
    report = lint(with_data(text))
    assert report == [(DATA, "syntax", "error", token)]
    assert cause in report.messages[0]
    assert bool(report.fixed) == is_safe


def test_other_checks_run_past_a_stray_comma(lint, layout):
    text = layout(manifest(assets=["gone.png"], version="1")).replace('"gone.png"', '"gone.png",')
    assert [seen.code for seen in lint({MANIFEST: text})] == ["version-not-semver", "missing-file", "syntax"]


def test_after_a_lost_bracket_only_earlier_values_are_judged(lint, layout):
    keys = {"compatibility": {"engine": "^0.1"}} | manifest(compatibility=..., assets=["a.png"], mascot=1, tags=7)
    files = {"setup.json": setup(objects=[piece(boardImageUrl="b.png")]), "a.png": png(), "b.png": png()}
    report = lint(files | {MANIFEST: layout(keys).replace("]", "")})
    assert [seen.code for seen in report] == ["engine-unchecked", "syntax"]


def test_a_half_typed_value_has_one_finding(lint):
    text = pretty(manifest()).replace('"game-pack"', '"game')
    assert lint({MANIFEST: text}) == [(MANIFEST, "syntax", "error", '"game')]


def test_a_merge_conflict_is_named_and_nothing_is_fixed(lint):
    keys = {"compatibility": {"engine": "^0.1"}} | manifest(compatibility=...)
    conflict = '<<<<<<< HEAD\n  "name": "A",\n=======\n  "name": "B",\n>>>>>>> theirs\n'
    report = lint({MANIFEST: codecs.BOM_UTF8 + pretty(keys).replace('  "name": "Lanterns",\n', conflict).encode()})
    assert [seen.code for seen in report] == ["encoding", "engine-unchecked", "syntax"]
    assert "merge-conflict" in report.messages[2]
    assert report.fixes == [[], [], []]


@pytest.mark.parametrize(
    ("path", "keys"), [("gametable.mod.json", {}), ("main.js", {"entry": {"setup": "setup.json", "script": "main.js"}})]
)
def test_nor_is_a_legacy_manifest_or_a_script_with_a_conflict(lint, path, keys):
    report = lint({MANIFEST: manifest(**keys), path: "<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> theirs\n".encode("utf-16")})
    assert {seen.path for seen in report} == {path}
    assert not any(report.fixes)


@pytest.mark.parametrize(
    ("codec", "severity", "token", "is_safe"),
    [
        ("utf-8-sig", "warning", "{", True),
        ("cp1252", "warning", "é", False),
        ("utf-16", "error", "{", True),
        ("utf-16-le", "error", "{", True),
        ("utf-16-be", "error", "{", True),
    ],
)
def test_encoding_is_reported_once_and_the_file_is_still_checked(lint, codec, severity, token, is_safe):
    report = lint({MANIFEST: pretty(manifest(name="Café", version="1")).replace("\n", "\r\n").encode(codec)})
    assert report == [(MANIFEST, "encoding", severity, token), (MANIFEST, "version-not-semver", "warning", '"1"')]
    assert [fix.safe for fix in report.fixes[0]] == [is_safe]


def test_converting_from_a_guessed_code_page_is_not_preferred(tmp_path):
    (finding,) = check(load(write_mod(tmp_path, {MANIFEST: pretty(manifest(name="Шашки")).encode("cp1251")})))
    assert [fix.evident for fix in finding.problem.fixes] == [False]


@pytest.mark.parametrize(
    ("text", "count", "fixed"),
    [
        ('{"a": 1, "a": 1}', 1, '{"a": 1}'),
        ('{"a": 1, "\\u0061": 1.0, "a": 1}', 2, '{"a": 1}'),
        ('[[{"x": {"a": [1], "b": 2, "a": [1]}}]]', 1, '[[{"x": {"a": [1], "b": 2}}]]'),
        ('{"a": 1, "a": 2}', 1, None),
        ('{"a": 1, "a": true}', 1, None),
        ('{"a": 1, "a": 2, "a": 1}', 2, None),
    ],
)
def test_a_doubled_key_is_dropped_only_if_equal(lint, text, count, fixed):
    report = lint(with_data(text))
    assert [seen[1:3] for seen in report] == [("duplicate-key", "warning")] * count
    assert report.fixed.get(DATA) == fixed


def test_the_last_of_two_keys_is_checked(lint):
    text = minified(manifest(assets=["first.png"]))[:-1] + ',"assets":["last.png"]}'
    assert [seen[1::2] for seen in lint({MANIFEST: text})] == [
        ("duplicate-key", '"assets"'),
        ("missing-file", '"last.png"'),
    ]


def test_which_files_are_read(lint):
    broken = '{"kind": 7,}'
    unread = ("notes.json", "a.glb.link.json", "thumbnails/index.json", "screenshots/a.json", ".vscode/a.meta.json")
    files = dict.fromkeys((*unread, DATA, "a.meta.json"), broken)
    report = lint(files | {MANIFEST: manifest(assets=[DATA, "a.glb.link.json"])})
    assert [seen[:2] for seen in report.loud] == [("a.meta.json", "syntax"), (DATA, "syntax")]


@pytest.mark.parametrize(
    ("path", "has_template"), [("a.deck.json", True), ("setup.json", True), ("a.prefab.json", False), (DATA, False)]
)
def test_an_empty_file_tells_of_its_template(lint, path, has_template):
    report = lint({MANIFEST: manifest(assets=[path]), path: "\n"})
    assert [(seen.path, seen.code) for seen in report] == [(path, "syntax")]
    assert ("template" in report.messages[0]) == has_template
