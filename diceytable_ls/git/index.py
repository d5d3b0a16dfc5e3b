"""Staging a move: each entry of git's index gets its new name, and each rewritten file its new content."""

from collections.abc import Callable, Iterable, Mapping

from diceytable_ls.git.command import Git, GitError, joined
from diceytable_ls.git.tree import SUBMODULE_MODE, GitEntry, index_entries, staged_paths
from diceytable_ls.text.quoting import quote


class StagedMove:
    """What a move changes in git's index, which is all of the move or nothing.

    Make one before the files change, and call `write` afterwards. Both raise GitError.
    """

    def __init__(self, git: Git, new_paths: Mapping[str, str], rewritten: Mapping[str, str]) -> None:
        """`new_paths` has the tracked files that move. `rewritten` gives the place on disk of each file to edit.

        All paths are relative to git's folder.
        """
        self._git, self._new_paths, self._options = git, new_paths, options_that_run_nothing(git)
        entries = index_entries(git)
        unmerged = {record.partition("\t")[2] for record in git.records("ls-files", "-z", "--unmerged")}
        for path in new_paths:
            if reason := _obstacle(entries.get(path), is_unmerged=path in unmerged):
                raise GitError(f"{quote(path)} {reason}")
        # Unlike other commands, update-index and hash-object read their input's paths from the top of the repository.
        (self._prefix,) = git.lines("rev-parse", "--show-prefix")
        self._entries, self._staged = entries, staged_paths(git)
        self._rewritten = [path for path in rewritten if self._prefix + path in self._staged]
        saved_ids = self._object_ids(rewritten.__getitem__)
        # Staging one of these would put work into the commit that the author has not chosen for it.
        self.with_unstaged_work = [path for path in self._rewritten if saved_ids[path] != entries[path].object_id]

    def write(self, new_place: Callable[[str], str]) -> None:
        """Changes the index, unless a rewritten file holds unstaged work. `new_place` says where each is on disk."""
        if self._git.lines("config", "--bool", "core.sparseCheckout", accepted=(0, 1)) == ["true"]:
            self._require_inside_sparse_checkout()
        if self.with_unstaged_work:
            return
        # If the index is locked, this fails before any content has gone into the repository.
        self._git.output(*self._options, "update-index", "--force-write-index")
        entries, prefix = self._entries, self._prefix
        new_paths = {path: path for path in self._rewritten} | dict(self._new_paths)
        new_ids = self._object_ids(new_place, "-w")
        removals = [f"0 {entries[old].object_id}\t{prefix}{old}" for old in self._new_paths]
        additions = [
            f"{entries[old].mode} {new_ids.get(old, entries[old].object_id)}\t{prefix}{new}"
            for old, new in new_paths.items()
            if prefix + old in self._staged
        ]
        self._git.records(*self._options, "update-index", "-z", "--index-info", about=removals + additions)

    def _object_ids(self, place: Callable[[str], str], *options: str) -> dict[str, str]:
        """The id that git gives the content of each rewritten file, which lies at this place on disk."""
        names = [self._prefix + place(path) for path in self._rewritten]
        ids = self._git.lines(*self._options, "hash-object", *options, "--stdin-paths", about=names)
        return dict(zip(self._rewritten, ids, strict=True))

    def _require_inside_sparse_checkout(self) -> None:
        """Raises GitError for a new path outside the sparse checkout.

        Outside it, `git add -A` would pass over a file that we have rewritten, and the commit would be broken.

        Before 2.41, git can be asked this only about files that are there.
        """
        trial = ("--literal-pathspecs", "add", "--dry-run", "--intent-to-add", "--force", "--ignore-missing")
        from_input = ("--pathspec-from-file=-", "--pathspec-file-nul")
        try:
            # 128 is any other trouble, such as a locked index. Writing will name it.
            self._git.records(*self._options, *trial, *from_input, about=self._new_paths.values(), accepted=(0, 128))
        except GitError:
            raise GitError(
                "the target is outside this sparse checkout. `git sparse-checkout add` takes it in"
            ) from None


def staged_files_naming(git: Git, paths: Iterable[str], among: Iterable[str]) -> list[str]:
    """Those files `among` the given ones whose staged text holds any of the paths."""
    search = ("--literal-pathspecs", "grep", "--cached", "--no-full-name", "--no-color", "-z", "-l", "-F", "-f", "-")
    found = git.output(*search, "--", *among, stdin=joined(paths, "\n"), accepted=(0, 1))
    return found.decode("utf-8", "surrogateescape").split("\0")[:-1]


def _obstacle(entry: GitEntry | None, *, is_unmerged: bool) -> str | None:
    """Why a file cannot be moved in the index, as a clause that follows its name."""
    if entry is None:
        return "has just left the index"
    if is_unmerged:
        return "has a merge conflict. Resolve that first"
    if entry.is_skipped:
        return "is marked skip-worktree, as a file outside a sparse checkout is"
    if entry.mode == SUBMODULE_MODE:
        return "is a submodule, which only git mv can move"
    return None


def options_that_run_nothing(git: Git) -> list[str]:
    """Options that switch off hooks and filters, for a command that writes the index or compares files with it.

    Writing calls a hook, and both put a file through its filter to see if it has changed.
    """
    keys = git.records("config", "-z", "--name-only", "--get-regexp", r"^filter\.", accepted=(0, 1))
    settings = ["core.hooksPath=/dev/null"]
    for section in sorted({key.rpartition(".")[0] for key in keys}):
        if "=" in section:
            raise GitError(f"the setting {quote(section)} cannot be switched off, and might run a program")
        settings += [f"{section}.clean=", f"{section}.process=", f"{section}.required=false"]
    return [word for setting in settings for word in ("-c", setting)]
