"""Changes of layout alone: Expand, Compact, the editor's formatting and the `format` command."""

from collections.abc import Container
from typing import NamedTuple

from diceytable_ls.edit.plan import Plan, PlanError, Planner, require_sound_json
from diceytable_ls.files.locations import below, parent
from diceytable_ls.files.snapshot import MAX_TEXT_BYTES, Snapshot, Source
from diceytable_ls.files.system import Host
from diceytable_ls.files.writing import replace_files
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.mod.discovery import root_above
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.obstacles import obstacle_to_editing
from diceytable_ls.mod.settings import SettingsOptions, find_settings
from diceytable_ls.schemas.conventions import name_of
from diceytable_ls.syntax.document import Document
from diceytable_ls.syntax.layout import LayoutError, is_one_line, laid_out
from diceytable_ls.text.edits import Edit, difference
from diceytable_ls.text.lines import line_break_of
from diceytable_ls.text.quoting import quote

_SPACE = " \t\r\n"


class FormattingOptions(NamedTuple):
    """The editor's settings."""

    indent: str
    inserts_final_newline: bool = False
    # Whether to keep no more than one.
    trims_final_newlines: bool = False
    trims_trailing_spaces: bool = False


def formatting(mod: Mod, file: JsonFile, options: FormattingOptions, open_paths: Container[str]) -> list[Edit]:
    """The edits that tidy a file. A one-line file gets none, or format-on-save would fight the platform's editor."""
    if is_one_line(file.text) or obstacle_to_editing(mod, file.path, open_paths):
        return []
    try:
        text = _laid_out(file.path, file.document, expands=True, indent=options.indent).rstrip(_SPACE)
    except PlanError:
        return []
    ending = file.text.removeprefix(file.text.rstrip(_SPACE))
    return difference(file.text, text + _ending(ending, line_break_of(file.text), options))


def _ending(ending: str, line_break: str, options: FormattingOptions) -> str:
    """The whitespace after the last token, as the options want it."""
    if options.trims_trailing_spaces:
        ending = ending.replace(" ", "").replace("\t", "")
    if options.trims_final_newlines and ("\n" in ending or "\r" in ending):
        ending = line_break
    if options.inserts_final_newline and not ending.endswith(("\n", "\r")):
        ending += line_break
    return ending


def plan_layout(planner: Planner, file: JsonFile, *, expands: bool) -> Plan:
    """The plan that expands or compacts a file in an editor. Raises PlanError."""
    return planner.plan({file.path: difference(file.text, _laid_out(file.path, file.document, expands=expands))})


def rewrite_layout(host: Host, location: str, *, expands: bool) -> None:
    """Expands or compacts the one saved file at this real location. Raises PlanError or WriteError."""
    folder, name = Snapshot(host, parent(location)), name_of(location)
    source = folder.source(name)
    if not isinstance(source, Source):
        raise PlanError(f"{quote(name)} cannot be read: {source.reason if source else 'it does not exist'}.")
    text = _laid_out(name, Document(source.text), expands=expands)
    mod = Mod.load(host, root, RULES) if (root := root_above(host.files, parent(location))) else None
    if mod and (path := mod.path_at(location)) in mod.tree.files and (obstacle := obstacle_to_editing(mod, path)):
        raise PlanError(f"{quote(path)} {obstacle}.")
    if text != source.text:
        require_sound_json(quote(name), Document(text), source.encoding)
        replace_files(host, folder, {name: Source(text, source.encoding)})


def is_under_ignore(host: Host, location: str) -> bool:
    """Whether the settings of the mod around this file say to leave it alone."""
    root = root_above(host.files, parent(location))
    path = below(location, root) if root else None
    if not root or not path:
        return False
    return find_settings(Snapshot(host, root), {}, SettingsOptions(RULES)).settings.ignores(path)


def _laid_out(name: str, document: Document, *, expands: bool, indent: str | None = None) -> str:
    try:
        return laid_out(document, expands=expands, indent=indent, most_bytes=MAX_TEXT_BYTES)
    except LayoutError as error:
        raise PlanError(f"{quote(name)} {error}") from None
