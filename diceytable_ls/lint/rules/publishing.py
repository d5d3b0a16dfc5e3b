"""Rules about whether the file that players get is the file on disk."""

from collections.abc import Iterator

from diceytable_ls.files.snapshot import GITHUB_LIMIT, LFS_POINTER, Source
from diceytable_ls.lint.problem import At, Problem
from diceytable_ls.lint.rule import Example, IndexRule, ModRule, Stub, rule
from diceytable_ls.lint.shared.examples import MODEL, PAWN, declaring
from diceytable_ls.lint.shared.file_problems import about_files, places_for_files
from diceytable_ls.lint.shared.fixes import edit_fix
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.tree import Tree
from diceytable_ls.schemas.conventions import is_clutter
from diceytable_ls.schemas.paths import Role
from diceytable_ls.schemas.validation import is_number
from diceytable_ls.syntax.rewrite import replace_value
from diceytable_ls.text.quoting import quote

_TOO_LARGE = "is over GitHub's limit of 100 MiB. Make it smaller."
_IN_LFS = "is in Git LFS, so they download a short pointer instead. Commit it as a plain file."


def _pawn_ignoring(pattern: str) -> Example:
    return Example({"assets": [PAWN]}, {PAWN: MODEL, ".gitignore": pattern})


@rule(IndexRule, "warning", _pawn_ignoring("*.glb"), _pawn_ignoring("*.blend"))
def unpublishable_file(index: Index) -> Iterator[Problem]:
    """Players will not get this file from GitHub.

    It is git-ignored and untracked, a symbolic link, in a submodule or in Git LFS, or over GitHub's limit of 100 MiB.
    Outside a git repository, the patterns in `.gitignore` decide what counts as ignored. Commit the file as a plain
    one, or make it smaller.
    """
    tree, needed = index.tree, _needed(index)
    obstacles = {
        path: _TOO_LARGE if content.size > GITHUB_LIMIT else _IN_LFS
        for path, content in index.saved.contents(needed).items()
        if content.size > GITHUB_LIMIT or content.is_lfs_pointer
    }
    suspects = index.declarations.absent | (needed & (tree.links | tree.left_out | tree.in_lfs))
    obstacles |= {path: obstacle for path in suspects if (obstacle := _obstacle_in_git(tree, path))}
    obstacles = {path: obstacle for path, obstacle in obstacles.items() if not is_clutter(path)}
    return about_files(index, "Players will not get {} from GitHub.", obstacles)


def _needed(index: Index) -> frozenset[str]:
    """The files that players fetch."""
    manifest = index.manifest.path
    return index.declarations.required if manifest in index.unreadable else index.declarations.required | {manifest}


def _obstacle_in_git(tree: Tree, path: str) -> str | None:
    """Why git will not publish the file, and what to do, as words that follow its path."""
    if link := tree.link_on_the_way_to(path):
        # Where git writes a link as a plain file, it would commit a copy saved over that as the link's target.
        stays_a_link = tree.repository is not None and not tree.repository.has_symlinks
        advice = "Remove it with git rm, then put" if stays_a_link else "Put"
        where = "is" if link == path else f"lies in {quote(link)}, which is"
        return f"{where} a symbolic link. {advice} a copy in its place."
    if submodule := tree.submodule_holding(path):
        return f"lies in another repository: {quote(submodule)} is a submodule. Put copies of its files in its place."
    if path in tree.left_out and not tree.repository:
        # The folder may be a ZIP from GitHub, all of whose files were pushed.
        return "matches .gitignore, so git leaves it out. Unless it is on GitHub already, change that pattern."
    if path in tree.left_out:
        return "is ignored by git, so it is never pushed. Change the pattern in .gitignore."
    if path in tree.in_lfs:
        return "is set to go into Git LFS, from which they get only a short pointer. Change .gitattributes."
    return None


