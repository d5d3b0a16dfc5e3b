"""The size command."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Mapping

from diceytable_ls.cli.json_report import json_report
from diceytable_ls.cli.mods import find_mods
from diceytable_ls.cli.terminal import UsageError, harmless, shown_path
from diceytable_ls.compare.comparable import why_not_json
from diceytable_ls.files.system import Host
from diceytable_ls.game.download import downloaded_files, size_in_words
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.usage import unused_assets
from diceytable_ls.mod.walk import MAX_FILES
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import counted

_MOST_ROWS = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="a folder with mods in or below it, or a file of a mod (default: .)"
    )
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: text")


def run(arguments: Namespace, host: Host) -> int:
    mods = find_mods(host, arguments.paths or ["."])
    for mod in mods:
        _require_known_files(host, mod)
    if arguments.format == "json":
        print(json_report(mods=[_record_of(mod, shown_path(host, mod.root)) for mod in mods]))
    else:
        reports = (_text_lines(mod, shown_path(host, mod.root)) for mod in mods)
        print("\n\n".join("\n".join(map(harmless, lines)) for lines in reports))
    return 0


def _require_known_files(host: Host, mod: Mod) -> None:
    """Ends the command if we cannot tell which files players download. A total would then be too small."""
    manifest = mod.manifest
    name = quote(shown_path(host, mod.location(manifest.path)))
    if reason := mod.unreadable.get(manifest.path):
        raise UsageError(f"{name} cannot be read: {reason}.")
    if cause := why_not_json(manifest.document, manifest.encoding):
        raise UsageError(f"{name} {cause}")
    if not mod.declarations.knows_declarations:
        raise UsageError(f"{name} has no list of assets that can be read. `diceytable-ls check` says why.")
    if mod.tree.is_truncated:
        folder = quote(shown_path(host, mod.root))
        raise UsageError(f"{folder} holds more than {MAX_FILES:,} files and folders, which is more than we look at.")


def _record_of(mod: Mod, folder: str) -> dict[str, object]:
    sizes, unused = downloaded_files(mod), unused_assets(mod.index)
    files = [{"path": path, "bytes": size, "unused": path in unused} for path, size in _by_size(sizes)]
    return {"path": folder, "bytes": sum(sizes.values()), "files": files}


def _text_lines(mod: Mod, folder: str) -> Iterator[str]:
    sizes = downloaded_files(mod)
    is_working_folder_in_it = set(folder.split("/")) <= {".", ".."}
    where = "" if is_working_folder_in_it else f" of {quote(folder)}"
    yield f"Each player{where} downloads {size_in_words(sum(sizes.values()))} in {counted(len(sizes), 'file')}."
    if missing := sum(not mod.tree.resolve(path) for path in mod.declarations.declared):
        yield f"Not counted: {counted(missing, 'declared file')} that cannot be found."
    folders: Counter[str] = Counter()
    for path, size in sizes.items():
        folders[path.partition("/")[0] + "/" if "/" in path else "(top level)"] += size
    yield from _table("By folder", folders, "folder")
    yield from _table("Largest files", sizes, "file")
    if unused := {path: sizes[path] for path in sizes.keys() & unused_assets(mod.index)}:
        yield from _table(f"Declared, and not used in the game: {size_in_words(sum(unused.values()))}", unused, "file")


def _table(title: str, sizes: Mapping[str, int], noun: str) -> Iterator[str]:
    yield from ("", title)
    rows = _by_size(sizes)
    if rest := rows[_MOST_ROWS:]:
        rows[_MOST_ROWS:] = [(f"… and {counted(len(rest), f'more {noun}')}", sum(size for _, size in rest))]
    for name, size in rows:
        yield f"  {size_in_words(size):>9}  {name}"


def _by_size(sizes: Mapping[str, int]) -> list[tuple[str, int]]:
    return sorted(sizes.items(), key=lambda row: (-row[1], row[0]))
