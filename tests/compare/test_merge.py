"""The three-way merge of one JSON text."""

import json
from copy import deepcopy

import pytest

from diceytable_ls.compare.merge import Cause
from diceytable_ls.compare.sentences import Wording
from tests.compare.versions import at, every_resolution, merge, resolved
from tests.support.mods import manifest, minified, pretty, setup


def piece(name, x=0, **keys):
    return {"id": name, "label": name.title(), "position": at(x), "color": "#ffffff"} | keys


def scene(*pieces, **keys):
    return setup(objects=list(pieces), **keys)


def script(source, **keys):
    return {"id": "s", "name": "rules.ts", "source": source, "compiled": f"js({source})"} | keys


ROOK, PAWN, KING = piece("rook"), piece("pawn"), piece("king")
NAMELESS = [{"text": "one"}, {"text": "two"}]

# Base, ours, theirs, and the result.
CLEAN = {
    "different pieces move": (
        scene(ROOK, PAWN),
        scene(piece("rook", 1), PAWN),
        scene(ROOK, piece("pawn", 2)),
        scene(piece("rook", 1), piece("pawn", 2)),
    ),
    "different fields of one piece": (
        scene(ROOK),
        scene(piece("rook", 1)),
        scene(piece("rook", color="#000000")),
        scene(piece("rook", 1, color="#000000")),
    ),
    "the same change twice": (
        scene(ROOK),
        scene(piece("rook", 1), name="Ours"),
        scene(piece("rook", 1.0), KING),
        scene(piece("rook", 1), KING, name="Ours"),
    ),
    "one inserts and the other edits": (
        scene(ROOK, PAWN),
        scene(KING, ROOK, PAWN),
        scene(ROOK, piece("pawn", 2)),
        scene(KING, ROOK, piece("pawn", 2)),
    ),
    "both append": (scene(ROOK), scene(ROOK, PAWN), scene(ROOK, KING), scene(ROOK, KING, PAWN)),
    "each removes another": (scene(ROOK, PAWN), scene(ROOK), scene(PAWN), scene()),
    "one reorders and the other edits and appends": (
        scene(ROOK, PAWN),
        scene(PAWN, ROOK),
        scene(piece("rook", 1), PAWN, KING),
        scene(PAWN, piece("rook", 1), KING),
    ),
    "both start a list": (
        scene(),
        scene(snapPoints=[{"id": "a"}]),
        scene(snapPoints=[{"id": "b"}]),
        scene(snapPoints=[{"id": "a"}, {"id": "b"}]),
    ),
    "both start the physics": (
        scene(piece("rook", physics=None)),
        scene(piece("rook", physics={"mass": 2})),
        scene(piece("rook", physics={"friction": 1})),
        scene(piece("rook", physics={"mass": 2, "friction": 1})),
    ),
    "seats go by their seat": (
        scene(seatZones=[{"seat": "red", "zones": []}]),
        scene(seatZones=[{"seat": "blue"}, {"seat": "red", "zones": []}]),
        scene(seatZones=[{"seat": "red", "zones": [{"id": "hand"}]}]),
        scene(seatZones=[{"seat": "blue"}, {"seat": "red", "zones": [{"id": "hand"}]}]),
    ),
    "a list that no schema knows goes by id": (
        scene(portals=[{"id": "a", "n": 0}, {"id": "b", "n": 0}]),
        scene(portals=[{"id": "b", "n": 0}]),
        scene(portals=[{"id": "a", "n": 0}, {"id": "b", "n": 1}]),
        scene(portals=[{"id": "b", "n": 1}]),
    ),
    "each attaches a script": (
        scene(sceneScriptIds=["m"]),
        scene(sceneScriptIds=["m", "a"]),
        scene(sceneScriptIds=["m", "b"]),
        scene(sceneScriptIds=["m", "a", "b"]),
    ),
    "one renames a script and the other edits it": (
        scene(scripts=[script("a")]),
        scene(scripts=[script("a", name="game.ts")]),
        scene(scripts=[script("b")]),
        scene(scripts=[script("b", name="game.ts")]),
    ),
    "an id that is also another item's content": (
        scene(notes=[]),
        scene(notes=["a"]),
        scene(notes=[{"id": "a"}]),
        scene(notes=[{"id": "a"}, "a"]),
    ),
    "only one side touches a repeated id": (
        scene(ROOK, piece("rook", 1), PAWN),
        scene(ROOK, piece("rook", 2), PAWN),
        scene(ROOK, piece("rook", 1), piece("pawn", 3)),
        scene(ROOK, piece("rook", 2), piece("pawn", 3)),
    ),
}


