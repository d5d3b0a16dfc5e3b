"""The changes between two JSON values, as sentences and as records."""

import pytest

from diceytable_ls.compare.comparison import Comparison, EditedJson
from diceytable_ls.compare.headline import headline_of
from diceytable_ls.compare.records import records_of
from diceytable_ls.compare.report import DiffReport, markdown_lines
from diceytable_ls.compare.sentences import Wording
from diceytable_ls.schemas.field import root_field
from tests.compare.versions import at
from tests.support.mods import manifest, setup


def compare(old, new):
    field = root_field("manifest" if "assets" in new else "setup")
    edited = EditedJson.between("file.json", old, new, field)
    return Comparison("new", "old", [edited] if edited else [])


def entries(old, new, folds=True):
    """Each line's sentence, and the line diff below it."""
    report = DiffReport(Wording(), folds)
    (section,) = report.sections(compare(old, new))
    return [(bullet.sentence, bullet.diff_lines(folds=folds)) for bullet in section.bullets]


def sentences(old, new, folds=True):
    return [sentence for sentence, _ in entries(old, new, folds)]


def headline(old, new):
    return headline_of(compare(old, new))


def records(old, new):
    return [tuple(record.values())[1:] for record in records_of(compare(old, new))]


def rook(**keys):
    return {"id": "r1", "label": "White rook", "position": at(0.5, 0, 1)} | keys


def scene(*pieces, **keys):
    return setup(objects=list(pieces), **keys)


PAWN, KING = {"id": "p1", "label": "Pawn"}, {"id": "k1", "label": "King"}
LIGHT = {"id": "l1", "label": "Key Light"}
MATERIALS = [{"id": "m1", "name": "Oak"}, {"id": "m2", "name": "Slate"}]
LONG = "The same words go on for a good while. " * 5

SENTENCES = [
    (
        scene(rook(metadata={"customDeck": {"back": {"texturePath": "a.png"}}})),
        scene(rook(metadata={"customDeck": {"back": {"texturePath": "b.png"}}})),
        'White rook: back picture changed from "a.png" to "b.png"',
    ),
    (
        scene(rook(metadata={"customModelAssetId": "a.glb"})),
        scene(rook(metadata={})),
        'White rook: model removed, was "a.glb"',
    ),
    (
        scene(rook(scale=at(-5.5109105057610103e-17, 2.134999990463257))),
        scene(rook(scale=at(90.0))),
        "White rook scaled from (0, 2.135, 0) to (90, 0, 0)",
    ),
    (scene(rook()), scene(rook(position=at(0.75, 0, 1))), "White rook moved from (0.5, 0, 1) to (0.75, 0, 1)"),
    (
        scene(rook(scale=at(0))),
        scene(rook(scale=at(1e-7))),
        "White rook scaled from (0, 0, 0) to (1e-7, 0, 0)",
    ),
    (
        scene(rook(), rook(id="6318ee83-943d-4117-a40d-a1f0c98fc5d3")),
        scene(rook(), rook(id="6318ee83-943d-4117-a40d-a1f0c98fc5d3", position=at(2))),
        "White rook moved from (0.5, 0, 1) to (2, 0, 0) (id 6318ee83)",
    ),
    (
        scene(rook(metadata={"materialId": "m1"}), materials=MATERIALS),
        scene(rook(metadata={"materialId": "m2"}), materials=MATERIALS),
        "White rook: materialId changed from 'Oak' to 'Slate'",
    ),
    (
        scene(rook(metadata={"customDeck": {"face": {"gap": 1}}})),
        scene(rook(metadata={"customDeck": {"face": {"gap": 2}}})),
        "White rook: face.gap changed from 1 to 2",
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
    (scene(rook(), rook(id="r2")), scene(rook()), "Piece 'White rook' removed (id r2, at (0.5, 0, 1))"),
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
        'White rook: color changed from "#111111" to "#222222" (id r1, at (0.5, 0, 1))',
    ),
    (manifest(assets=["b"]), manifest(assets=["c", "b", "a"]), "2 assets added: c, a"),
    (
        manifest(summary=LONG + "Yes"),
        manifest(summary=LONG + "No"),
        'summary changed from "…n for a good while. Yes" to "…n for a good while. No"',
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
    excerpt = entries(old, new)[0][1]
    assert len(excerpt) == 81
    assert excerpt[-1].endswith("more lines")


def test_a_long_run_is_folded_and_hides_no_other_kind_of_change():
    old = scene(*(rook(id=index) for index in range(500)), name="Old")
    new = scene(*(rook(id=index, position=at(index + 1)) for index in range(500)), name="New", last=1)
    found = sentences(old, new)
    assert len(found) == 13
    assert found[-2:] == ["last set to 1", "… and 490 more pieces moved"]
    assert "500 pieces added: White rook \xd7500" in sentences(scene(), new)
    assert len(sentences(old, new, folds=False)) == 502
    assert len(records(old, new)) == 1002


def test_small_moves_do_not_fold_a_far_one_away():
    old = scene(*(rook(id=index, position=at(0)) for index in range(30)))
    nudged = [rook(id=index, position=at(0.01 + index / 10_000)) for index in range(29)]
    found = sentences(old, scene(*nudged, rook(id=29, position=at(2))))
    assert found[-2:] == ["White rook moved from (0, 0, 0) to (2, 0, 0) (id 29)", "… and 20 more pieces moved"]


def test_a_source_that_changed_without_its_compiled_form_is_noted():
    old = with_script("a\n")
    new = scene(scripts=[old["scripts"][0] | {"source": "b\n"}])
    ((sentence, excerpt),) = entries(old, new)
    assert sentence.startswith("Script 'rules.ts': source changed, but compiled did not") and "+b" in excerpt


def test_a_description_is_a_line_diff():
    old, new = (manifest(description=f"# Rules\n\nFor {count} players.") for count in ("two", "four"))
    lines = ["@@ -1,3 +1,3 @@", " # Rules", " ", "-For two players.", "+For four players."]
    assert entries(old, new) == [("description changed", lines)]


def test_a_change_at_the_end_of_a_long_paragraph_shows():
    old, new = (manifest(description=LONG * 3 + end) for end in ("Yes.", "No."))
    assert entries(old, new)[0][1][-2:] == ["-Yes.", "+No."]


def pawns(count=16, **keys):
    """A key's value may be a function of the pawn's number."""
    return [
        {"id": f"p{number}", "label": "Black pawn" if number % 2 else "White pawn", "position": at(number)}
        | {key: value(number) if callable(value) else value for key, value in keys.items()}
        for number in range(count)
    ]


ALL_PAWNS = "White pawn \xd78, Black pawn \xd78"


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        (pawns(8, material=str) + pawns()[8:], pawns(material="wood"), "16 pieces: material set to wood"),
        (pawns(color=str), pawns(), "16 pieces: color removed"),
        (pawns(tags=[]), pawns(tags=["a b"]), '16 pieces: tags gained "a b"'),
        (pawns(), pawns(position=lambda number: at(number + 0.1, 0, 2)), "16 pieces moved by (0.1, 0, 2)"),
    ],
)
def test_the_same_change_to_many_items_is_told_once(old, new, sentence):
    assert sentences(scene(*old), scene(*new)) == [f"{sentence} ({ALL_PAWNS})"]
    assert len(sentences(scene(*old), scene(*new), folds=False)) == 16
    assert headline(scene(*old), scene(*new)) == "16 pieces changed."


