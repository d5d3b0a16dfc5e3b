import pytest

from tests.rules.scenes import whole_setup
from tests.support.mods import MANIFEST, manifest, minified, piece

NAME = "lantern"
ITEM = [{"id": NAME, "name": "Paper lamp"}]
ID = [{"id": NAME}]
DECK = {"id": NAME, "face": {"texturePath": "/faces.png"}}


def files(in_manifest=None, in_setup=None, sidecars=None):
    keys = {"assets": list(sidecars or ())} | (in_manifest or {})
    return {MANIFEST: manifest(**keys), "setup.json": whole_setup(**in_setup or {})} | (sidecars or {})


# "@" stands where the reference goes.
REFERENCES = {
    "materialSlots": files({}, {"materials": ITEM, "objects": [{"materialSlots": {"top": "@"}}]}),
    "meta": files({}, {"materials": ITEM}, {"a.meta.json": {"materialSlots": {"top": "@"}}, "a.glb": b"glTF"}),
    "materialId": files({}, {"materials": ITEM, "objects": [piece(materialId="@")]}),
    "scriptId": files({}, {"scripts": ITEM, "prefabs": [piece(scriptId="@")]}),
    "sceneScriptIds": files({}, {"scripts": ITEM, "sceneScriptIds": ["@"]}),
    "uiLayoutIds": files({}, {"uiLayouts": ITEM, "uiLayoutIds": ["@"]}),
    "object in a folder": files({}, {"objects": ITEM, "hierarchyFolders": [{"members": ["@"]}]}),
    "snap point in a folder": files({}, {"snapPoints": ID, "hierarchyFolders": [{"members": ["@"]}]}),
    "base": files({"variants": ITEM}, {"variants": {"base": "@"}}),
    "deltas": files({"variants": ITEM}, {"variants": {"deltas": {"@": {}}}}),
    "diceOverrides": files({"dice": ID}, {"seatZones": [{"diceOverrides": {"@": {}}}]}),
    "definitionId": files({}, {"objects": [piece(customDeck={"definitionId": "@"})]}, {"a.deck.json": DECK}),
    "modelId": files({"aiModels": [{"id": NAME, "path": "/a.onnx"}], "bots": [{"id": "b", "modelId": "@"}]}),
    "fallbackBotId": files({"bots": [*ID, {"id": "b", "fallbackBotId": "@"}]}),
    "defaultDifficulty": files({"bots": [{"id": "b", "difficulties": ID, "defaultDifficulty": "@"}]}),
    "pluginSettings": files({"plugins": ID, "pluginSettings": {"@": {}}}),
    "pluginId": files({"plugins": ID, "lobbyRequirements": [{"deckDatabase": {"pluginId": "@"}}]}),
}


@pytest.mark.parametrize("row", REFERENCES)
def test_every_kind_of_reference(lint, layout, row):
    def naming(name):
        return {
            path: value if type(value) is bytes else layout(value).replace("@", name)
            for path, value in REFERENCES[row].items()
        }

    (home,) = (path for path, value in REFERENCES[row].items() if "@" in str(value))
    assert lint(naming(NAME)).loud == []
    report = lint(naming("lanten"))
    assert report.loud == [(home, "unknown-reference", "warning", '"lanten"')]
    assert report.fixes[report.index(report.loud[0])][0].texts == {home: naming(NAME)[home]}


CHOSEN = {"bowl": {"t": "obj", "id": "@"}}
CARD_SCHEMA = "data/cardSchema.json"
FIELDS = {"fields": [{"key": NAME}]}
GUESSES = {
    "removed": files({"variants": ID}, {"objects": ID, "variants": {"deltas": {NAME: {"removed": ["@"]}}}}),
    "scriptVars": files({}, {"objects": [*ID, piece(scriptVars=CHOSEN)]}),
    "sceneScriptVars": files({}, {"objects": ID, "scripts": ID, "sceneScriptVars": {NAME: CHOSEN}}),
    "roles": files({}, {}, {CARD_SCHEMA: FIELDS | {"roles": {"title": "@"}}}),
    "columns": files({}, {}, {CARD_SCHEMA: FIELDS | {"columns": [{"fieldKey": "@"}]}}),
}


@pytest.mark.parametrize("row", GUESSES)
def test_a_reference_that_rests_on_one_mod_is_a_hint(lint, row):
    def naming(name):
        return {path: minified(value).replace("@", name) for path, value in GUESSES[row].items()}

    assert lint(naming(NAME)) == []
    report = lint(naming("lanten"))
    assert [seen[1:] for seen in report] == [("unknown-reference", "hint", '"lanten"')]
    assert report.fixes[0][0].texts == {report[0].path: naming(NAME)[report[0].path]}