@pytest.mark.parametrize("versions", CLEAN.values(), ids=CLEAN)
def test_it_merges_cleanly_from_either_side(versions, layout):
    base, ours, theirs, expected = versions
    for one, other in ((ours, theirs), (theirs, ours)):
        text, clashes = merge(layout(base), layout(one), pretty(other, indent=4))
        assert (json.loads(text), clashes) == (expected, [])
        assert text == layout(json.loads(text))


# Base, ours and theirs, which are also what the two choices give, and the message.
CONFLICTS = {
    "one value two ways": (
        scene(ROOK),
        scene(piece("rook", color="#ff0000")),
        scene(piece("rook", color="#0000ff")),
        'Rook: color is "#ff0000" in ours, and "#0000ff" in theirs.',
    ),
    "true is not 1": (scene(n=0), scene(n=1), scene(n=True), "n is 1 in ours, and true in theirs."),
    "two axes of one position": (
        scene(ROOK),
        scene(piece("rook", position=at(1))),
        scene(piece("rook", position=at(0, z=2))),
        "Rook: position is (1, 0, 0) in ours, and (0, 0, 2) in theirs.",
    ),
    "two axes of a vector that no schema knows": (
        scene(wind=at(0)),
        scene(wind=at(1)),
        scene(wind=at(0, z=2)),
        "wind is (1, 0, 0) in ours, and (0, 0, 2) in theirs.",
    ),
    "we edit the last and they delete it": (
        scene(ROOK, PAWN),
        scene(ROOK, piece("pawn", 1)),
        scene(ROOK),
        "Piece 'Pawn' is changed in ours, and removed in theirs.",
    ),
    "we delete the only one and they edit it": (
        scene(ROOK),
        scene(),
        scene(piece("rook", 1)),
        "Piece 'Rook' is removed in ours, and changed in theirs.",
    ),
    "a deleted key": (scene(n=0), scene(), scene(n=1), "n is removed in ours, and changed in theirs."),
    "one id added twice": (
        scene(),
        scene(piece("rook", locked=True)),
        scene(piece("rook", faceDown=True)),
        "Piece 'Rook' is added on both sides, with different content.",
    ),
    "one variant added twice": (
        scene(variants={"deltas": {}}),
        scene(variants={"deltas": {"big": {"objects": [ROOK]}}}),
        scene(variants={"deltas": {"big": {"removed": ["pawn"]}}}),
        "Variant 'big' is added on both sides, with different content.",
    ),
    "different lines of one script": (
        scene(scripts=[script("a\nb\nc\nd")]),
        scene(scripts=[script("A\nb\nc\nd")]),
        scene(scripts=[script("a\nb\nc\nD")]),
        "Script 'rules.ts' is edited on both sides, and only the platform can compile a merged script.",
    ),
    "the source against the compiled script": (
        scene(scripts=[script("a")]),
        scene(scripts=[script("a") | {"source": "b"}]),
        scene(scripts=[script("a", compiled="newer")]),
        "Script 'rules.ts' is edited on both sides, and only the platform can compile a merged script.",
    ),
    "two orders": (
        scene(ROOK, PAWN, KING),
        scene(PAWN, ROOK, KING),
        scene(ROOK, KING, PAWN),
        "objects is put in another order on each side.",
    ),
    "items without an id": (
        scene(notes=NAMELESS),
        scene(notes=NAMELESS[1:]),
        scene(notes=[{"text": "ONE"}, NAMELESS[1]]),
        "notes is changed on both sides, in items that have no id of their own to match them by.",
    ),
    "a repeated id": (
        scene(ROOK, piece("rook", 1)),
        scene(piece("rook", 1)),
        scene(piece("rook", color="#000000"), piece("rook", 1)),
        "objects is changed on both sides, in items that have no id of their own to match them by.",
    ),
    "the whole file": ({}, [1], "text", 'The whole file is [1] in ours, and "text" in theirs.'),
}


@pytest.mark.parametrize("case", CONFLICTS.values(), ids=CONFLICTS)
def test_a_conflict_is_named_and_each_choice_gives_that_side(case, layout):
    base, ours, theirs, message = case
    text, clashes = merge(layout(base), layout(ours), layout(theirs))
    assert [Wording().clash(clash) for clash in clashes] == [message]
    assert [json.loads(one) for one in every_resolution(text)] == [ours, theirs]


def test_the_markers_hold_only_the_disputed_value_and_the_rest_is_merged():
    base = '{"objects":[{"id":"a","color":"#000000","mass":1e-7}],"name":"x"}'
    text, _ = merge(base, base.replace("#000000", "#111111"), base.replace("#000000", "#222222").replace("x", "y"))
    assert text.split("\n") == [
        "{",
        '  "objects": [',
        "    {",
        '      "id": "a",',
        "<<<<<<< ours",
        '      "color": "#111111",',
        "=======",
        '      "color": "#222222",',
        ">>>>>>> theirs",
        '      "mass": 1e-7',
        "    }",
        "  ],",
        '  "name": "y"',
        "}",
    ]