def test_the_odd_one_out_and_which_of_the_namesakes_changed_are_told():
    new = pawns(locked=lambda number: {0: True, 2: True, 4: True, 5: None}.get(number, False))
    assert sentences(scene(*pawns(locked=False)), scene(*new)) == [
        "3 pieces: locked set to true (White pawn \xd73 with id p0 / p2 / p4)",
        "Black pawn: locked changed from false to null (id p5, at (5, 0, 0))",
    ]


@pytest.mark.parametrize("variety", [1, 2, 6, 30])
def test_seven_fields_on_thirty_pieces_fit_forty_lines(variety):
    fields = ["kind", "material", "color", "ownerSeat", "stackCount", "mass"]
    values = dict.fromkeys(fields, lambda number: f"value-{number % variety}")
    new = pawns(30, **values, position=lambda number: at(number, 1 + number % variety))
    lines = list(markdown_lines(compare(scene(*pawns(30, kind="custom")), scene(*new))))
    assert len(lines) <= 40
    assert all(word in "".join(lines) for word in (*fields, "moved"))


def test_drift_and_settling_are_counted_and_hide_no_move():
    old = pawns(30, rotation=at(0, 359.9), mass=-0.015540700000000005)
    new = pawns(30, rotation=at(0.4, 0.1), mass=-0.01554069999999999, position=lambda number: at(number, 0.001))
    new[29]["position"] = at(29.01)
    assert sentences(scene(*old), scene(*new)) == [
        "Black pawn moved from (29, 0, 0) to (29.01, 0, 0) (id p29)",
        "89 values only drifted or settled a little",
    ]
    assert len(sentences(scene(*old), scene(*new), folds=False)) == 90


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (rook(rotation=at(0), locked=True), rook(rotation=at(0.5), locked=True)),
        (rook(rotation=at(0)), rook(rotation=at(1))),
        (rook(scale=at(0.001)), rook(scale=at(0.002))),
        (rook(stackCount=50_000_000), rook(stackCount=50_000_001)),
        (rook(position=at(10**400)), rook(position=at(0.5))),
        (rook(rotation=at(0)), rook(rotation=at(float("inf")))),
    ],
)
def test_a_small_change_that_someone_made_is_no_drift(old, new):
    (sentence,) = sentences(scene(old), scene(new))
    assert sentence.startswith("White rook")


@pytest.mark.parametrize("new", [scene(), {"sceneId": "lanterns"}])
def test_an_emptied_scene_is_said_so(new):
    assert headline(scene(*pawns()), new) == "The scene is now empty: 16 pieces removed."
    assert f"16 pieces removed: {ALL_PAWNS}" in sentences(scene(*pawns()), new)
    assert headline(scene(*pawns()), scene(PAWN | {"id": "new"})) == "1 piece added, 16 removed."
