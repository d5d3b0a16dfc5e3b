"""All that is known of the entry script's `api`: its methods, the capabilities that they need, and its events.

The platform documents none of it. It comes from the scripts and notes of published mods, so every list is open.
"""

from typing import Literal, NamedTuple

# Stated or implied by the notes of published mods, or inferred by us from the names.
Evidence = Literal["stated", "implied", "inferred"]


class Gate(NamedTuple):
    """The capability that a method needs, and how we know."""

    capability: str
    evidence: Evidence


class Parameter(NamedTuple):
    """One parameter of a method of `api`."""

    name: str
    description: str
    is_optional: bool = False
    # The strings that were seen in this place.
    values: tuple[str, ...] = ()
    # What the string names, where the mod itself has the names.
    names: Literal["event", "plugin", "plugin function"] | None = None


class Method(NamedTuple):
    """One method of a script's `api`."""

    description: str
    parameters: tuple[Parameter, ...] = ()
    # In TypeScript's notation. Empty where no script was seen to use a result.
    result: str = ""
    # None where we do not know which capability it needs.
    gate: Gate | None = None
    is_host_only: bool = False
    # Otherwise, what we know of its arguments and its result comes from a single mod.
    is_widely_used: bool = False


EVENTS = (
    "onHostMessage",
    "onSeatChanged",
    "onPeerJoined",
    "onPeerLeft",
    "onZoneEnter",
    "onZoneLeave",
    "onTableEvent",
)
# The keys by which a UI element names an event of the script's own.
EVENT_KEYS = ("onClick", "onChange", "onDismiss")
PLUGIN_CALL = "callPlugin"
SUBSCRIBE = "on"

_OBJECT_ID = Parameter("id", "The id of an object on the table.")
METHODS = {
    "log": Method(
        "Writes a line to the log.",
        (Parameter("text", "What to write."),),
        gate=Gate("log", "inferred"),
        is_widely_used=True,
    ),
    SUBSCRIBE: Method(
        "Calls a function whenever an event happens.",
        (
            Parameter(
                "event",
                "One of the platform's events, or a name that a UI element gives in `onClick`, `onChange` or"
                " `onDismiss`.",
                values=EVENTS,
                names="event",
            ),
            Parameter("handler", "The function to call."),
        ),
        gate=Gate("subscribe-events", "inferred"),
    ),
    "getMySeat": Method(
        "Gives this player's seat at once, or null.", result="seat | null", gate=Gate("read-context", "inferred")
    ),
    "getVariant": Method("Gives the variant that is being played, at once.", result="{id, rulesEnforced}"),
    "listSeatZones": Method(
        "Lists the zones that belong to seats.",
        (Parameter("seat", "The seat whose zones to list.", is_optional=True),),
        "Promise<{seat, id, name, type, position, size, rotationY, tagFilter, templateZoneId}[]>",
        Gate("read-world", "implied"),
    ),
    "listObjects": Method(
        "Lists objects on the table.",
        (Parameter("filter", "An object with `kind`."),),
        "Promise<object[]>",
        Gate("read-world", "inferred"),
    ),
    "getObject": Method(
        "Gives one object, or null.", (_OBJECT_ID,), "Promise<object | null>", Gate("read-world", "inferred")
    ),
    "getZoneObjects": Method(
        "Lists the objects in one zone of a seat.",
        (Parameter("seat", "The seat that has the zone."), Parameter("zoneId", "The zone's id.")),
        "Promise<object[]>",
        Gate("read-world", "inferred"),
    ),
    "getContainerContents": Method(
        "Lists what a container holds.",
        (_OBJECT_ID,),
        "Promise<{kind, cardId, faceDown}[]>",
        Gate("read-world", "inferred"),
    ),
    "createObject": Method(
        "Puts a new object on the table.",
        (
            Parameter(
                "object",
                "An object with `id`, `kind`, `label`, `displayName`, `position`, `rotation`, `faceDown`,"
                " `stackCount` and `metadata`.",
            ),
        ),
        gate=Gate("spawn-object", "inferred"),
        is_host_only=True,
    ),
    "objectAction": Method(
        "Does something to an object.",
        (_OBJECT_ID, Parameter("action", "What to do. Only `shuffle` was seen.", values=("shuffle",))),
        gate=Gate("object-action", "inferred"),
        is_host_only=True,
    ),
    "setUiElement": Method(
        "Shows a UI element.",
        (
            Parameter(
                "element",
                "An object with `id`, `parentId`, `type`, `order`, `visibility`, `layout`, `props`, `presentation`"
                " and `metadata`. The types seen are `panel`, `layout`, `text`, `button`, `input` and `select`.",
            ),
        ),
        gate=Gate("ui", "inferred"),
        is_host_only=True,
    ),
    "deleteUiElement": Method(
        "Removes a UI element.",
        (Parameter("id", "The element's id."),),
        gate=Gate("ui", "inferred"),
        is_host_only=True,
    ),
    "listUiElements": Method("Lists the UI elements.", result="Promise<element[]>"),
    "listPlugins": Method("Lists the plugins.", result="Promise<{id, attribution}[]>"),
    "resolveCards": Method(
        "Looks up the data of cards.",
        (Parameter("cards", "The ids or names of the cards."),),
        "Promise<{cardId, data}[]>",
        Gate("read-cards", "inferred"),
    ),
    "listDecks": Method(
        "Lists decks, with a summary of each.",
        (Parameter("query", "An object with `scope`, `search` and `limit`."),),
        "Promise<summary[]>",
        Gate("read-decks", "implied"),
    ),
    "getDeck": Method(
        "Gives one deck with its entries, or null.",
        (Parameter("id", "The deck's id."),),
        "Promise<{id, name, readable, entries} | null>",
        Gate("read-decks", "implied"),
    ),
    "sendToHost": Method(
        "Sends a message to the host.",
        (Parameter("name", "The message's name."), Parameter("data", "What to send with it.")),
        gate=Gate("host-message", "implied"),
    ),
    PLUGIN_CALL: Method(
        "Calls a function of a plugin that the manifest lists. The platform refuses the mod unless the first two"
        " arguments are written out as strings.",
        (
            Parameter("pluginId", "The `id` of one of the manifest's `plugins`.", names="plugin"),
            Parameter("functionName", "One of that plugin's `functions`.", names="plugin function"),
            Parameter("parameters", "What to pass to the function."),
        ),
        "Promise<{ok, data} | {ok, reason}>",
        Gate("plugin-call", "stated"),
    ),
}
GATES = {name: method.gate for name, method in METHODS.items() if method.gate}
PROMISING_METHODS = {name for name, method in METHODS.items() if method.result.startswith("Promise")}