def test_a_choice_of_order_keeps_the_edits_of_both_sides():
    base = scene(ROOK, PAWN, KING)
    text, clashes = merge(base, scene(PAWN, piece("rook", 1), KING), scene(ROOK, KING, piece("pawn", 2)))
    assert [clash.cause for clash in clashes] == [Cause.REORDERED_TWICE]
    assert json.loads(resolved(text, [0])) == scene(piece("pawn", 2), piece("rook", 1), KING)
    assert json.loads(resolved(text, [1])) == scene(piece("rook", 1), KING, piece("pawn", 2))


def test_deletions_at_the_end_of_a_list_can_be_chosen_one_by_one():
    pawn, king = piece("pawn", 1), piece("king", 1)
    text, _ = merge(scene(ROOK, PAWN, KING), scene(ROOK, pawn), scene(ROOK, king))
    choices = [json.loads(one)["objects"][1:] for one in every_resolution(text)]
    assert sorted(choices, key=str) == sorted([[], [pawn], [king], [king, pawn]], key=str)


def test_every_token_keeps_its_bytes_from_the_side_that_it_comes_from():
    base = r'{"objects":[{"id":"a","position":{"x":1e-7,"y":1.50,"z":0}}],"name":"\u00e9\/"}'
    ours = base.replace('{"objects"', '{"big":12345678901234567890.0,"objects"')
    theirs = r"""{
      "name": "é/",
      "objects": [
        {"position": {"z": 2E+0, "y": 1.5, "x": 0.0000001}, "id": "a"},
        {"id": "b", "label": "\ud83c, \"x\": 1", "scale": [1e-7, -0.0, 1e400]}
      ]
    }"""
    assert merge(base, ours, theirs).text == (
        r'{"big":12345678901234567890.0,"objects":[{"id":"a","position":{"x":1e-7,"y":1.50,"z":2E+0}},'
        r'{"id":"b","label":"\ud83c, \"x\": 1","scale":[1e-7,-0.0,1e400]}],"name":"\u00e9\/"}'
    )


def test_a_layout_made_by_hand_is_kept_and_followed():
    ours = "\r\n".join(["{", '\t"tags": ["a", "b"],', "", '\t"at" : { "x": 0, "y": 0 },', '\t"list": []', "}", ""])
    base = json.loads(ours)
    theirs = {"tags": ["a", "b", {"c": [1, 2]}], "at": {"x": 0, "y": 5}, "list": [{"id": 1}]}
    assert merge(base, ours, theirs).text.split("\r\n") == [
        "{",
        '\t"tags": ["a", "b", {"c": [1, 2]}],',
        "",
        '\t"at" : { "x": 0, "y": 5 },',
        '\t"list": [',
        "\t\t{",
        '\t\t\t"id": 1',
        "\t\t}",
        "\t]",
        "}",
        "",
    ]


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "expected"),
    [
        ("bdf", "bcdf", "abde", "abcde"),
        ("bdf", "bcdf", "bdfa", "abcdf"),
        ("bd", "bdz", "Zbd", "Zbdz"),
        ("fdb", "fedb", "fdcb", "fedcb"),
        ("dbf", "dbfa", "dcbf", "dcbfa"),
        ("dbfa", "bfad", "fdbac", "bfadc"),
        ("ab", "abc", "abc", "abc"),
        ("aab", "ab", "aabc", "abc"),
    ],
)
def test_assets_merge_as_a_set_that_stays_sorted(base, ours, theirs, expected):
    versions = (manifest(assets=list(letters)) for letters in (base, ours, theirs))
    text, clashes = merge(*versions, schema="manifest")
    assert ("".join(json.loads(text)["assets"]), clashes) == (expected, [])


def test_an_object_with_a_repeated_key_is_taken_whole():
    base = '{"a":{"k":1,"k":2,"m":0},"b":0}'
    theirs = '{"a":{"k":1,"k":2,"m":1},"b":0}'
    assert merge(base, base.replace('"b":0', '"b":1'), theirs).text == '{"a":{"k":1,"k":2,"m":1},"b":1}'
    text, clashes = merge(base, base.replace('"k":2', '"k":3'), theirs)
    assert len(clashes) == 1
    assert [json.loads(one)["a"] for one in every_resolution(text)] == [{"k": 3, "m": 0}, {"k": 2, "m": 1}]


def test_the_deepest_file_merges():
    def nested(inner):
        value = deepcopy(inner)
        for _ in range(127):
            value = {"k": [{"id": 1} | value]}
        return value

    versions = [minified(nested({"a": a, "b": b})) for a, b in ((0, 0), (1, 0), (0, 1), (1, 1), (2, 0))]
    assert merge(*versions[:3]).text == versions[3]
    assert len(merge(versions[0], versions[1], versions[4]).clashes) == 1
