"""Hover in the entry script, and on a bot's handler."""

from diceytable_ls.features.hover import Hover, about_path, picture_of
from diceytable_ls.features.markup import Markup, paragraphs
from diceytable_ls.features.navigation import handler_at, path_in_script
from diceytable_ls.features.script.methods import describe
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.script_api import METHODS
from diceytable_ls.script.analysis import Script
from diceytable_ls.script.cursor import method_at


def hover_in_script(mod: Mod, script: Script, offset: int, markup: Markup) -> Hover | None:
    if span := method_at(script, offset):
        name = script.text[span.start : span.end]
        return Hover(span, describe(mod, name, markup)) if name in METHODS else None
    if found := path_in_script(mod, script, offset):
        span, use = found
        return Hover(span, paragraphs(*about_path(mod, use, markup)), picture_of(mod, use))
    return None


def hover_on_handler(mod: Mod, file: JsonFile, offset: int, markup: Markup) -> Hover | None:
    found = handler_at(mod, file, offset)
    if found is None:
        return None
    span, handler = found
    name, script = markup.literal(handler.registration.handler), markup.literal(handler.script.title)
    return Hover(span, f"The handler {name}, which the setup's script {script} registers.")
