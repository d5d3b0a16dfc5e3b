"""Rules about whether a path is well formed and leads to a file."""

import unicodedata
from collections.abc import Iterator

from diceytable_ls.lint.examples import IMAGE, declaring
from diceytable_ls.lint.places import REQUIRING_ROLES, at_use, first_mentions, removal_from_assets, required_paths
from diceytable_ls.lint.rule import Example, Fix, Problem, Scope, Severity, rule
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.mod.tree import Tree
from diceytable_ls.schemas.conventions import extension_of, is_clutter, name_of, stem_of
from diceytable_ls.schemas.facts import PathUse
from diceytable_ls.schemas.paths import Flaw, Role
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import Suggester, did_you_mean, listed

CHECKED_ROLES = (*REQUIRING_ROLES, Role.LOADED)
_BOARD = "textures/board.webp"
_GOOD = declaring({_BOARD: IMAGE})
_FLAW_MESSAGES = {
    Flaw.BACKSLASH: "Players fetch files from GitHub, where a backslash does not separate folders.",
    Flaw.DOT_SLASH: 'A path that starts with "./" may not match the same file written without it.',
    Flaw.LEADING_SLASH: 'A path here is relative to the manifest, so it cannot start with "/".',
    Flaw.PARENT: 'A path cannot hold "..": players get only what is inside the mod.',
    Flaw.DRIVE: "This is a place on your computer, which no player can reach.",
    Flaw.URL: "This must be a file of the mod, not an address.",
    Flaw.EMPTY: "The path is empty.",
}


def respelling(old: str, new: str, *, safe: bool = False) -> Fix:
    return Fix(f"Change to {quote(new)}", respells=(old, new), safe=safe)


class FileSuggester:
    """Finds the file that a dead path was meant to name: one that moved, or a near spelling."""

    def __init__(self, tree: Tree, paths: frozenset[str]) -> None:
        self._tree, self._paths, self._suggester = tree, paths, Suggester()

    def nearest(self, path: str) -> str | None:
        if namesakes := self._paths.intersection(self._tree.files_named(name_of(path))):
            return min(namesakes, key=lambda other: (len(other), other))
        # A long shared folder makes any two paths look alike, so the names must be alike too.
        near = self._suggester.nearest(path, self._paths)
        return near if near and self._suggester.nearest(name_of(path), frozenset([name_of(near)])) else None


@rule(
    "error",
    Example({"assets": ["textures\\board.webp"]}, {_BOARD: IMAGE}),
    _GOOD,
    needs_no_structure=True,
    scope=Scope.MOD_FACTS,
)
def invalid_path(mod: Mod) -> Iterator[Problem]:
    """A path has a backslash, `..` or a drive, or in `assets` and `entry` a leading `/` or a URL.

    Paths are relative to the manifest, with forward slashes. Elsewhere a leading `/` names something built
    into the platform, and is fine. A leading `./` is a warning.

    Fix: correcting the slashes or a leading `./` is safe where exactly one file matches.
    """
    for file in mod.checked_files:
        for use in file.flawed_paths:
            target, flaw = use.path.target, use.path.flaw
            if use.role not in CHECKED_ROLES or not flaw:
                continue
            meant = mod.tree.file_meant_by(use.path)
            written = meant or (None if use.path.leads_outside else target)
            fixes = [respelling(target, written, safe=bool(meant) and not use.path.leads_outside)] if written else []
            fixes += [removal_from_assets(mod, use)] if use.role is Role.DECLARATION and not meant else []
            advice = (
                f"Write {quote(written)}." if written else "Put the file in the mod, and write its path from there."
            )
            severity: Severity | None = "warning" if flaw is Flaw.DOT_SLASH else None
            yield Problem(
                file.path, file.span(use.pointer), f"{_FLAW_MESSAGES[flaw]} {advice}", fixes, severity, target
            )


@rule(
    "error",
    Example({"assets": ["textures/Board.webp"]}, {_BOARD: IMAGE}),
    _GOOD,
    needs_no_structure=True,
    scope=Scope.MOD_FACTS,
)
def path_case(mod: Mod) -> Iterator[Problem]:
    """A path differs from its file, or from its entry in `assets`, only in letter case or Unicode form.

    Windows and macOS find the file anyway. Players fetch it from GitHub, which does not.

    Fix: safe where exactly one file matches.
    """
    misspelt = {path for path in required_paths(mod) - mod.tree.files if mod.tree.twins(path)}
    for use in first_mentions(mod, misspelt):
        yield from _case_problem(mod, mod.manifest, use, mod.tree.twins(use.path.target))
    for file in mod.checked_files:
        strays = file.targets(Role.LOADED) - mod.declared
        for use in file.survey.paths(Role.LOADED) if strays else ():
            if use.path.target in strays and not use.path.flaw:
                yield from _case_problem(mod, file, use, right_spellings(mod, use.path.target))


