"""Rules about whether a file can be read as JSON at all."""

from collections.abc import Iterator
from functools import partial

from diceytable_ls.compare.matching import same
from diceytable_ls.files.snapshot import NOT_DOWNLOADED
from diceytable_ls.lint.problem import Fix, Problem, Related
from diceytable_ls.lint.rule import Example, ModRule, Stub, TextRule, rule
from diceytable_ls.lint.shared.examples import declaring
from diceytable_ls.lint.shared.fixes import edit_fix
from diceytable_ls.mod.files import JsonFile, ScriptFile
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.walk import MAX_FILES
from diceytable_ls.schemas.conventions import SETTINGS
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.script.analysis import TOO_HARD
from diceytable_ls.syntax.nodes import Node, Span
from diceytable_ls.syntax.rewrite import remove_child
from diceytable_ls.syntax.scanner import MAX_DEPTH
from diceytable_ls.text.edits import Edit
from diceytable_ls.text.encoding import BOM, UTF8
from diceytable_ls.text.quoting import quote

_DATA = "data/scores.json"
_GOOD = declaring({_DATA: '{"win": 3, "draw": 1}'})


@rule(TextRule, "error", declaring({_DATA: '{"win": 3, "draw": 1,}'}), _GOOD)
def syntax(file: JsonFile) -> Iterator[Problem]:
    """A file will not load, since it is not JSON that a browser can read.

    The usual causes are a trailing or missing comma, a comment, curly quotes from a word processor, and
    merge-conflict markers. The rest of the file is still checked, except after a lost bracket, where it is
    unknown what belongs to what.

    Fix: removing a trailing comma is safe. Most other causes have a quick fix.
    """
    for fault in file.document.faults:
        fixes = []
        if repair := fault.repair:
            fixes = [edit_fix(repair.title, file, [repair.edit].copy, safe=repair.safe, evident=not repair.is_guess)]
        message = _advice_on_template(file) or f"The file will not load. {fault.message}"
        yield Problem(file.path, fault.span, message, fixes)


def _advice_on_template(file: JsonFile) -> str | None:
    """The message for an empty file of a kind that completion can write whole."""
    has_template = file.field.templates or file.kind in (FileKind.MANIFEST, FileKind.SETUP)
    if not has_template or file.text.removeprefix(BOM).strip():
        return None
    return "The file is empty. For a template to start from, ask for suggestions in it (Ctrl+Space in VS Code)."


@rule(ModRule, "warning", declaring({_DATA: Stub("JSON saved as UTF-8 with a BOM", b"\xef\xbb\xbf{}")}), _GOOD)
def encoding(mod: Mod) -> Iterator[Problem]:
    """A file is not saved as plain UTF-8, so players may get wrong letters, or nothing.

    A browser cannot read UTF-16 as JSON, so that is an error. Windows-1252 turns accented letters into
    garbage, and a byte order mark (BOM) trips some JSON readers. The file is checked all the same.

    Fix: dropping a BOM and converting UTF-16 are safe. Converting Windows-1252 is a quick fix, and you should
    read the letters afterwards: a Polish or Russian Windows writes other ones. A stray byte in a UTF-8 file has no fix.
    """
    files: list[JsonFile | ScriptFile] = [*mod.flawed_files, *filter(None, [mod.script])]
    for file in files:
        if file.encoding == UTF8 and not file.text.startswith(BOM):
            continue
        start = Span(0, min(1, len(file.text)))
        conversion = Fix("Save the file as plain UTF-8", recodes=file.path, safe=True, evident=True)
        if bad_byte := file.encoding.first_bad_byte:
            message = (
                f"Players will see a placeholder for this character: its byte 0x{bad_byte.value:02X} does not belong to"
                " the file's encoding. Type the character again, and save the file as UTF-8."
            )
            place = Span(*(min(offset, len(file.text)) for offset in (bad_byte.offset, bad_byte.offset + 1)))
            yield Problem(file.path, place, message, severity="error" if file.encoding.is_wide else None)
        elif file.encoding.is_wide:
            codec = file.encoding.codec[:6].upper()
            message = f"The file will not load: a browser cannot read it as {codec}. Save it as UTF-8."
            yield Problem(file.path, start, message, [conversion], "error")
        elif file.encoding.codec == "cp1252":
            first = next((index for index, character in enumerate(file.text) if not character.isascii()), 0)
            message = (
                "Players will see garbage in place of letters like this one. The file is not UTF-8 (it reads as"
                " Windows-1252). Save it as UTF-8."
            )
            yield Problem(file.path, Span(first, first + 1), message, [conversion._replace(safe=False, evident=False)])
        elif isinstance(file, JsonFile):
            if file.text.startswith(BOM):
                conversion = edit_fix("Remove the byte order mark", file, lambda: [Edit(0, 1, "")], safe=True)
            message = (
                "The file may not load: it starts with a byte order mark (BOM), which some JSON readers refuse."
                " Save it as UTF-8 without one."
            )
            yield Problem(file.path, start, message, [conversion])


