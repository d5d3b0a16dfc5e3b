"""A move in the protocol's terms."""

from collections.abc import Iterable

from lsprotocol import types

from diceytable_ls.edit.moves.editor import Editor, Step
from diceytable_ls.server.client import Client
from diceytable_ls.server.session import Session
from diceytable_ls.server.uris import child_uri, parent_uri


def editor_of(session: Session, client: Client) -> Editor:
    open_texts = {path: buffer.text for path, buffer in session.buffers.items()}
    return Editor(open_texts, moves_files=client.renames_files, takes_later_edit=client.applies_edits)


def file_renames(session: Session, steps: Iterable[Step]) -> list[types.RenameFile]:
    return [types.RenameFile(old_uri=_uri(session, old), new_uri=_uri(session, new)) for old, new in steps]


def _uri(session: Session, place: str) -> str:
    """The URI of exactly this spelling, even where the mod would take it for git's name of another on disk."""
    if session.mod.tree.on_disk(place) == place:
        return session.uri(place)
    return child_uri(parent_uri(session.uri(place), len(place.split("/"))), place)
