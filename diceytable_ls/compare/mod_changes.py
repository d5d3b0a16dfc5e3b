"""What has changed in a mod since a commit."""

from collections.abc import Iterable

from diceytable_ls.compare.comparison import Comparison, DownloadChange, EditedJson, MovedFile, OtherFile, Problem
from diceytable_ls.compare.diff import Kind, changes_between
from diceytable_ls.compare.line_ends import checksum_with_lf, size_with_lf
from diceytable_ls.compare.moved_files import moves_among, with_moves_set_apart
from diceytable_ls.compare.versions import why_not_json
from diceytable_ls.files.locations import below
from diceytable_ls.files.moving import Moves
from diceytable_ls.files.snapshot import Source
from diceytable_ls.files.system import Host
from diceytable_ls.game.download import downloaded_files
from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.index import options_that_run_nothing
from diceytable_ls.git.tree import GitTree, index_entries, top_folder
from diceytable_ls.mod.discovery import roots_below
from diceytable_ls.mod.ids import human_name
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.parts import is_part_of, require_every_part, roots_not_checked_out
from diceytable_ls.schemas.conventions import LEGACY_MANIFEST, extension_of
from diceytable_ls.schemas.field import UNKNOWN
from diceytable_ls.syntax.document import Document
from diceytable_ls.text.quoting import quote


def compare_mods(host: Host, roots: Iterable[str], revision: str, searched: str | None = None) -> dict[str, Comparison]:
    """By each mod's root. A mod that the commit had below the `searched` folder counts too. Raises GitError."""
    trees: dict[str, GitTree] = {}
    tree_by_root: dict[str, GitTree] = {}
    # Git knows a folder only by its real location.
    for root in map(host.files.real_location, roots):
        git = Git(host.run_git, root)
        top = top_folder(git)
        if top not in trees:
            trees[top] = GitTree(git, revision, is_windows=host.files.is_windows)
        tree_by_root[root] = trees[top]
    for tree in trees.values():
        if searched:
            old_roots = roots_below(host._replace(files=tree), host.files.real_location(searched))
            gone = _without_those_not_checked_out(Git(host.run_git, tree.top), set(old_roots) - tree_by_root.keys())
            tree_by_root |= dict.fromkeys(gone, tree)
    comparisons = {}
    for root, tree in sorted(tree_by_root.items()):
        old, new = Mod.load(host._replace(files=tree), root, ()), Mod.load(host, root, ())
        if new.manifest.text and new.tree.repository is None:
            raise GitError("git ignores the mod's folder")
        if left_out := [path for path in new.tree.not_checked_out if is_part_of(old, path) or is_part_of(new, path)]:
            raise GitError(f"{quote(min(left_out))} is left out of this sparse checkout")
        require_every_part(old, tree)
        touched = _touched_paths(Git(host.run_git, tree.top), root, revision)
        comparisons[root] = _ModComparer(old, new, touched, revision).comparison()
    return comparisons


def _without_those_not_checked_out(git_at_top: Git, roots: set[str]) -> set[str]:
    """A mod that a sparse checkout leaves out has not been removed."""
    return roots - roots_not_checked_out(git_at_top.folder, index_entries(git_at_top)) if roots else roots


def _touched_paths(git_at_top: Git, root: str, revision: str) -> set[str]:
    """Git knows without reading every asset, and knows which line ends are only the checkout's."""
    prefix = below(root + "/", git_at_top.folder) or ""
    inside = ("--", f":(literal){prefix or '.'}")
    settings = (*options_that_run_nothing(git_at_top), "-c", "diff.autoRefreshIndex=true")
    # To look into a submodule, git would run that one's filters.
    diff = ("diff", "-z", "--name-only", "--no-renames", "--ignore-submodules=dirty")
    tracked = git_at_top.records(*settings, *diff, "--end-of-options", revision, *inside)
    untracked = git_at_top.records("ls-files", "-z", "--others", "--exclude-standard", *inside)
    return {path[len(prefix) :] for path in (*tracked, *untracked)}