@rule(ModRule, "error", declaring({_DATA: Stub("2,000 lists inside each other", b"[" * 2000 + b"]" * 2000)}), _GOOD)
def unreadable_file(mod: Mod) -> Iterator[Problem]:
    """A file cannot be checked, since it may not be read, is not a regular file, or is past a limit.

    The limits are 64 MiB for a JSON file or script, 256 levels of nesting, and 120,000 files and folders in
    a mod. A script that is very hard to parse, as with thousands of unclosed brackets, is given up.
    Everything else is still checked. A download that fails, in a browser, is only an info.
    """
    for path, reason in mod.unreadable.items():
        if reason == NOT_DOWNLOADED.reason:
            message = f"The file was not checked: {reason}. That is no fault of the mod. Save any file to try again."
            yield Problem(path, Span(0, 0), message, severity="info")
        # A link is reported as unpublishable, and that is the one cause.
        elif path == mod.manifest.path or path not in mod.tree.links:
            yield Problem(path, Span(0, 0), f"The file cannot be checked: {reason}.")
    for file in mod.flawed_files:
        if (offset := file.document.too_deep_at) is not None:
            message = f"The file cannot be checked: it nests more than {MAX_DEPTH} levels deep. Remove spare brackets."
            yield Problem(file.path, Span(offset, offset + 1), message)
    if mod.script and mod.script.script.is_too_hard:
        yield Problem(mod.script.path, Span(0, 0), f"The file cannot be checked: {TOO_HARD}.")
    if mod.tree.is_truncated:
        message = f"Not all of the mod is checked: it holds more than {MAX_FILES:,} files and folders."
        yield Problem(mod.manifest.path, mod.manifest.key_span(()), message)


@rule(TextRule, "warning", declaring({_DATA: '{"win": 3, "win": 1}'}), _GOOD)
def duplicate_key(file: JsonFile) -> Iterator[Problem]:
    """An object has the same key twice.

    The last one wins, as on the platform, and the earlier value is lost without a word.

    Fix: if both values are equal, dropping one is safe.
    """
    for earlier, later in file.document.duplicates:
        outcome, fixes = "and only the last value counts. Keep the one you mean.", []
        if same(earlier.value, later.value):
            outcome = "with equal values. Remove one."
            fixes = [edit_fix("Remove the doubled key", file, partial(_removal, file, later), safe=True)]
        related = [Related(file.path, earlier.head.span, "The earlier one")]
        message = f"{quote(later.head.value)} stands twice, {outcome}"
        yield Problem(file.path, later.head.span, message, fixes, related=related)


def _level_set_to(level: str) -> Example:
    return Example(files={SETTINGS: f'[rules]\nunused-asset = "{level}"'})


@rule(ModRule, "error", _level_set_to("no"), _level_set_to("off"))
def invalid_settings(mod: Mod) -> Iterator[Problem]:
    """The settings file has a mistake.

    In the editor the defaults apply until it is mended. `check` stops with exit code 2. An `ignore` pattern with
    more than four wildcards is only a warning: it is passed over, and the other settings apply.
    """
    if error := mod.settings_file.error:
        yield Problem(mod.settings_file.path, error.span, f"{error.message} Meanwhile the default settings apply.")
    for mistake in mod.settings_file.unusable_patterns:
        yield Problem(mod.settings_file.path, mistake.span, mistake.message, severity="warning")


def _removal(file: JsonFile, member: Node) -> list[Edit]:
    _, parent = file.document.trail(member.head.start + 1)[-2]
    return remove_child(file.document, parent, member)
