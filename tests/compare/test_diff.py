"""The changes between two JSON values, as sentences and as records."""

import pytest

from diceytable_ls.compare.comparison import Comparison, EditedJson
from diceytable_ls.compare.diff import changes_between
from diceytable_ls.compare.records import records_of
from diceytable_ls.compare.report import FOLDED, UNFOLDED, Report
from diceytable_ls.compare.sentences import Wording
from diceytable_ls.schemas.field import root_field
from tests.compare.versions import at
from tests.support.mods import manifest, setup


def compare(old, new):
    field = root_field("manifest" if "assets" in new else "setup")
    return Comparison("new", "old", [EditedJson("file.json", changes_between(old, new, field))])


def entries(old, new, limits=FOLDED):
    (section,) = Report(Wording(), limits).sections(compare(old, new))
    return section.entries


def sentences(old, new, limits=FOLDED):
    return [entry.sentence for entry in entries(old, new, limits)]


def records(old, new):
    return [tuple(record.values())[1:] for record in records_of(compare(old, new))]


def rook(**keys):
    return {"id": "r1", "label": "White rook", "position": at(0.5, 0, 1)} | keys


def scene(*pieces, **keys):
    return setup(objects=list(pieces), **keys)


PAWN, KING = {"id": "p1", "label": "Pawn"}, {"id": "k1", "label": "King"}
LIGHT = {"id": "l1", "label": "Key Light"}
LONG = "The same words go on for a good while. " * 5

SENTENCES = [
    (
        scene(name="\xe9"),
        scene(name="e\u0301"),
        'name changed from "\xe9" to "e\u0301", the same in another Unicode form',
    ),
    (
        scene(rook(scale=at(-5.5109105057610103e-17, 2.134999990463257))),
        scene(rook(scale=at(90.0))),
        "White rook scaled from (0, 2.135, 0) to (90, 0, 0)",
    ),
    (scene(rook()), scene(rook(position=at(0.75, 0, 1))), "White rook moved from (0.5, 0, 1) to (0.75, 0, 1)"),
    (
        scene(rook(rotation=at(0))),
        scene(rook(rotation=at(1e-7))),
        "White rook turned from (0, 0, 0) to (1e-7, 0, 0)",
    ),
    (scene(rook(locked=1)), scene(rook(locked=True)), "White rook: locked changed from 1 to true"),
    (scene(rook()), scene(rook(color="#ff0000")), 'White rook: color set to "#ff0000"'),
    (scene(rook(physics={"mass": 2})), scene(rook(physics={})), "White rook: physics.mass removed, was 2"),
    (scene(rook(tags=["a"])), scene(rook(tags=["b", "a"])), "White rook: 1 tag added: b"),
    (scene(rook()), scene(PAWN, rook()), "Piece 'Pawn' added"),
    (scene({"id": "x"}), scene(), "Piece 'x' removed"),
    (scene(room={"lights": [LIGHT]}), scene(room={"lights": []}), "Light 'Key Light' removed"),
    (scene(room={}), scene(room={"lights": [LIGHT]}), "Light 'Key Light' added"),
    (scene(rook(), PAWN, KING), scene(KING, PAWN, rook()), "objects reordered"),
    (scene(rook(), rook(id="r2")), scene(rook()), "Piece 'White rook' removed (id r2)"),
    (
        scene(seatZones=[{"seat": "red", "zones": [{"id": "z", "name": "Hand"}]}]),
        scene(seatZones=[{"seat": "red", "zones": []}]),
        "Zone 'Hand' removed (in Seat 'red')",
    ),
    (
        scene(variants={"deltas": {"big": {"objects": []}}}),
        scene(variants={"deltas": {"big": {"objects": [PAWN]}}}),
        "Piece 'Pawn' added (in Variant 'big')",
    ),
    (scene(shape=[1, 1, 1]), scene(shape=[1, 9, 1]), "shape[1] changed from 1 to 9"),
    (scene(notes=[{"a": 1}, {"a": 2}]), scene(notes=[{"a": 2}]), 'notes lost {"a": 1}'),
    (scene(notes=[{"a": 1}, {"a": 2}]), scene(notes=[{"a": 1}, {"a": 3}]), "notes[1].a changed from 2 to 3"),
    (
        scene(rook(), rook(color="#111111")),
        scene(rook(), rook(color="#222222")),
        'White rook: color changed from "#111111" to "#222222" (id r1)',
    ),
    (manifest(assets=["b"]), manifest(assets=["c", "b", "a"]), "2 assets added: c, a"),
    (
        manifest(description=LONG + "Yes"),
        manifest(description=LONG + "No"),
        'description changed from "…n for a good while. Yes" to "…n for a good while. No"',
    ),
]


