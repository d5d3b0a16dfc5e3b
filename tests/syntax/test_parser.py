import json
import re

import pytest

from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.scanner import MAX_DEPTH
from diceytable_ls.text.edits import apply_edits
from tests.support.json_texts import assert_parses_like_json
from tests.support.mods import manifest, piece, setup
from tests.syntax.fuzz import try_seed

SCENE = setup(objects=[piece("pawn", boardImageUrl="a.png"), piece("rook")], tags=["x", "y"], last=True)


def test_it_agrees_with_a_strict_reader_on_random_texts():
    for seed in range(1500):
        try_seed(seed)


@pytest.mark.parametrize(
    ("text", "underlined", "cause", "repaired"),
    [
        ('{"a":[1,],"z":1}', ",", "trailing comma", '{"a":[1],"z":1}'),
        ('{"a":1 "z":1}', '"z"', "comma is missing", '{"a":1, "z":1}'),
        ('{"a":[{}{}],"z":1}', "{", "comma is missing", '{"a":[{},{}],"z":1}'),
        ('{"a":"x""z":1}', '"z"', "comma is missing", '{"a":"x","z":1}'),
        ('{"a":1,,"z":1}', ",", "no item before", '{"a":1,"z":1}'),
        ('{"a":1;"z":1}', ";", "semicolons", '{"a":1,"z":1}'),
        ('{"a" 1,"z":1}', '"a"', "colon is missing", '{"a": 1,"z":1}'),
        ('{"a"=1,"z":1}', "=", '":"', '{"a":1,"z":1}'),
        ('{// note\n"z":1}', "// note", "comments", '{\n"z":1}'),
        ('{/* a */"z":1}', "/* a */", "comments", '{"z":1}'),
        ('{“a”:1,"z":1}', "“a”", "Curly", '{"a":1,"z":1}'),
        ('{"a":“it’s”,"z":1}', "“it’s”", "Curly", '{"a":"it’s","z":1}'),
        ('{"a":"x”,"z":1}', '"x”', "Curly", '{"a":"x","z":1}'),
        ("{'a':1,\"z\":1}", "'a'", "Single", '{"a":1,"z":1}'),
        ('{a:1,"z":1}', "a", "double quotes", '{"a":1,"z":1}'),
        ('{"a":My Mod,"z":1}', "My Mod", "double quotes", '{"a":"My Mod","z":1}'),
        ('{"a":True,"z":1}', "True", "Write true", '{"a":true,"z":1}'),
        ('{"a":"x,"z":1}', '"x', "closing quote", '{"a":"x","z":1}'),
        ('{"a":"x,\n"z":1}', '"x', "closing quote", '{"a":"x",\n"z":1}'),
        ('{"a":x","z":1}', 'x"', "opening quote", '{"a":"x","z":1}'),
        ('{"a":"say "hi" now","z":1}', '"say "hi" now"', "quote inside", '{"a":"say \\"hi\\" now","z":1}'),
        ('{"a":"x\ny","z":1}', '"x\ny"', "line break", '{"a":"x\\ny","z":1}'),
        ('{"a":"scripts\\main.js","z":1}', '"scripts\\main.js"', "backslash", '{"a":"scripts/main.js","z":1}'),
        ('{"a":\xa01,"z":1}', "\xa0", "U+00A0", '{"a": 1,"z":1}'),
        ('{"a":[[NaN]],"z":1}', "NaN", "not a JSON number", None),
        ('{"a":[[-Infinity]],"z":1}', "-Infinity", "not a JSON number", None),
        ('{"a":01,"z":1}', "01", "not a JSON number", None),
        ('{"a":.5,"z":1}', ".5", "not a JSON number", None),
        ('{"a":,"z":1}', '"a"', "no value", None),
        ('{"a":\n"z":1}', '"a"', "no value", None),
        ('{"a"\n"z":1}', '"a"', "no value", None),
        ('{"z":1,"ty}', '"ty', "closing quote", None),
        ('{""z":1}', '"', "closing quote", None),
        ('{"a":["b"c"],"z":1}', '"b', "closing quote", None),
        ('```json\n{"z":1}', "```json", "code fence", '\n{"z":1}'),
        ('{"z":1}\n```', "```", "code fence", '{"z":1}\n'),
        ('{"z":1}}', "}", "already ended", None),
    ],
)
def test_one_cause_gives_one_fault_and_the_rest_is_read(text, underlined, cause, repaired):
    document = Document(text)
    [fault] = document.faults
    assert text[slice(*fault.span)] == underlined
    assert cause in fault.message
    assert (document.get("z"), document.lost_at) == (1, None)
    if repaired:
        assert apply_edits(text, [fault.repair.edit]) == repaired


