"""Where an id may still stand after it is renamed: in scripts, and in JSON whose meaning we do not know."""

import re
from collections.abc import Iterator

from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.field import UNKNOWN, Field
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed


def leftover_notes(after: Mod, old_id: str) -> Iterator[str]:
    """What to tell the author of the old id's last places. `after` is the mod once it is renamed."""
    quoted = re.compile(rf"""["'`]{re.escape(old_id)}(#[^"'`]*)?["'`]""")
    scripts = [after.script.path] if after.script and quoted.search(after.script.text) else []
    unknown_places = []
    for file in (*after.json_files, *after.link_files()):
        for pointer, field, text in strings_in(file):
            if field.is_script and quoted.search(text):
                scripts.append(_name_of_script(file, pointer))
            elif field is UNKNOWN and text == old_id:
                unknown_places.append(file.path)
    if scripts:
        names = listed(list(dict.fromkeys(scripts)), "and")
        yield f"Scripts are never rewritten. Update the old id {quote(old_id)} in {names}."
    if unknown_places:
        names = listed(list(dict.fromkeys(unknown_places)), "and")
        yield f"{quote(old_id)} still stands in {names}, where we do not know what it means. Check it by hand."


def _name_of_script(file: JsonFile, text_pointer: Pointer) -> str:
    return f"{file.document.get(*text_pointer[:-1], 'name') or 'a script'} in {file.path}"


def strings_in(file: JsonFile) -> Iterator[tuple[Pointer, Field, str]]:
    """Each string of a file, with its place and its field. A key that no schema knows counts as one too."""
    return _strings(file.document.value, file.field, ())


def _strings(value: object, field: Field, pointer: Pointer) -> Iterator[tuple[Pointer, Field, str]]:
    if isinstance(value, str):
        yield pointer, field, value
    elif isinstance(value, dict):
        for key, member in value.items():
            if field.child(key) is UNKNOWN:
                yield (*pointer, key), UNKNOWN, key
            yield from _strings(member, field.child(key), (*pointer, key))
    elif isinstance(value, list):
        for position, item in enumerate(value):
            yield from _strings(item, field.child(position), (*pointer, position))