def right_spellings(mod: Mod, path: str) -> list[str]:
    """For a path that is not declared as it is written: the files, or else the declaration, that it misspells."""
    if path in mod.tree.files:
        return []
    return mod.tree.twins(path) or list(filter(None, [mod.declaration_like(path)]))


def _case_problem(mod: Mod, file: JsonFile, use: PathUse, spellings: list[str]) -> Iterator[Problem]:
    path = use.path.target
    if spellings and not is_clutter(path):
        is_form = unicodedata.normalize("NFC", path) == unicodedata.normalize("NFC", spellings[0])
        difference = "in how its accents are encoded (Unicode form)" if is_form else "in letter case"
        message = (
            f"{quote(path)} differs from {listed(spellings, 'and')} only {difference}."
            " Players fetch files from GitHub, where that counts. Write it exactly as it is there."
        )
        safe = mod.tree.resolve(path) is not None
        fixes = [respelling(path, spelling, safe=safe) for spelling in spellings]
        yield Problem(file.path, file.span(use.pointer), message, fixes, about=spellings[0])


@rule("error", Example({"assets": [_BOARD]}), _GOOD, needs_no_structure=True, scope=Scope.MOD_FACTS)
def missing_file(mod: Mod) -> Iterator[Problem]:
    """A path that the manifest declares or requires is not on disk.

    It is reported once, in the manifest, however often it is used.

    Fix: quick fixes pick the nearest file, or drop the entry from `assets`.
    """
    script = _unsupported_script(mod)
    missing = {
        path
        for path in required_paths(mod) - mod.tree.files - {script.path.target if script else None}
        if not (mod.tree.twins(path) or is_clutter(path) or mod.tree.is_out_of_sight(path))
    }
    if not missing:
        return
    suggester = FileSuggester(
        mod.tree, frozenset(path for path in mod.tree.own_files - mod.declared if not path.startswith("thumbnails/"))
    )
    any_file = FileSuggester(mod.tree, mod.tree.own_files)
    for use in first_mentions(mod, missing):
        path, is_declaration = use.path.target, use.role is Role.DECLARATION
        is_needed = path in mod.manifest.targets(Role.ENTRY) or path in mod.manifest.targets(Role.EXISTS)
        removal = [] if is_needed else [removal_from_assets(mod, use)._replace(is_last_resort=path in mod.loaded)]
        if path.rstrip("/") in mod.tree.folders:
            yield at_use(mod, use, f"{quote(path)} is a folder. Name each file in full.", removal)
            continue
        near = (suggester if is_declaration else any_file).nearest(path)
        advice = did_you_mean(near, "Add the file, or correct or remove this path.")
        message = f"{quote(path)} does not exist, so players cannot get it. {advice}"
        yield at_use(mod, use, message, [*([respelling(path, near)] if near else []), *removal])


@rule(
    "error",
    Example({"entry": {"script": "main.ts"}}, {"main.ts": "// TypeScript"}),
    Example({"entry": {"script": "main.js"}}, {"main.js": "// JavaScript"}),
    needs_no_structure=True,
    scope=Scope.MOD_FACTS,
)
def unsupported_script_type(mod: Mod) -> Iterator[Problem]:
    """`entry.script` is not a `.js` file.

    The platform takes only JavaScript, and refuses anything else under this same code.

    Fix: a quick fix points at the `.js` file of the same name, if there is one.
    """
    if use := _unsupported_script(mod):
        path = use.path.target
        compiled = stem_of(path) + ".js"
        fixes = [respelling(path, compiled)] if compiled in mod.tree.files else []
        message = (
            f"The platform takes only a .js file as the script, and refuses {quote(path)}. Name a JavaScript file."
        )
        yield at_use(mod, use, message, fixes)


def _unsupported_script(mod: Mod) -> PathUse | None:
    use = mod.entry("script")
    return use if use and not use.path.flaw and extension_of(use.path.target) != "js" else None
