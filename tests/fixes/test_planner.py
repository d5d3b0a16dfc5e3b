"""The planner, given fixes that no rule should offer."""

import json

import pytest

from diceytable_ls.edit import fixing
from diceytable_ls.edit.guard import Guard
from diceytable_ls.edit.plan import PlanError, Planner
from diceytable_ls.features.actions import quick_fixes
from diceytable_ls.lint.checker import reraise
from diceytable_ls.lint.problem import Finding, Fix, Problem
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.edits import difference
from tests.support.findings import load
from tests.support.mods import MANIFEST, manifest, piece, png, setup, write_mod


@pytest.fixture
def mod(tmp_path):
    head = manifest(entry={"setup": "setup.json", "script": "main.js"}, assets=["a.png", "b.png", "gone.png"])
    files = {MANIFEST: head, "setup.json": setup(objects=[piece(boardImageUrl="a.png")]), "main.js": "api.log(1);"}
    return load(write_mod(tmp_path, files | {"a.png": png(), "b.png": png(), f"inner/{MANIFEST}": {}}))


def replacing(path, old, new):
    return Fix("", lambda mod: {path: difference(mod.text(path), mod.text(path).replace(old, new))}, safe=True)


def finding_with(fix):
    return Finding("syntax", "error", Span(0, 0), Problem(MANIFEST, Span(0, 0), "", [fix]))


@pytest.mark.parametrize(
    ("fix", "reason"),
    [
        (replacing(MANIFEST, '"a.png",', '"a.png"'), "valid JSON"),
        (replacing("main.js", ")", ""), "valid JavaScript"),
        (Fix("", creates={"A.png": ""}), "taken"),
        (Fix("", creates={"a.png/b.js": ""}), "taken"),
        (Fix("", creates={"../b.js": ""}), "outside the mod"),
        (Fix("", creates={"inner/b.js": ""}), "outside the mod"),
        (Fix("", creates={"con.js": ""}), "Windows"),
        (Fix("", creates={"new.json": "{"}), "valid JSON"),
    ],
)
def test_a_fix_that_would_do_damage_is_not_offered(mod, fix, reason):
    with pytest.raises(PlanError, match=reason):
        fixing.plan_fixes(Planner(mod), [fix])
    findings = [finding_with(fix)]
    assert list(quick_fixes(mod, findings, findings)) == []


@pytest.mark.parametrize(
    ("fix", "adds_an_error"),
    [
        (replacing("setup.json", "a.png", "c.png"), True),
        (replacing(MANIFEST, "b.png", "c.png"), True),
        (replacing(MANIFEST, '"a.png",', ""), True),
        (replacing(MANIFEST, '"Lanterns"', "3"), True),
        (Fix("", declares=["c.png"], safe=True), True),
        (replacing(MANIFEST, '"b.png",', ""), False),
        (Fix("", respells={"gone.png": "lost.png"}, safe=True), False),
    ],
)
def test_a_fix_that_adds_an_error_is_neither_preferred_nor_applied_unasked(mod, monkeypatch, fix, adds_an_error):
    findings = [finding_with(fix)]
    monkeypatch.setattr(Guard, "is_mended", lambda *_: True)  # The finding is made up, so no fix can mend it.
    (action,) = quick_fixes(mod, findings, findings)
    assert action.is_preferred != adds_an_error
    monkeypatch.setattr(fixing, "check", lambda checked, _: findings if checked is mod else [])
    assert fixing.apply_safe_fixes(mod, reraise).applied == (not adds_an_error)


def test_a_selection_gets_quick_fixes_for_its_first_50_findings(mod):
    findings = [finding_with(replacing(MANIFEST, "Lanterns", f"Lamp {number}")) for number in range(60)]
    assert [action.finding for action in quick_fixes(mod, findings, findings)] == findings[:50]


def test_one_bad_safe_fix_does_not_hold_up_the_others(mod, monkeypatch):
    fixes = [
        replacing(MANIFEST, "{", ""),
        replacing(MANIFEST, "b.png", "c.png"),
        replacing(MANIFEST, "Lanterns", "Lamps"),
        replacing("main.js", "1", "2"),
    ]
    monkeypatch.setattr(fixing, "check", lambda *_: list(map(finding_with, fixes)))
    fixed = fixing.apply_safe_fixes(mod, reraise).mod
    assert (json.loads(fixed.text(MANIFEST))["name"], fixed.text("main.js")) == ("Lamps", "api.log(2);")
    assert "b.png" in fixed.text(MANIFEST)


@pytest.mark.parametrize("follows_move", [True, False])
def test_only_a_respelling_that_follows_a_move_reaches_records_and_files_that_moved(tmp_path, follows_move):
    def texts(folder):
        picture = f"{folder}/a.png"
        head = manifest(
            entry={"setup": f"{folder}/s.json"}, assets=[picture], credits=[{"id": "c", "paths": [picture]}]
        )
        return {
            MANIFEST: head,
            "new/s.json": setup(objects=[piece(boardImageUrl=picture)]),
            "new/a.png.link.json": {"bytes": [{"path": picture}]},
            "undeclared.meta.json": {"metadata": {"boardImageUrl": picture}},
        }

    mod = load(write_mod(tmp_path, texts("old") | {"new/a.png": png(), "setup.json": None}))
    fix = Fix("", respells={"old/a.png": "new/a.png", "old/s.json": "new/s.json"}, follows_move=follows_move)
    written = {path: json.loads(text) for path, text in fixing.plan_fixes(Planner(mod), [fix]).texts.items()}
    only_checked = {MANIFEST: texts("new")[MANIFEST] | {"credits": texts("old")[MANIFEST]["credits"]}}
    assert written == (texts("new") if follows_move else only_checked)
