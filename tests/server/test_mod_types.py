"""The types that a new mod can have."""


def test_they_come_as_names_unless_their_descriptions_are_asked_for(start):
    editor = start()
    names = ["game-pack", "component-pack", "table-pack", "room-pack"]
    assert editor.request("diceytable/modTypes", {}) == editor.request("diceytable/modTypes", None) == names
    described = editor.request("diceytable/modTypes", {"described": True})
    assert [one["type"] for one in described] == names
    assert described[2] == {"type": "table-pack", "description": "A table to play on."}
