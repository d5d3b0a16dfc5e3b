"""Completion in the entry script: the methods of `api`, and the strings that they take."""

import re
from collections.abc import Iterable

from diceytable_ls.features.items import Completions, Item, Kind
from diceytable_ls.features.markup import Markup
from diceytable_ls.features.script.methods import describe, signature_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.script_api import EVENT_KEYS, METHODS, Parameter
from diceytable_ls.script.analysis import Script
from diceytable_ls.script.cursor import OpenCall, StringSlot, call_at, first_string, method_at, string_slot
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.quoting import printable, to_json

# By a search and not by the tree, which would cost a whole parse of a half-typed script.
_OWN_EVENT = re.compile(rf"""(?:{"|".join(EVENT_KEYS)})["']?\s*:\s*(["'])([^"'\\\r\n]+)\1""")


def complete_in_script(mod: Mod, script: Script, offset: int, markup: Markup) -> Completions:
    if span := method_at(script, offset):
        return Completions(
            [_item(name, "method", span, name, signature_of(name), describe(mod, name, markup)) for name in METHODS]
        )
    call = call_at(script, offset)
    parameters = METHODS[call.method].parameters if call and call.method in METHODS else ()
    slot = string_slot(script, call, offset) if call and call.position < len(parameters) else None
    if not call or not slot:
        return Completions([])
    strings = _strings_for(mod, script, call, parameters[call.position])
    return Completions([_item(one, "value", slot.span, _written(one, slot), detail) for one, detail in strings.items()])


def _strings_for(mod: Mod, script: Script, call: OpenCall, parameter: Parameter) -> dict[str, str]:
    """Each string that fits, and where we know it from."""
    strings = dict.fromkeys(parameter.values, "Seen in a published mod")
    if parameter.names == "event":
        for _, name in _OWN_EVENT.findall(script.text):
            strings.setdefault(name, "Named by a UI element of this script")
    elif parameter.names == "plugin":
        strings |= dict.fromkeys(_plugins(mod), "A plugin in the manifest")
    elif parameter.names == "plugin function":
        functions = _plugins(mod).get(first_string(script, call) or "", [])
        strings |= dict.fromkeys(functions, "A function that the manifest lists")
    return strings


def _plugins(mod: Mod) -> dict[str, Iterable[str]]:
    """The functions of each plugin, by its id."""
    listed = mod.manifest.document.get("plugins")
    plugins: dict[str, Iterable[str]] = {}
    for plugin in listed if isinstance(listed, list) else []:
        if isinstance(plugin, dict) and isinstance(plugin.get("id"), str):
            functions = plugin["functions"] if isinstance(plugin.get("functions"), list) else []
            plugins[plugin["id"]] = [name for name in functions if isinstance(name, str)]
    return plugins


def _written(value: str, slot: StringSlot) -> str:
    """The value in JavaScript, with whichever quotes the slot still lacks."""
    if not slot.quote:
        return to_json(value)
    content = to_json(value)[1:-1]
    if slot.quote != '"':
        content = content.replace(slot.quote, "\\" + slot.quote).replace("${", "\\${")
    return content if slot.is_closed else content + slot.quote


def _item(label: str, kind: Kind, span: Span, text: str, detail: str, documentation: str = "") -> Item:
    return Item(
        label=printable(label),
        kind=kind,
        span=span,
        before_cursor=text,
        after_cursor="",
        filter_text=label,
        detail=detail,
        documentation=documentation,
        extra_edits=[],
    )
