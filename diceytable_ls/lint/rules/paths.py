"""Rules about whether a path is well formed and rightly spelt."""

import unicodedata
from collections.abc import Iterator

from diceytable_ls.lint.problem import At, Fix, Problem, Severity
from diceytable_ls.lint.rule import IndexRule, rule
from diceytable_ls.lint.shared.examples import BOARD, board_listed_as
from diceytable_ls.lint.shared.file_problems import Purpose, at_use, first_mentions, purpose_at, purpose_of
from diceytable_ls.lint.shared.fixes import and_declaring, removal_from_assets, respelling, value_fix
from diceytable_ls.lint.shared.following import following, owner_of, reunion
from diceytable_ls.mod.declarations import CHECKED_ROLES, Declarations
from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.tree import Tree
from diceytable_ls.mod.whereabouts import model_beside
from diceytable_ls.schemas.conventions import companion_names, folder_of, is_clutter, meta_of
from diceytable_ls.schemas.facts import BuiltInPath, PathUse
from diceytable_ls.schemas.kinds import is_sidecar
from diceytable_ls.schemas.paths import Flaw, PathText, Role
from diceytable_ls.text.quoting import quote, shell_word
from diceytable_ls.text.wording import listed

_GOOD = board_listed_as(BOARD)
# Each follows the words "The path".
_FLAW_MESSAGES = {
    Flaw.BACKSLASH: "has a backslash, which does not separate folders on GitHub.",
    Flaw.DOT_SLASH: 'starts with "./", so it may not match the same file written without that.',
    Flaw.LEADING_SLASH: 'cannot start with "/" here, since it is relative to the manifest.',
    Flaw.PARENT: 'holds "..", and players get only what is inside the mod.',
    Flaw.DRIVE: "names a place on your computer, which no player can reach.",
    Flaw.URL: "is a web address, and must be a file of the mod.",
    Flaw.EMPTY: "is empty.",
}


@rule(IndexRule, "error", board_listed_as("textures\\board.webp"), _GOOD, needs_no_structure=True)
def invalid_path(index: Index) -> Iterator[Problem]:
    """Players cannot follow a path: it has a backslash or `..`, or names a place on your computer.

    Paths are relative to the manifest, with forward slashes. No player reaches a drive, a home folder such as
    `/Users/ann/`, or `localhost`. In `assets` and `entry`, a leading `/` or a URL is wrong too. Elsewhere a leading
    `/` names something built into the platform. That is a warning if the rest of the path is one of the mod's own
    files, and so is a leading `./`.

    Fix: correcting the slashes or a leading `./` is safe where exactly one file matches. A quick fix drops a `/` that
    names a built-in.
    """
    for file in index.files_in_play:
        for use in file.flawed_paths:
            if use.path.flaw and use.role in CHECKED_ROLES:
                yield _flaw_problem(index.declarations, file, use, use.path.flaw)
        for built_in in file.survey.all(BuiltInPath):
            if meant := index.tree.resolve(built_in.rest):
                yield _own_file_as_built_in(index, file, built_in, meant)


def _own_file_as_built_in(index: Index, file: FileIndex, built_in: BuiltInPath, meant: str) -> Problem:
    """The problem with a leading slash before one of the mod's own files."""
    what = purpose_at(file, PathUse(built_in.pointer, built_in.role, PathText(meant))).what
    message = (
        f'Players may not get {what}. A path that starts with "/" names a file built into the platform, not one of'
        f" yours. Change it to {quote(meant)}."
    )
    fix = value_fix(file.path, At(built_in.pointer), meant, evident=True)
    if built_in.role is Role.LOADED:
        fix = and_declaring(index.declarations, fix, meant)
    return Problem(file.path, At(built_in.pointer), message, [fix], "warning", meant)


def _flaw_problem(declarations: Declarations, file: FileIndex, use: PathUse, flaw: Flaw) -> Problem:
    tree = declarations.tree
    target, meant = use.path.target, tree.file_meant_by(use.path)
    advice, fixes = "Add the file to the mod, and choose it from there.", []
    if meant or not use.path.leads_outside:
        is_safe = meant is not None and not use.path.leads_outside and (meant == target or tree.is_surely_spelt(meant))
        advice = f"Change it to {quote(meant or target)}."
        fixes = [respelling(target, meant or target, safe=is_safe, evident=True)]
    if use.role is Role.DECLARATION and not meant:
        # An empty entry may have named a file that now lacks one.
        fixes.append(removal_from_assets(use, evident=flaw is Flaw.EMPTY and not declarations.unaccounted_files))
    severity: Severity | None = "warning" if flaw is Flaw.DOT_SLASH else None
    what = "this file" if use.role is Role.DECLARATION else purpose_at(file, use).what
    message = f"Players {'may' if severity else 'do'} not get {what}. The path {_FLAW_MESSAGES[flaw]} {advice}"
    return Problem(file.path, At(use.pointer), message, fixes, severity, target)