@pytest.mark.parametrize(("old", "new", "sentence"), SENTENCES, ids=[case[2] for case in SENTENCES])
def test_one_change_is_one_sentence(old, new, sentence):
    assert sentences(old, new) == [sentence]


def test_key_order_the_spelling_of_a_number_and_the_order_of_a_set_are_no_change():
    old = manifest(assets=["a", "b", "a"], players={"min": 1, "max": 100})
    new = dict(reversed(manifest(assets=["b", "a"], players={"max": 1e2, "min": 1.0}).items()))
    assert records(old, new) == []


def test_records_point_into_the_new_version_and_for_a_removal_into_the_old():
    old = scene(PAWN, rook(color="#ffffff", metadata={"a/b~": 1}), KING)
    new = scene(rook(position=at(0.75, 0, 2), metadata={"a/b~": 2}), {"id": "q"}, KING)
    assert records(old, new) == [
        ("changed", "White rook", "/objects/0/position/x", 0.5, 0.75),
        ("changed", "White rook", "/objects/0/position/z", 1, 2),
        ("changed", "White rook", "/objects/0/metadata/a~1b~0", 1, 2),
        ("removed", "White rook", "/objects/1/color", "#ffffff", None),
        ("added", None, "/objects/1", None, {"id": "q"}),
        ("removed", "Pawn", "/objects/0", PAWN, None),
    ]


def test_a_reordering_is_one_record_with_both_orders():
    found = records(scene(rook(), PAWN, KING), scene(KING, rook(), PAWN))
    assert found == [("reordered", None, "/objects", ["r1", "p1", "k1"], ["k1", "r1", "p1"])]


def with_script(source):
    return scene(scripts=[{"id": "s", "name": "rules.ts", "source": source, "compiled": "COMPILED " + source}])


def test_a_script_is_a_line_diff_and_its_compiled_form_is_only_noted():
    old, new = with_script("a\nb\nc\n"), with_script("a\nB\nc\n")
    assert entries(old, new) == [
        ("Script 'rules.ts': source changed", ["@@ -1,3 +1,3 @@", " a", "-b", "+B", " c"]),
        ("Script 'rules.ts': compiled changed", []),
    ]
    assert [record[2:] for record in records(old, new)] == [
        ("/scripts/0/source", "a\nb\nc\n", "a\nB\nc\n"),
        ("/scripts/0/compiled", None, None),
    ]


def test_a_long_line_diff_is_folded():
    old, new = with_script("a\nb\n" * 10_000), with_script("b\nc\n" * 10_000)
    excerpt = entries(old, new)[0].excerpt
    assert len(excerpt) == FOLDED.script_lines + 1
    assert excerpt[-1].endswith("more lines")


def test_a_long_run_is_folded_and_hides_no_other_kind_of_change():
    old = scene(*(rook(id=index) for index in range(500)), name="Old")
    new = scene(*(rook(id=index, position=at(index + 1)) for index in range(500)), name="New", last=1)
    found = sentences(old, new)
    assert len(found) == 13
    assert found[-2:] == ["last set to 1", "… and 490 more changes to objects.position"]
    assert sentences(scene(), new)[-1] == "… and 490 more pieces added"
    assert len(sentences(old, new, UNFOLDED)) == 502
    assert len(records(old, new)) == 1002


def test_many_changes_to_one_item_are_folded():
    found = sentences(scene(rook(), PAWN), scene(rook(**{f"key{index}": 0 for index in range(30)})))
    assert found[10:] == ["Piece 'Pawn' removed", "… and 20 more changes to White rook"]


def test_many_unlike_changes_are_folded_too():
    found = sentences(scene(), scene(**{f"key{index}": 0 for index in range(150)}))
    assert found[100:] == ["… and 50 other changes"]
