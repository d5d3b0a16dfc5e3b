"""Which files a mod names, in a field, under an unknown key, in a script or in a model."""

from collections.abc import Iterator, Sequence, Set

from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.model_files import folders_of_unread_models, paths_named_by_models
from diceytable_ls.mod.originals import files_meant_by
from diceytable_ls.schemas.conventions import (
    DIE,
    FITTING_EXTENSIONS,
    extension_of,
    fold,
    folders_above,
    is_bookkeeping,
    name_of,
    stem_of,
)
from diceytable_ls.schemas.facts import BuiltInPath, PathUse, ScriptMention
from diceytable_ls.schemas.paths import Role

_USING_ROLES = frozenset(Role) - {Role.DECLARATION, Role.RECORD}
# The uses that are a reason for players to download a file.
_NEEDING_ROLES = _USING_ROLES - {Role.CARD_SOURCE}
_PARTS_OF_MODELS = FITTING_EXTENSIONS["image"] | {"bin"}


def file_of(mod: Mod, use: PathUse) -> str | None:
    """The file that a path leads to. A guess must match exactly."""
    if use.role is Role.GUESS:
        return use.path.target if use.path.target in mod.tree.own_files else None
    return mod.tree.resolve(use.path.target)


def unused_assets(index: Index) -> set[str]:
    """The declared files that players download for nothing. None in a pack with no entry, which others use."""
    if not _uses_are_known(index):
        return set()
    declarations, tree = index.declarations, index.tree
    suspects = ((declarations.declared - index.loaded) & tree.own_files) - tree.json_files - tree.media_files
    unused = unnamed(index, suspects, _NEEDING_ROLES) if suspects else set()
    if not unused:
        return unused
    # If a dead path means the file, that is the one cause.
    unused -= set(index.found_files.values())
    # So it is if a thumbnail or an original is used in its place.
    misused = (path for path in index.loaded if path not in declarations.declared or is_bookkeeping(path))
    unused -= {meant for path in misused for meant in files_meant_by(declarations, path)}
    return {
        path
        for path in unused
        if stem_of(path) + DIE not in tree.files and not declarations.obstacle_to_declaring(path)
    }


def _uses_are_known(index: Index) -> bool:
    """Whether the mod has an entry, and we could read every file that may use an asset."""
    if not index.declarations.has_entry or not index.is_all_read:
        return False
    for key, file in (("setup", index.setup), ("script", index.script)):
        if index.manifest.hides("entry", key) or (index.declarations.entry(key) and not file):
            return False
    return True


def unnamed(index: Index, paths: Set[str], roles: Set[Role] = _USING_ROLES) -> set[str]:
    """Those of the paths that nothing uses. Each step is taken only if the cheaper ones leave some over."""
    left = _unnamed_by_files(index.described_files, set(paths), roles)
    if left:
        left = _unnamed_by_models(index, left)
    if left:
        left = _unnamed_by_files(index.data_files, left, roles)
    return _unnamed_by_scripts(index, left) if left else left


def _unnamed_by_files(files: Sequence[FileIndex], paths: set[str], roles: Set[Role]) -> set[str]:
    """Those of the paths that the files use in none of these roles, not even in the wrong letter case."""
    used = {fold(path) for file in files for role in roles for path in file.targets(role)}
    # A stray slash before the path has its own finding.
    used |= {fold(built_in.rest) for file in files for built_in in file.survey.all(BuiltInPath)}
    return {path for path in paths if fold(path) not in used}


def _unnamed_by_models(index: Index, paths: set[str]) -> set[str]:
    """Those of the paths that no model names. One that we cannot read may name any picture in or below its folder."""
    named, unread = set(map(fold, paths_named_by_models(index))), folders_of_unread_models(index)
    return {
        path
        for path in paths
        if fold(path) not in named
        and (extension_of(path) not in _PARTS_OF_MODELS or unread.isdisjoint(folders_above(path)))
    }


def _unnamed_by_scripts(index: Index, paths: set[str]) -> set[str]:
    """Those of the paths that no script names. One that holds a path's start, such as a folder, may build the rest."""
    written = [*(index.script.script.strings if index.script else ())]
    written += [mention.text for mention in index.setup.survey.all(ScriptMention)] if index.setup else []
    starts = tuple(text.removeprefix("./") for text in written if "/" in text[1:] and "." not in name_of(text))
    named = {text.removeprefix("./") for text in written}
    # A script that still holds a file's old path has its own finding.
    named |= {new for old, new in index.renames.items() if old in named}
    return {path for path in paths - named if not path.startswith(starts)}


def scripts_naming(mod: Mod, path: str) -> list[str]:
    """The scripts that hold this path, or one below it, as a string."""
    found = (name for name, text in _script_strings(mod) if (text.removeprefix("./") + "/").startswith(path + "/"))
    return list(dict.fromkeys(found))


def _script_strings(mod: Mod) -> Iterator[tuple[str, str]]:
    """The name of a script and a string in it, for each string in the entry script and in the stored scripts."""
    if mod.script:
        yield from ((mod.script.path, text) for text in mod.script.script.strings)
    if mod.setup:
        for mention in mod.setup.survey.all(ScriptMention):
            name = mod.setup.document.get(*mention.pointer[:-1], "name") or "a script"
            yield f"{name} in {mod.setup.path}", mention.text
