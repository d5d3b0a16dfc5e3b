"""Stacks that no longer agree with their deck's cards."""

import pytest

from tests.rules.test_decks import (
    BLUE,
    GREEN,
    RED,
    SETUP,
    SIDECAR,
    WHOLE_STACK,
    deck,
    fixes_in_setup,
    found,
    game,
    only_fix,
    sidecar,
    without_stack,
)
from tests.support.mods import minified

THREE = [RED, BLUE, GREEN]
LEFT_OUT = ("stack-differs", "info", '"cards"')


def with_cards(cards, *stacks, variant=()):
    """A mod in which the deck file and each copy list these cards."""

    def objects(of_stacks):
        return [deck(stack, f"pile-{number}", cards=cards) for number, stack in enumerate(of_stacks)]

    in_setup = {"variants": {"deltas": {"short": {"objects": objects(variant)}}}}
    return game(*objects(stacks), definition=sidecar(cards=cards), in_setup=in_setup)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([["blue", "red#2", "red"]], [["blue", "red#2", "red", "green"]]),
        ([[]], [["red", "red#2", "blue", "green"]]),
        ([["blue"], ["red#2", "red"], []], [["blue"], ["red#2", "red", "green"], []]),
        ([["blue", "red"], ["red", "blue"]], [["blue", "red", "red#2", "green"], ["red", "blue", "red#2", "green"]]),
    ],
    ids=["one stack", "an empty one", "dealt", "two whole decks"],
)
def test_cards_that_are_left_out_join_the_largest_stacks(lint, layout, before, after):
    report = lint(with_cards(THREE, *before), layout)
    assert found(report) == [LEFT_OUT]
    assert only_fix(report).texts == {SETUP: layout(with_cards(THREE, *after)[SETUP])}


def test_a_variants_stack_follows_if_it_had_the_same_cards(lint):
    report = lint(with_cards(THREE, WHOLE_STACK, variant=[WHOLE_STACK, ["blue"]]))
    whole = [*WHOLE_STACK, "green"]
    assert 'without 1 of its 4 cards. No stack holds "green"' in report.messages[-1]
    assert only_fix(report).value(SETUP) == with_cards(THREE, whole, variant=[whole, ["blue"]])[SETUP]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["red", "blue", "red"], ["red", "blue", "red#2"]),
        (["blue", "red", "blue", "red#2", "blue"], ["blue", "red", "red#2"]),
        (["red", "red#2", "red"], ["red", "red#2", "blue"]),
    ],
)
def test_a_card_that_lies_there_twice_becomes_its_next_copy_or_goes(lint, layout, before, after):
    report = lint(game(deck(before)), layout)
    assert [seen[0] for seen in found(report)] == ["stack-differs"]
    assert only_fix(report).texts == {SETUP: layout(game(deck(after))[SETUP])}


@pytest.mark.parametrize(
    "files",
    [
        game(deck(["blue"]), deck(["red#2", "red"], "hand"), deck([], "discards")),
        game(deck(), deck(name="second")),
        with_cards([RED, BLUE], WHOLE_STACK, variant=[["blue"]]),
        with_cards([RED, BLUE], ["blue"], variant=[WHOLE_STACK]),
        game(deck(["blue"]), in_setup={"prefabs": [deck()]}),
        game(deck(["blue"]), without_stack()),
        with_cards([RED, BLUE, GREEN | {"count": 0}], WHOLE_STACK),
        game({"kind": "deck", "metadata": {"cards": [{"cardId": "A♠"}, {"cardId": "A♠"}]}}),
        game(deck(["blue"])) | {".diceytable-ls.toml": 'ignore = ["decks/"]'},
    ],
    ids=["dealt", "two", "short variant", "long variant", "prefab", "no list", "count 0", "standard", "ignored"],
)
def test_no_false_alarm(lint, files):
    assert found(lint(files)) == []


def test_an_entry_that_is_being_typed_leaves_out_nothing_yet(lint):
    text = minified(game(deck())[SETUP]).replace('{"cardId":"blue","faceDown":true}', "{}")
    assert found(lint(game() | {SETUP: text})) == []


def test_one_fix_brings_the_copy_the_stack_and_the_count_up_to_date(lint, layout):
    newer = [RED | {"count": 1}, BLUE, GREEN]
    report = lint(game(deck(["blue", "red#2", "red"]), definition=sidecar(cards=newer)), layout)
    assert [seen[0] for seen in found(report)] == ["deck-copy-differs"]
    expected = game(deck(["blue", "red", "green"], cards=newer))
    assert fixes_in_setup(report)[0].texts == {SETUP: layout(expected[SETUP])}


def test_a_count_that_only_the_deck_file_has_reaches_the_copy_and_the_stack(lint):
    blue = {key: value for key, value in BLUE.items() if key != "count"}
    newer = [RED, blue | {"count": 2}]
    report = lint(game(deck(cards=[RED, blue]), definition=sidecar(cards=newer)))
    assert found(report) == [LEFT_OUT]
    assert only_fix(report).value(SETUP)["objects"] == [deck([*WHOLE_STACK, "blue#2"], cards=newer)]


def test_a_deck_without_a_deck_file_goes_by_its_copy(lint):
    report = lint(game(deck(["red"], definitionId=...), assets=["faces.png"]) | {SIDECAR: None, "more.png": None})
    assert found(report) == [LEFT_OUT]
    assert only_fix(report).value(SETUP)["objects"] == [deck(definitionId=...)]


def numbered(*numbers):
    return [{"cardId": f"card-{number}", "faceIndex": 0, "count": 1} for number in numbers]


@pytest.mark.parametrize(
    ("cards", "before", "after"),
    [
        (
            numbered(1, 3),
            [["card-2#3", "card-3", "card-2", "card-2#2", "card-1", "card-2#4"]],
            [["card-3", "card-1"]],
        ),
        (numbered(1, 3), [["card-1", "card-2"]], [["card-1"]]),
        (numbered(1), [["card-1"], ["card-2", "card-2#2", "card-2#3", "card-2#4"]], [["card-1"], []]),
        ([BLUE], [["blue", "glue"]], [["blue"]]),
        ([RED, BLUE], [["red", "red#2", "glue"], ["blue"]], [["red", "red#2"], ["blue"]]),
        ([RED, BLUE], [["red", "red#3", "blue", "red#2"]], [["red", "blue", "red#2"]]),
    ],
    ids=["four copies", "a sibling is free", "a whole hand", "near and taken", "near and dealt", "a lowered count"],
)
def test_a_deleted_card_is_taken_off_the_stack_and_becomes_no_other(lint, layout, cards, before, after):
    report = lint(with_cards(cards, *before), layout)
    assert [seen[0] for seen in found(report)] == ["unknown-reference"]
    assert only_fix(report).texts == {SETUP: layout(with_cards(cards, *after)[SETUP])}


def test_a_slip_is_mended_in_every_copy_though_another_whole_deck_has_the_card(lint):
    report = lint(game(deck(["Red#2", "blue", "Red"]), deck(name="second")))
    renaming, removal = fixes_in_setup(report)
    assert renaming.value(SETUP)["objects"][0] == deck(["red#2", "blue", "red"])
    assert removal.value(SETUP)["objects"][0] == deck(["blue"])