@pytest.mark.parametrize(
    "value", [{"t": "zone", "id": "hand"}, {"id": "mine"}, {"t": "lit", "v": {"id": 1}}, 3, "text"]
)
def test_other_values_of_a_script_variable_name_no_object(lint, value):
    assert lint(files({}, {"objects": [piece(scriptVars={"bowl": value})]})) == []


def test_a_deleted_member_is_taken_off_the_list_and_not_swapped_for_its_sibling(lint):
    pawns = [{"id": "pawn-11"}, {"id": "pawn-13"}]
    report = lint(files({}, {"objects": pawns, "hierarchyFolders": [{"members": ["pawn-11", "pawn-12"]}]}))
    assert [fix.value("setup.json")["hierarchyFolders"] for fix in report.fixes[0]] == [[{"members": ["pawn-11"]}]]


def test_a_folder_may_hold_other_things_of_the_scene(lint):
    assert lint(files({}, {"room": {"lights": ID}, "hierarchyFolders": [{"members": [NAME]}]})) == []


def slot(name):
    return {"objects": [{"materialSlots": {"top": name}}]}


@pytest.mark.parametrize(
    ("mod", "expected"),
    [
        (files({}, slot("builtin:felt") | {"packRefs": [{"packId": "elsewhere"}]}), []),
        (files({}, slot(None)), []),
        (files({}, slot(NAME) | {"material": ITEM}), [("misspelled-key", '"material"')]),
        (files({}, slot(NAME) | {"materials": [{"name": "x"}]}), [("missing-key", "{")]),
        (
            files({"assets": ["a.deck.json"]}, {"objects": [piece(customDeck={"definitionId": NAME})]}),
            [("missing-file", '"a.deck.json"')],
        ),
        (
            files({"bots": [{"id": "a", "difficulties": ID}, {"id": "b", "defaultDifficulty": NAME}]}),
            [("unknown-reference", f'"{NAME}"')],
        ),
        (files({"bots": [{"id": "a", "difficulties": ID}, {"id": "b", "difficulties": ID}]}), []),
        (files({"variants": ID}, {"objects": ID, "variants": {"deltas": {NAME: {"objects": ID}}}}), []),
        (files({}, {"objects": ID * 2, "materials": ID}), [("duplicate-id", f'"{NAME}"')]),
        (files({"variants": ID * 2}), [("duplicate-id", f'"{NAME}"')]),
        (files({}, {}, {"a.deck.json": DECK, "b.deck.json": DECK}), [("duplicate-id", f'"{NAME}"')]),
        (files({}, {}, {"a.deck.json": DECK}) | {"old/a.deck.json": DECK}, []),
    ],
)
def test_edges(lint, mod, expected):
    assert [seen[1::2] for seen in lint(mod)] == expected


def test_a_human_name_leads_to_its_id(lint):
    report = lint(files({}, slot("Paper lamp") | {"materials": ITEM}))
    assert report.messages[0].endswith(f'Did you mean "{NAME}" ("Paper lamp")?')


@pytest.mark.parametrize(
    ("others", "advice"),
    [([], "here. Add one, or do without."), ([{"id": "board"}], 'Add it, or choose another: "board".')],
)
def test_an_object_is_not_advised_to_be_its_own_parent(lint, others, advice):
    report = lint(files({}, {"objects": [{"id": NAME, "parentId": "lanten"}, *others]}))
    assert report.messages[0].endswith(advice)
    assert not report.fixes[0]


def family(**parents):
    return [{"id": name, "label": name.upper(), "parentId": parent} for name, parent in parents.items()]


@pytest.mark.parametrize("key", ["objects", "hierarchyFolders"])
@pytest.mark.parametrize(
    ("parents", "underlined"),
    [
        ({"a": "a"}, ['"a"']),
        ({"tail": "b", "a": "b", "b": "c", "c": "a"}, ['"b"']),
        ({"a": "b", "b": "a", "c": "d", "d": "c"}, ['"b"', '"d"']),
        ({"a": "c", "b": "c", "c": "d", "d": None}, []),
    ],
)
def test_each_circle_of_parents_is_one_error(lint, key, parents, underlined):
    report = lint(files({}, {key: family(**parents)}))
    assert report.loud == [("setup.json", "invalid-value", "error", text) for text in underlined]


def test_a_circle_names_its_members(lint):
    assert 'by way of "B" and "C"' in lint(files({}, {"objects": family(a="b", b="c", c="a")})).messages[0]


def test_a_variant_may_turn_parent_and_child_round(lint):
    variants = {"deltas": {NAME: {"objects": family(a=None, b="a")}}}
    assert lint(files({"variants": ID}, {"objects": family(a="b", b=None), "variants": variants})) == []
