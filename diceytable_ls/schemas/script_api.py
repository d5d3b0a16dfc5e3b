"""Which capability each method of a script's `api` needs, and how sure that is."""

from typing import Literal, NamedTuple

# Stated or implied by the notes of published mods, or inferred by us from the names.
Evidence = Literal["stated", "implied", "inferred"]


class Gate(NamedTuple):
    capability: str
    evidence: Evidence


PLUGIN_CALL = "callPlugin"
GATES = {
    PLUGIN_CALL: Gate("plugin-call", "stated"),
    "listSeatZones": Gate("read-world", "implied"),
    "listDecks": Gate("read-decks", "implied"),
    "getDeck": Gate("read-decks", "implied"),
    "sendToHost": Gate("host-message", "implied"),
    "log": Gate("log", "inferred"),
    "setUiElement": Gate("ui", "inferred"),
    "deleteUiElement": Gate("ui", "inferred"),
    "createObject": Gate("spawn-object", "inferred"),
    "objectAction": Gate("object-action", "inferred"),
    "on": Gate("subscribe-events", "inferred"),
    "resolveCards": Gate("read-cards", "inferred"),
    "getMySeat": Gate("read-context", "inferred"),
    "listObjects": Gate("read-world", "inferred"),
    "getObject": Gate("read-world", "inferred"),
    "getZoneObjects": Gate("read-world", "inferred"),
    "getContainerContents": Gate("read-world", "inferred"),
}