class _ModComparer:
    """On either side there may be no mod at all."""

    def __init__(self, old: Mod, new: Mod, touched: set[str], revision: str) -> None:
        self._old, self._new, self._revision = old, new, revision
        self._touched = {path for path in touched if is_part_of(old, path) or is_part_of(new, path)}
        self._touched_outside = touched - self._touched
        if _has_true_copy_of_manifest(old) and _has_true_copy_of_manifest(new):
            self._touched.discard(LEGACY_MANIFEST)
        self._edited: list[EditedJson] = []
        self._others: list[OtherFile] = []
        self._problems: list[Problem] = []

    def comparison(self) -> Comparison:
        old, new = self._old, self._new
        first = [new.manifest.path, new.declarations.setup_path]
        for path in sorted(self._touched, key=lambda path: (path not in first, path)):
            self._compare_file(path)
        # These two are the same file under any name.
        for old_file, new_file in ((old.manifest, new.manifest), (old.setup, new.setup)):
            if old_file and new_file and old_file.path != new_file.path and old_file.text and new_file.text:
                self._edited = [file for file in self._edited if file.path != new_file.path]
                self._compare_json(old_file.path, new_file.path)
        name = human_name(new.manifest.document.value) or human_name(old.manifest.document.value) or new.name
        moves = self._moves()
        moved_paths = {*moves, *moves.values()}
        return Comparison(
            name,
            self._revision,
            edited_json=[with_moves_set_apart(file, moves) for file in self._edited],
            other_files=[file for file in self._others if file.path not in moved_paths],
            moved_files=[MovedFile(path, moves[path], size_with_lf(old, path) or 0) for path in sorted(moves)],
            download=self._download(moves),
            problems=self._problems,
        )

    def _moves(self) -> dict[str, str]:
        """One end of a move may be a path that is otherwise left out, such as one in originals/."""
        old, new = self._old, self._new
        moves = moves_among(self._others, old, new)
        ends = {*moves, *moves.values()}
        unpaired = [file for file in self._others if file.path not in ends and file.kind is not Kind.CHANGED]
        if not unpaired:
            return moves
        outside = filter(None, (_added_or_removed(path, *self._sizes(path)) for path in sorted(self._touched_outside)))
        further = moves_among([*unpaired, *outside], old, new)
        return moves | {source: target for source, target in further.items() if self._touched & {source, target}}

    def _sizes(self, path: str) -> list[int | None]:
        """The old and the new one. None where there is no such file."""
        return [size_with_lf(mod, path) for mod in (self._old, self._new)]

    def _compare_file(self, path: str) -> None:
        old, new = self._old, self._new
        old_size, new_size = self._sizes(path)
        if old_size is None or new_size is None:
            if file := _added_or_removed(path, old_size, new_size):
                self._others.append(file)
            return
        is_json = extension_of(path) == "json" or path == new.declarations.setup_path
        if is_json and self._compare_json(path, path):
            return
        # Git also lists a file whose mode has changed, or that it no longer tracks.
        if old_size == new_size and (digest := checksum_with_lf(old, path)) and digest == checksum_with_lf(new, path):
            return
        # With its filter off, git cannot tell that a file in Git LFS is the one that the commit points to.
        if _is_lfs_pointer(old, path) and f"sha256:{new.sha256(path)}" in old.text(path):
            self._touched.discard(path)
            return
        texts = (old.text(path), new.text(path)) if path == new.declarations.script_path else None
        self._others.append(OtherFile(path, Kind.CHANGED, old_size, new_size, texts))

    def _compare_json(self, old_path: str, new_path: str) -> bool:
        """False if they cannot be compared as JSON."""
        values = []
        for mod, path, when in ((self._old, old_path, f"in {self._revision} "), (self._new, new_path, "")):
            source = mod.source(path)
            if not isinstance(source, Source):
                self._problems.append(
                    Problem(path, f"{when}cannot be read: {source.reason if source else 'it is gone'}.")
                )
                return False
            file = mod.json_file(path)
            document = file.document if file else Document(source.text)
            if cause := why_not_json(document, source.encoding):
                self._problems.append(Problem(path, when + cause))
                return False
            values.append(document.value)
        file = self._new.json_file(new_path) or self._old.json_file(old_path)
        old_value, new_value = values
        if changes := changes_between(old_value, new_value, file.kind.field if file else UNKNOWN):
            self._edited.append(EditedJson(new_path, changes))
        return True

    def _download(self, moves: Moves) -> DownloadChange | None:
        old, new = self._old, self._new
        if not all(mod.declarations.knows_declarations or not mod.manifest.text for mod in (old, new)):
            return None
        old_sizes, new_sizes = self._download_sizes(old), self._download_sizes(new)
        # A checkout may have other line ends than the commit, which is no change.
        old_sizes |= {path: new_sizes[path] for path in old_sizes.keys() & new_sizes.keys() - self._touched}
        old_assets, new_assets = old.declarations.declared_files, new.declarations.declared_files
        changed = {file.path for file in self._edited} | {file.path for file in self._others}
        added, removed = new_assets - old_assets, old_assets - new_assets
        moved = sum(moves.get(path) in added for path in removed)
        assets = {
            "added": len(added) - moved,
            "removed": len(removed) - moved,
            "changed": len(old_assets & new_assets & changed),
            "moved": moved,
        }
        return DownloadChange(sum(old_sizes.values()), sum(new_sizes.values()), assets)

    def _download_sizes(self, mod: Mod) -> dict[str, int]:
        sizes = downloaded_files(mod)
        return sizes | {path: size_with_lf(mod, path) or 0 for path in sizes.keys() & self._touched}


def _is_lfs_pointer(mod: Mod, path: str) -> bool:
    content = mod.snapshot.content(mod.tree.on_disk(path))
    return content is not None and content.is_lfs_pointer


def _has_true_copy_of_manifest(mod: Mod) -> bool:
    """Its changes would then be told twice. Line ends do not count."""
    copy = mod.legacy_manifest
    return copy is not None and copy.text.splitlines() == mod.manifest.text.splitlines()


def _added_or_removed(path: str, old_size: int | None, new_size: int | None) -> OtherFile | None:
    if (old_size is None) == (new_size is None):
        return None
    return OtherFile(path, Kind.ADDED if old_size is None else Kind.REMOVED, old_size or 0, new_size or 0)