@rule(
    IndexRule,
    "info",
    Example({"assets": [PAWN]}, {PAWN: Stub("an untracked model", MODEL.data, is_tracked=False)}, in_git=True),
    Example({"assets": [PAWN]}, {PAWN: MODEL}, in_git=True),
)
def untracked_file(index: Index) -> Iterator[Problem]:
    """Players need this file, and git has not been told of it.

    `git commit -a` leaves a new file out, so the mod works for its author and for nobody else. Stage the file before
    you commit. The rule speaks only in a repository that has a commit. `check --staged` shows the same file as
    `missing-file`.
    """
    tree, repository = index.tree, index.tree.repository
    if not repository or repository.committed is None:
        return
    untracked = (_needed(index) & tree.files).difference(repository.tracked, tree.ignored, tree.added)
    if index.manifest.path in untracked and not repository.tracked:
        message = "Players will get no file of this mod: git has not been told of any. Add the folder to git."
        yield Problem(index.manifest.path, At((), on_key=True), message)
    else:
        fault = "is new to git, so a commit may leave it out. Stage it in your editor, or with git add."
        faults = {path: fault for path in untracked if not is_clutter(path)}
        yield from about_files(index, "Players may not get {}.", faults)


@rule(IndexRule, "warning", declaring({"models/con.glb": MODEL}), declaring({"models/cone.glb": MODEL}))
def unportable_path(index: Index) -> Iterator[Problem]:
    """A file has a name that Windows or macOS cannot hold.

    Windows reserves names such as `con`, `aux` and `nul` whatever their extension, and allows none of `< > : " | ? *`
    nor a final dot or space. Both systems take two paths that differ only in letter case for one file. Whoever works on
    the mod there gets a failed clone, or the wrong file. Rename the file.
    """
    tree = index.tree
    faults = dict(tree.faults_on_windows)
    for twins in tree.sets_of_twins:
        published = [path for path in twins if path in tree.own_files and path not in tree.ignored]
        for path in published[1:]:
            faults[path] = f"Windows and macOS take it for {quote(published[0])}"
    for path, place in places_for_files(index, faults.keys() - tree.ignored).items():
        message = f"Some computers cannot hold the file {quote(path)}: {faults[path]}. Rename it."
        yield Problem(index.manifest.path, place, message, about=path)


def _is_surely_no_pointer(mod: Mod, path: str) -> bool:
    """Whether a small file can be read and is no Git LFS pointer. A browser gets a file whole, or not at all."""
    source = mod.saved.source(path)
    return isinstance(source, Source) and not source.text.startswith(LFS_POINTER)


def _bot_model(size: int) -> Example:
    return declaring({"ai/bot.onnx": "12345678"}, aiModels=[{"id": "bot", "path": "ai/bot.onnx", "sizeBytes": size}])


@rule(ModRule, "warning", _bot_model(5), _bot_model(8))
def asset_checksum(mod: Mod) -> Iterator[Problem]:
    """An AI model's file is not the one that the manifest describes by `sha256` and `sizeBytes`.

    The file was probably replaced without updating the manifest.

    Fix: a quick fix writes the file's real values.
    """
    file = mod.manifest
    for use in file.survey.paths(Role.LOADED):
        path, model = use.path.target, use.pointer[:-1]
        content = mod.saved.content(path) if use.pointer[0] == "aiModels" else None
        if not content or (content.may_be_lfs_pointer and not _is_surely_no_pointer(mod, path)):
            continue
        actual: dict[str, object] = {}
        digest, size = file.document.get(*model, "sha256"), file.document.get(*model, "sizeBytes")
        if isinstance(digest, str) and (real := mod.saved.sha256(path)) not in (None, digest.lower()):
            actual["sha256"] = real
        if is_number(size) and 0 <= size != content.size:
            actual["sizeBytes"] = content.size
        if actual:
            edits = [replace_value(file.document.node((*model, key)), value) for key, value in actual.items()]
            real_values = " and ".join(f"{quote(key)} to {value}" for key, value in actual.items())
            message = (
                f"It may not load, since {quote(path)} is not the file that the manifest describes."
                f" If you replaced the file, set {real_values}. If not, restore it."
            )
            fix = edit_fix(f"Update {' and '.join(actual)} from the file", file, edits.copy)
            yield Problem(file.path, At((*model, next(iter(actual)))), message, [fix], about=path)