@pytest.mark.parametrize("quotes", ['""{}""', '""{}"', '"{}""', "\"'{}'\"", '"{}"'])
@pytest.mark.parametrize("place", ['{{"a":{},"z":1}}', '{{"a":[\n  "b.png",\n  {}\n],"z":1}}'])
@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        (r"C:\Users\me\my mod\textures\felt.png", "C:/Users/me/my mod/textures/felt.png"),
        (r"D:\new\uface\bob's, [old]\mod\felt.v2.png", "D:/new/uface/bob's, [old]/mod/felt.v2.png"),
        (r"\\nas\share\textures\felt.png", r"\\nas\share\textures\felt.png"),
    ],
)
def test_a_pasted_windows_path_is_one_fault_and_keeps_every_folder(quotes, place, pasted, meant):
    text = place.format(quotes.format(pasted))
    [fault] = Document(text).faults
    assert apply_edits(text, [fault.repair.edit]) == place.format(json.dumps(meant))


def test_any_one_lost_comma_keeps_the_whole_value(layout):
    text = layout(SCENE)
    for comma in re.finditer(",", text):
        document = Document(text[: comma.start()] + text[comma.end() :])
        assert (len(document.faults), document.value) == (1, SCENE)


@pytest.mark.parametrize("mark", '":{}[]')
def test_any_one_lost_mark_gives_one_fault(layout, mark):
    text = layout(SCENE)
    for match in re.finditer(re.escape(mark), text):
        broken = text[: match.start()] + text[match.end() :]
        assert len(Document(broken).faults) == 1, broken


def test_every_beginning_of_a_file_gives_one_fault(layout):
    text = layout(manifest(assets=["a.png"]))
    for end in range(len(text)):
        assert len(Document(text[:end]).faults) == 1, text[:end]


def test_the_indentation_tells_which_brace_was_lost():
    text = '{\n  "entry": {\n    "setup": "s",\n  "assets": []\n}'
    assert [fault.span.start for fault in Document(text).faults] == [text.index("{", 1)]


def test_a_merge_conflict_is_one_fault():
    text = '{\n<<<<<<< HEAD\n"a": 1,\n=======\n"a": 2,\n>>>>>>> theirs\n"z": 1\n}'
    document = Document(text)
    assert [(text[slice(*fault.span)], "merge-conflict" in fault.message) for fault in document.faults] == [
        ("<<<<<<< HEAD", True)
    ]
    assert document.has_conflict
    assert "whole" not in document.faults[0].message


@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
@pytest.mark.parametrize("base", ["", '||||||| base\n{"a":0}\n'])
def test_each_side_of_a_one_line_conflict_is_the_whole_file(line_break, base):
    text = f'<<<<<<< HEAD\n{{"a":1}}\n{base}=======\n{{"a":2}}\n>>>>>>> theirs\n'.replace("\n", line_break)
    [fault] = Document(text).faults
    assert "each side is all of it" in fault.message
    assert "quick fix" in fault.message and "setup-git" not in fault.message


def test_a_number_of_any_length_is_valid():
    assert Document(f"[[{'9' * 5000}]]").value == [[float("inf")]]


@pytest.mark.parametrize(
    "nest", [lambda depth: "[" * depth + "]" * depth, lambda depth: '{"a":' * depth + "1" + "}" * depth]
)
def test_the_depth_limit_is_exact(nest):
    assert Document(nest(MAX_DEPTH)).is_valid
    for depth in (MAX_DEPTH + 1, 2000, 200_000):
        document = Document(nest(depth))
        assert (document.too_deep_at is not None, document.faults) == (True, [])


def test_an_edit_leaves_the_other_items_values_as_they_are():
    text = json.dumps(SCENE)
    before = Document(text)
    after = Document(text.replace("Pawn", "Longer pawn"), before)
    assert after.get("objects", 1) is before.get("objects", 1)
    assert after.get("objects", 0, "label") == "Longer pawn"


def test_an_edit_leaves_the_other_strings_of_a_list_as_they_are():
    text = json.dumps({"assets": [f"{index}.png" for index in range(5)]})
    before = Document(text)
    after = Document(text.replace("2.png", "two.png"), before)
    kept = [new is old for new, old in zip(after.get("assets"), before.get("assets"), strict=True)]
    assert kept[:4] == [True, True, False, True]


def test_a_list_that_only_moves_is_kept_whole_and_a_later_edit_in_it_keeps_its_other_items():
    first = Document(json.dumps({"name": "A", "assets": [f"{index}.png" for index in range(5)]}))
    moved = first
    for name in ("Ab", "Abc"):
        moved = assert_parses_like_json(first.text.replace("A", name), moved)
        assert moved.get("assets") is first.get("assets")
    edited = assert_parses_like_json(moved.text.replace("2.png", "two.png"), moved)
    kept = [new is old for new, old in zip(edited.get("assets"), first.get("assets"), strict=True)]
    assert kept[:4] == [True, True, False, True]


@pytest.mark.parametrize("opening", ["[", '{"a":'])
def test_a_reused_item_counts_towards_the_depth_limit_at_its_new_place(opening):
    item = "[" * (MAX_DEPTH - 1) + "]" * (MAX_DEPTH - 1)
    before = Document(f'["a",{item},"z"]')
    assert before.is_valid
    assert Document(opening + before.text, before).too_deep_at is not None
