"""Completion in the entry script: the methods of `api`, and the strings that they take."""

import re

from diceytable_ls.features.items import Completions, Item, Written
from diceytable_ls.features.markup import Markup
from diceytable_ls.features.script.methods import describe, signature_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.script_api import EVENT_KEYS, METHODS, Parameter
from diceytable_ls.script.analysis import Script
from diceytable_ls.script.cursor import OpenCall, StringSlot, call_at, first_string, method_at, string_slot
from diceytable_ls.text.quoting import printable, to_json

# This searches the text, since the tree of a half-typed script may have lost these members.
_OWN_EVENT = re.compile(rf"""(?:{"|".join(EVENT_KEYS)})["']?\s*:\s*(["'])([^"'\\\r\n]+)\1""")


def complete_in_script(mod: Mod, script: Script, offset: int, markup: Markup) -> Completions:
    if span := method_at(script, offset):
        items = [Item(name, "method", span, Written(name), name, signature_of(name)) for name in METHODS]
        return Completions([item._replace(documentation=describe(mod, item.label, markup)) for item in items])
    call = call_at(script, offset)
    parameters = METHODS[call.method].parameters if call and call.method in METHODS else ()
    slot = string_slot(script, call, offset) if call and call.position < len(parameters) else None
    if not call or not slot:
        return Completions([])
    strings = _strings_for(mod, script, call, parameters[call.position])
    items = [Item(printable(one), "value", slot.span, _written(one, slot), one, strings[one]) for one in strings]
    return Completions(items)


def _strings_for(mod: Mod, script: Script, call: OpenCall, parameter: Parameter) -> dict[str, str]:
    """Each string that fits, and where we know it from."""
    strings = dict.fromkeys(parameter.values, "Seen in a published mod")
    if parameter.names == "event":
        for _, name in _OWN_EVENT.findall(script.text):
            strings.setdefault(name, "Named by a UI element of this script")
    elif parameter.names:
        manifest = mod.manifest
        for plugin in manifest.index.definitions.get("plugin", []):
            functions = manifest.document.get(*plugin.pointer[:-1], "functions")
            if parameter.names == "plugin":
                strings[plugin.name] = "A plugin in the manifest"
            elif plugin.name == first_string(script, call) and isinstance(functions, list):
                strings |= {name: "A function that the manifest lists" for name in functions if isinstance(name, str)}
    return strings


def _written(value: str, slot: StringSlot) -> Written:
    """The value in JavaScript, with whichever quotes the slot still lacks."""
    if not slot.quote:
        return Written(to_json(value))
    content = to_json(value)[1:-1]
    if slot.quote != '"':
        content = content.replace(slot.quote, "\\" + slot.quote).replace("${", "\\${")
    return Written(content if slot.is_closed else content + slot.quote)
