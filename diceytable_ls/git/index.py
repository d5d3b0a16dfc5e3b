"""Telling git's index of a move, as `git mv` does: each entry gets its new name, and keeps its staged content."""

from collections.abc import Mapping

from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.tree import SUBMODULE_MODE, GitEntry, index_entries
from diceytable_ls.text.quoting import quote


class IndexRenames:
    """New names for entries of git's index.

    Making one only asks git, and `write` changes the index. Both raise GitError.
    """

    def __init__(self, git: Git, new_paths: Mapping[str, str]) -> None:
        """`new_paths` has tracked files only, relative to git's folder."""
        self._git = git
        entries = index_entries(git)
        unmerged = {record.partition("\t")[2] for record in git.records("ls-files", "-z", "--unmerged")}
        for path in new_paths:
            if reason := _obstacle(entries.get(path), is_unmerged=path in unmerged):
                raise GitError(f"{quote(path)} {reason}")
        # Unlike other commands, update-index reads these paths from the top of the repository.
        (prefix,) = git.lines("rev-parse", "--show-prefix")
        removals = [f"0 {entries[old].object_id}\t{prefix}{old}" for old in new_paths]
        staged = _staged_paths(git)
        additions = [
            f"{entries[old].mode} {entries[old].object_id}\t{prefix}{new}"
            for old, new in new_paths.items()
            if prefix + old in staged
        ]
        self._records = removals + additions
        self._options = options_that_run_nothing(git)
        self._new_paths = list(new_paths.values())

    def write(self) -> None:
        """Changes the index, once the files are in their new places. Git does that in full or not at all."""
        if self._git.lines("config", "--bool", "core.sparseCheckout", accepted=(0, 1)) == ["true"]:
            self._require_inside_sparse_checkout()
        self._git.records(*self._options, "update-index", "-z", "--index-info", about=self._records)

    def _require_inside_sparse_checkout(self) -> None:
        """Raises GitError for a new path outside the sparse checkout.

        Outside it, `git add -A` would pass over a file that we have rewritten, and the commit would be broken.

        Before 2.41, git can be asked this only about files that are there.
        """
        trial = ("--literal-pathspecs", "add", "--dry-run", "--intent-to-add", "--force", "--ignore-missing")
        from_input = ("--pathspec-from-file=-", "--pathspec-file-nul")
        try:
            # 128 is any other trouble, such as a locked index. Writing will name it.
            self._git.records(*self._options, *trial, *from_input, about=self._new_paths, accepted=(0, 128))
        except GitError:
            raise GitError(
                "the target is outside this sparse checkout. `git sparse-checkout add` takes it in"
            ) from None


def _obstacle(entry: GitEntry | None, *, is_unmerged: bool) -> str | None:
    if entry is None:
        return "has just left the index"
    if is_unmerged:
        return "has a merge conflict. Resolve that first"
    if entry.is_skipped:
        return "is marked skip-worktree, as a file outside a sparse checkout is"
    if entry.mode == SUBMODULE_MODE:
        return "is a submodule, which only git mv can move"
    return None


def _staged_paths(git: Git) -> set[str]:
    """The paths whose content is staged.

    A file that `git add -N` has only named would be staged empty under a new name.
    """
    (empty_tree,) = git.lines("hash-object", "-t", "tree", "--stdin")
    options = ("-z", "--cached", "--name-only", "--no-relative", "--ita-invisible-in-index")
    return set(git.records("diff-index", *options, empty_tree))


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
