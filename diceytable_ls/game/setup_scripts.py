"""The scripts that a setup stores as strings, and the bot handlers that they register."""

import re
from typing import NamedTuple

from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.script.bots import Registration, registrations_in
from diceytable_ls.syntax.nodes import Pointer, Span

SCRIPTS = "scripts"
# What stands for one character in a JSON string: a pair of surrogates, or any other escape.
_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")


class SetupScript(NamedTuple):
    pointer: Pointer
    # Each is empty where the setup has no string for it.
    id: str
    name: str
    source: str
    compiled: str

    @property
    def title(self) -> str:
        return self.name or self.id or "script"


class Handler(NamedTuple):
    script: SetupScript
    # "source" or "compiled".
    key: str
    registration: Registration

    def span_in(self, setup: JsonFile) -> Span:
        """Where its id stands in the setup's text, inside the escaped script."""
        string = setup.document.node((*self.script.pointer, self.key)).span
        start, end = (_written_offset(setup.text, string, offset) for offset in self.registration.span)
        return Span(start, end)


class Handlers(NamedTuple):
    by_id: dict[str, Handler]
    # Whether an id that is not among them is really registered nowhere.
    is_complete: bool


def setup_scripts(mod: Mod) -> list[SetupScript]:
    items = mod.setup.document.get(SCRIPTS) if mod.setup else None
    scripts = []
    for index, item in enumerate(items if isinstance(items, list) else []):
        if isinstance(item, dict):
            values = (item.get(key) for key in ("id", "name", "source", "compiled"))
            scripts.append(SetupScript((SCRIPTS, index), *(one if isinstance(one, str) else "" for one in values)))
    return scripts


def bot_handlers(mod: Mod) -> Handlers:
    by_id: dict[str, Handler] = {}
    is_complete = mod.setup is not None and mod.setup.document.is_valid
    for script in setup_scripts(mod):
        source, compiled = registrations_in(script.source), registrations_in(script.compiled)
        # The source is TypeScript, which the parser reads only in part, so the compiled form speaks for it.
        is_complete &= compiled.is_complete and (source.is_complete or bool(compiled.found))
        for key, registrations in (("source", source), ("compiled", compiled)):
            for registration in registrations.found:
                by_id.setdefault(registration.handler, Handler(script, key, registration))
    # Scripts that register nothing that we can see may do it in a way that we do not know.
    return Handlers(by_id, is_complete and bool(by_id))


def is_handler_field(mod: Mod, file: JsonFile, pointer: Pointer) -> bool:
    """Whether this is a `bots[].handler` of the manifest."""
    return file is mod.manifest and len(pointer) == 3 and (pointer[0], pointer[2]) == ("bots", "handler")


def handler_fields(mod: Mod) -> list[tuple[Pointer, str]]:
    """Each `bots[].handler` of the manifest that holds a string."""
    document = mod.manifest.document
    bots = document.get("bots")
    count = len(bots) if isinstance(bots, list) else 0
    pointers: list[Pointer] = [("bots", index, "handler") for index in range(count)]
    return [(pointer, name) for pointer in pointers if isinstance(name := document.get(*pointer), str)]


def _written_offset(text: str, string: Span, offset: int) -> int:
    """Where a character of a JSON string's value is written."""
    written = string.start + 1 + offset
    for escape in _ESCAPE.finditer(text, *string):
        if escape.start() >= written:
            break
        written += len(escape[0]) - 1
    return written