@rule(IndexRule, "error", board_listed_as("textures/Board.webp"), _GOOD, needs_no_structure=True)
def path_case(index: Index) -> Iterator[Problem]:
    """Players do not get a file, since its path is spelt with other capitals, or its accents in another way.

    The path differs from the file, or from its entry in `assets`, only in letter case or Unicode form. Windows and
    macOS find the file anyway. Players fetch it from GitHub, which does not. For a file that git tracks, git's
    spelling counts. If only the disk spells it otherwise, and git is set to overlook that, it is an info.

    Fix: correcting the path is safe where exactly one file matches, and git and the disk spell it alike. A quick fix
    also renames the file's sidecars to match, or gives a file its name in git back.
    """
    declarations, tree = index.declarations, index.tree
    misspelt = {path for path in declarations.absent if tree.twins(path)}
    for use in first_mentions(index, misspelt):
        path = use.path.target
        yield from _case_problem(tree, index.manifest, use, purpose_of(index, path), tree.twins(path))
    for file, use in index.loads_of(index.loaded - declarations.declared - tree.files):
        yield from _case_problem(tree, file, use, purpose_at(file, use), declarations.right_spellings(use.path.target))
    yield from _renamed_only_on_disk(index)


def _case_problem(
    tree: Tree, file: FileIndex, use: PathUse, purpose: Purpose, spellings: list[str]
) -> Iterator[Problem]:
    path = use.path.target
    if not spellings or is_clutter(path):
        return
    right = spellings[0]
    difference = "in how its accents are encoded (Unicode form)" if _is_same_word(path, right) else "in letter case"
    written = purpose.file if purpose.used_at else "The path"
    fault = f"Players do not get {purpose.what}. {written} differs from {listed(spellings, 'and')} only {difference}."
    advice = "On GitHub that counts. Choose the file again, or spell it exactly so."
    is_renamed = _is_renamed_on_disk(tree, right)
    is_safe = tree.resolve(path) is not None and not is_renamed and not tree.walk.git.failure
    if is_renamed:
        advice = (
            "Git still has that name, and players get what git has. Write it so, or tell git of the new name:"
            f" {_renaming_command(tree, right)}."
        )
    if len(spellings) > 1:
        fixes = [respelling(path, one) for one in spellings]
    else:
        # Where the path agrees with the disk, the author meant the new name, and it is git that must follow.
        fixes = [] if is_renamed and tree.on_disk(right) == path else following(tree, path, right, safe=is_safe)
        # A sidecar goes by the name of its model.
        model = is_sidecar(path) and (owner_of(path, tree.files) or owner_of(right, tree.files))
        if model and tree.is_surely_spelt(model) and (owner := model_beside(tree.on_disk(right), like=model)) != model:
            fixes.insert(0, reunion(tree, owner, model))
    yield Problem(file.path, At(use.pointer), f"{fault} {advice}", fixes, about=right, subject_at=purpose.used_at)


def _renamed_only_on_disk(index: Index) -> Iterator[Problem]:
    """A problem for each path that agrees with git, while the disk has another spelling."""
    tree, repository = index.tree, index.tree.repository
    if not repository:
        return
    for use in first_mentions(index, {path for path in tree.spellings.files if _is_renamed_on_disk(tree, path)}):
        path = use.path.target
        on_disk, meta = tree.on_disk(path), meta_of(path)
        outcome = "Players still get this file under its old name, so the path is right as it is."
        if not repository.ignores_case:
            outcome = "Players will not get this file once you commit, since git takes its new name for another file."
        advice = f"To use the new name, run {_renaming_command(tree, path)} and correct the path"
        if meta in tree.files and meta_of(on_disk) != meta:
            advice += f"; its settings {quote(meta or '')} must be renamed likewise"
        message = f"{outcome} Git has {quote(path)}, and on disk it is {quote(on_disk)}. {advice}."
        # An editor cannot tell git, so it can only go back. Where git overlooks the new name, that does no harm.
        family = {tree.on_disk(one): one for one in (path, *companion_names(path)) if _is_renamed_on_disk(tree, one)}
        way_back = Fix(f"Rename it back to {quote(path)}", moves=family, evident=not repository.ignores_case)
        fixes = [way_back._replace(follows_move=True)] if folder_of(on_disk) == folder_of(path) else []
        yield at_use(index, use, message, fixes, "info" if repository.ignores_case else None)


def _renaming_command(tree: Tree, path: str) -> str:
    """The command that tells git of a file's new spelling.

    Where letter case counts, the old name is gone from the disk, and `git mv` would refuse.
    """
    command = "git mv" if tree.repository and tree.repository.ignores_case else "git add --all"
    return f"{command} {shell_word(path)} {shell_word(tree.on_disk(path))}"


def _is_renamed_on_disk(tree: Tree, path: str) -> bool:
    """Whether the author has respelt a tracked file on disk.

    Not if git itself makes the difference, as it does for accents on a Mac and for a new file's folder.
    """
    repository = tree.repository
    if not repository or path not in tree.spellings.files or path not in repository.tracked:
        return False
    return not (repository.composes_accents and _is_same_word(path, tree.on_disk(path)))


def _is_same_word(one: str, other: str) -> bool:
    return unicodedata.normalize("NFC", one) == unicodedata.normalize("NFC", other)
