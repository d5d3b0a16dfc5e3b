"""The branch `wip`, to which the platform's editor commits, and which GitHub merges to publish."""

from collections.abc import Callable, Mapping
from errno import EIO
from functools import cache
from typing import NamedTuple, Protocol, runtime_checkable

from diceytable_ls.files.system import Host
from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.history import commit_named, is_shallow, merge_bases, ref_named
from diceytable_ls.git.tree import GitEntry, GitTree, commit_entries

LOCAL_WIP, USUAL_REMOTE_WIP = "refs/heads/wip", "refs/remotes/origin/wip"
# The files in .git of which one changes when a commit, a fetch or a push moves `wip`, or when a merge begins.
WIP_STATE_FILES = (LOCAL_WIP, USUAL_REMOTE_WIP, "packed-refs", "reftable/tables.list", "FETCH_HEAD", "MERGE_HEAD")
_SHA1_DIGITS = 40

# Gives a file's bytes by its hash: all of them, or those up to a limit. Raises OSError.
ReadObject = Callable[[str, int | None], bytes]


class WipBranch(NamedTuple):
    """The three versions of a mod that the next publish merges. Each gives a file's hash by its path in the mod."""

    # The merge base: the last version of the platform's editor that the author's branch has taken in.
    base: Mapping[str, str]
    # `wip` as it is now.
    draft: Mapping[str, str]
    # The commit that is checked, or git's index.
    own: Mapping[str, str]
    base_commit: str
    # If not, nothing shows that the author publishes from `wip`.
    has_been_merged: bool
    read: ReadObject
    # Whether the mod's saved files are a working tree, and so may differ from `own`.
    is_checked_out: bool = False


@runtime_checkable
class KnowsWip(Protocol):
    """A file system that can tell of `wip` without git, as the web page's does."""

    def wip_branch(self, folder: str) -> WipBranch | None:
        """The `wip` branch of the mod in this folder. None if there is none to merge."""


def find_wip(host: Host, root: str, tracked: Mapping[str, GitEntry] | None) -> WipBranch | None:
    """What the next publish would merge into the mod. None without a `wip`, and on `wip` itself.

    `tracked` is what git holds of the mod, or None outside a repository. Raises GitError if the merge cannot be judged.
    """
    files = host.files
    if isinstance(files, KnowsWip):
        return files.wip_branch(root)
    if tracked is None:
        return None
    # Where a commit is checked, the mod's folder need not be on disk.
    git = Git(host.run_git, files.top if isinstance(files, GitTree) else files.real_location(root))
    prefix, revision = (git.way_down_to(root), files.revision) if isinstance(files, GitTree) else ("", None)
    refs = _wip_refs(git)
    if not refs or ref_named(git, revision or "HEAD") in refs:
        return None
    # A merge that is under way will be a part of the next commit.
    names = [revision] if revision else ["HEAD", "MERGE_HEAD"]
    heads = [commit for name in names if (commit := commit_named(git, name))]
    draft = _newest(git, refs)
    # A repository with longer hashes is not on GitHub.
    if not heads or len(draft) != _SHA1_DIGITS:
        return None
    base = _merge_base(git, draft, heads)
    return WipBranch(
        base=_hashes(git, base, prefix),
        draft=_hashes(git, draft, prefix),
        own={path: entry.object_id for path, entry in tracked.items()},
        base_commit=base,
        has_been_merged=_has_been_merged(git, draft, heads),
        read=_reader(git),
        is_checked_out=not isinstance(files, GitTree),
    )


def _wip_refs(git: Git) -> list[str]:
    """The local `wip` and each remote's, with the remotes' first and origin's before all."""
    refs = git.lines("for-each-ref", "--format=%(refname)", LOCAL_WIP, "refs/remotes/*/wip")
    wips = [ref for ref in refs if ref == LOCAL_WIP or (ref.startswith("refs/remotes/") and ref.endswith("/wip"))]
    return sorted(wips, key=lambda ref: (ref != USUAL_REMOTE_WIP, ref == LOCAL_WIP))


def _newest(git: Git, refs: list[str]) -> str:
    """The commit of the first ref that is not merely behind another."""
    newest = git.lines("merge-base", "--independent", *refs)
    return next(commit for commit in git.lines("rev-parse", *refs) if commit in newest)


def _merge_base(git: Git, draft: str, heads: list[str]) -> str:
    """The commit from which git would merge the draft. Raises GitError unless there is exactly one."""
    bases = merge_bases(git, draft, *heads)
    if len(bases) == 1:
        return bases[0]
    if is_shallow(git):
        raise GitError("this clone lacks the older commits, which git fetch --unshallow gets")
    raise GitError("there is no one commit at which it parted from your branch")


def _has_been_merged(git: Git, draft: str, heads: list[str]) -> bool:
    """Whether some merge in the history of the heads has brought in a commit of `wip`'s own."""
    merges = git.lines("rev-list", "--merges", "--parents", *heads, "--")
    # Each line has the merge, the commit that it was made on, and those that it brought in.
    brought_in = {commit for merge in merges for commit in merge.split()[2:]}
    return not brought_in.isdisjoint(git.lines("rev-list", "--first-parent", draft, "--"))


def _hashes(git: Git, commit: str, prefix: str) -> dict[str, str]:
    entries = commit_entries(git, commit)
    return {path.removeprefix(prefix): entry.object_id for path, entry in entries.items() if path.startswith(prefix)}


def _reader(git: Git) -> ReadObject:
    """A reader that asks git once for each file, since the answer is needed again at every keystroke."""

    @cache
    def content(object_id: str) -> bytes | None:
        try:
            return git.output("cat-file", "blob", object_id)
        except GitError:
            return None

    def read(object_id: str, limit: int | None) -> bytes:
        if (data := content(object_id)) is None:
            raise OSError(EIO, "This clone lacks its content")
        return data[:limit]

    return read
