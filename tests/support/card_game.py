"""A small card game whose deck has a thumbnail for its back, which no player gets."""

from tests.support.mods import MANIFEST, manifest, minified, piece, real_png, setup

DECK, SHEET, BACK = "assets/decks/lamps.deck.json", "assets/decks/lamps.png", "Cards/back.png"
THUMBNAIL = "thumbnails/originals/back.jpg.webp"


def card_game(back=THUMBNAIL, name="Lamps"):
    """Its files. With `back=BACK` it has no error."""
    shared = {
        "face": {"texturePath": SHEET, "columns": 4, "rows": 2, "cardCount": 8},
        "back": {"kind": "single", "texturePath": back},
        "cards": [{"cardId": "red", "label": "Red lamp", "faceIndex": 0, "count": 1}],
    }
    metadata = {"customDeck": {"definitionId": "lamps"} | shared, "cards": [{"cardId": "red", "faceDown": True}]}
    deck = piece("pile") | {"kind": "deck", "label": name, "stackCount": 1, "metadata": metadata}
    return {
        MANIFEST: manifest(assets=[BACK, "Cards/spare.png", DECK, SHEET]),
        "setup.json": minified(setup(objects=[deck])),
        DECK: {"schemaVersion": 1, "id": "lamps", "name": name} | shared,
        SHEET: real_png(200, 140),
        BACK: real_png(50, 70),
        "Cards/spare.png": real_png(30, 30),
    }
