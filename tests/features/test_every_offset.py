"""Every feature at every offset, in process."""

import json
import random

import pytest

from diceytable_ls.cli.computer import this_computer
from diceytable_ls.edit.moves.planning import plan_move
from diceytable_ls.features import actions, navigation
from diceytable_ls.features.colors import colors
from diceytable_ls.features.completion import complete
from diceytable_ls.features.hover import hover
from diceytable_ls.features.markup import Markup
from diceytable_ls.features.outline import folds, outline
from diceytable_ls.lint.checker import check
from diceytable_ls.text.edits import Edit, apply_edits
from tests.support.findings import load
from tests.support.mods import MANIFEST, manifest, piece, png, setup, write_mod

MARKUP = Markup(is_markdown=True)
SEEDS = range(20)
DOCUMENTS = {
    MANIFEST: manifest(
        assets=["a.png", "c.png"], plugins=[{"id": "p"}, {}], pluginSettings={"p": {}}, diceEnabled=True, tags=None
    ),
    "setup.json": setup(
        environment={"fogColor": "#fff"},
        materials=[{"id": "m", "name": "🎲"}],
        objects=[piece(materialId="m", boardImageUrl="b.png"), {"position": {"x": -1.5}}],
        sceneScriptIds=["s"],
    ),
}


@pytest.fixture
def mod(tmp_path, layout):
    write_mod(tmp_path, DOCUMENTS | dict.fromkeys(["a.png", "b.png", "c.png"], png()), layout)
    return load(tmp_path)


def accepted(text, item):
    return apply_edits(text, [*item.extra_edits, Edit(*item.span, item.text)])


@pytest.mark.parametrize("path", DOCUMENTS)
def test_accepting_any_item_in_a_valid_document_leaves_it_valid(mod, path):
    file = mod.json_file(path)
    items = [item for offset in range(len(file.text) + 1) for item in complete(mod, file, offset, MARKUP).items]
    assert len(items) > 100
    for item in items:
        assert isinstance(json.loads(accepted(file.text, item)), dict)


def damaged(text, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice([0, 1, 1, 1, 5, 30, len(text)])
        text = text[:start] + chance.choice([*'"{}[],:\\\n', "", "", "/*", "\ud800", '"id":', "null"]) + text[end:]
    return text


@pytest.mark.parametrize("path", DOCUMENTS)
def test_every_feature_answers_in_a_damaged_file(mod, path):
    for seed in SEEDS:
        text = damaged(mod.text(path), random.Random(seed))
        broken = mod.edited({path: text})
        file, findings = broken.json_file(path), check(broken)
        spans = [span for span, _ in (*colors(file), *navigation.links(broken, file))] + list(folds(text))
        entries = outline(broken, file)
        for entry in entries:
            entries += entry.children
            assert entry.name and entry.span.start <= entry.selection.start <= entry.selection.end <= entry.span.end
        offered = [*actions.quick_fixes(broken, findings, findings), actions.relayout(broken, file)]
        move = plan_move(this_computer(), broken, {"a.png": "z.png", "b.png": "y.png"})
        for changes in (move.plan.changes, *(action.plan.changes for action in offered if action)):
            spans += [edit[:2] for edit in changes.get(path, [])]
        for offset in range(len(text) + 1):
            for item in complete(broken, file, offset, MARKUP).items[:1]:
                assert item.span.start <= offset <= item.span.end and "\n" not in text[slice(*item.span)], text
            if said := hover(broken, file, offset, MARKUP):
                assert said.span.start <= offset <= said.span.end, text
            places = navigation.references_at(broken, file, offset, with_declaration=True)
            spans += [place.span for place in places if place.path == path]
        assert all(0 <= start <= end <= len(text) for start, end in spans), text
