"""The setup's scripts as documents that an editor can show. They are never written back."""

import re
from typing import NamedTuple

from diceytable_ls.game.setup_scripts import setup_scripts
from diceytable_ls.mod.mod import Mod
from diceytable_ls.text.quoting import printable

_UNFIT_IN_A_FILE_NAME = re.compile(r"[^\w-]+")
_LONGEST_FILE_NAME = 80


class ScriptDocument(NamedTuple):
    """One stored script, decoded."""

    id: str
    name: str
    # Unique among the mod's scripts.
    file_name: str
    text: str
    is_at_cursor: bool


def script_documents(mod: Mod, offset_in_setup: int | None) -> list[ScriptDocument]:
    trail = mod.setup.document.trail(offset_in_setup) if mod.setup and offset_in_setup is not None else []
    around_cursor = {pointer for pointer, _ in trail}
    # The cursor can also be on a reference to a script, such as a piece's scriptId.
    value_at_cursor = trail[-1][1].value if trail else None
    documents: dict[str, ScriptDocument] = {}
    for number, script in enumerate(setup_scripts(mod), start=1):
        stem = _UNFIT_IN_A_FILE_NAME.sub("-", script.title.removesuffix(".ts"))[:_LONGEST_FILE_NAME] or "script"
        file_name = f"{stem}.{number}.ts" if f"{stem}.ts" in documents else f"{stem}.ts"
        is_at_cursor = script.pointer in around_cursor or (bool(script.id) and script.id == value_at_cursor)
        text = script.source or script.compiled
        documents[file_name] = ScriptDocument(script.id, printable(script.title), file_name, text, is_at_cursor)
    return list(documents.values())
