"""The branch `wip`, to which the platform's editor commits, and which GitHub merges to publish."""

from collections.abc import Callable, Mapping
from errno import EIO
from functools import cache
from typing import NamedTuple, Protocol, runtime_checkable

from diceytable_ls.files.locations import below
from diceytable_ls.files.system import Host
from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.history import commit_named, merge_bases, ref_named
from diceytable_ls.git.tree import GitEntry, GitTree, commit_entries

LOCAL_WIP, USUAL_REMOTE_WIP = "refs/heads/wip", "refs/remotes/origin/wip"
# The files in .git of which one changes when a commit, a fetch or a push moves `wip`, or when a merge begins.
WIP_STATE_FILES = (LOCAL_WIP, USUAL_REMOTE_WIP, "packed-refs", "reftable/tables.list", "FETCH_HEAD", "MERGE_HEAD")
_SHA1_DIGITS = 40


class WipBranch(NamedTuple):
    """The three versions of a mod that the next publish merges. Each gives a file's hash by its path in the mod."""

    # `wip` as it was when it was last merged: the merge base.
    published: Mapping[str, str]
    # `wip` as it is now.
    draft: Mapping[str, str]
    # The commit that is checked, or git's index.
    own: Mapping[str, str]
    # A file's bytes, by its hash. Raises OSError.
    read: Callable[[str], bytes]
    # Whether the mod's saved files are a working tree, and so may differ from `own`.
    is_checked_out: bool = False


@runtime_checkable
class KnowsWip(Protocol):
    """A file system that can tell of `wip` without git, as the web page's does."""

    def wip_branch(self, folder: str) -> WipBranch | None:
        """The `wip` branch of the mod in this folder. None on `wip` itself, and where it has never been merged."""


def find_wip(host: Host, root: str, tracked: Mapping[str, GitEntry] | None) -> WipBranch | None:
    """What the next publish would merge into the mod. `tracked` is what git holds of it, or None outside a repository.

    None on `wip` itself, and where the history shows no publish, as a shallow clone's may not.
    """
    files = host.files
    if isinstance(files, KnowsWip):
        return files.wip_branch(root)
    if tracked is None:
        return None
    try:
        if isinstance(files, GitTree):
            # The mod's folder need not be on disk.
            git, prefix, revision = Git(host.run_git, files.top), below(root + "/", files.top) or "", files.revision
        else:
            git, prefix, revision = Git(host.run_git, files.real_location(root)), "", None
        if not (commits := _base_and_draft(git, revision)):
            return None
        published, draft = (_hashes(git, commit, prefix) for commit in commits)
    except (GitError, OSError):
        return None
    own = {path: entry.object_id for path, entry in tracked.items()}
    return WipBranch(published, draft, own, _reader(git), is_checked_out=not isinstance(files, GitTree))


def _base_and_draft(git: Git, revision: str | None) -> tuple[str, str] | None:
    """The commits of `wip` as last merged into the revision, and as it is now. No revision means the next commit."""
    refs = _wip_refs(git)
    if not refs or ref_named(git, revision or "HEAD") in refs:
        return None
    # A merge that is under way will be a part of the next commit.
    names = [revision] if revision else ["HEAD", "MERGE_HEAD"]
    heads = [commit for name in names if (commit := commit_named(git, name))]
    draft = _newest(git, refs)
    bases = merge_bases(git, draft, *heads) if heads else []
    # Of several bases git would first make one, which we cannot. A longer hash is not one of GitHub's.
    if len(bases) != 1 or len(draft) != _SHA1_DIGITS or not _has_been_merged(git, draft, heads):
        return None
    return bases[0], draft


def _wip_refs(git: Git) -> list[str]:
    """The local `wip` and each remote's, with the remotes' first and origin's before all."""
    refs = git.lines("for-each-ref", "--format=%(refname)", LOCAL_WIP, "refs/remotes/*/wip")
    wips = [ref for ref in refs if ref == LOCAL_WIP or (ref.startswith("refs/remotes/") and ref.endswith("/wip"))]
    return sorted(wips, key=lambda ref: (ref != USUAL_REMOTE_WIP, ref == LOCAL_WIP))


def _newest(git: Git, refs: list[str]) -> str:
    """The commit of the first ref that is not merely behind another."""
    newest = git.lines("merge-base", "--independent", *refs)
    return next(commit for commit in git.lines("rev-parse", *refs) if commit in newest)


def _has_been_merged(git: Git, draft: str, heads: list[str]) -> bool:
    """Whether some merge in the history of the heads has brought in a commit of `wip`'s own."""
    merges = git.lines("rev-list", "--merges", "--parents", *heads, "--")
    # Each line has the merge, the commit that it was made on, and those that it brought in.
    brought_in = {commit for merge in merges for commit in merge.split()[2:]}
    return not brought_in.isdisjoint(git.lines("rev-list", "--first-parent", draft, "--"))


def _hashes(git: Git, commit: str, prefix: str) -> dict[str, str]:
    entries = commit_entries(git, commit)
    return {path.removeprefix(prefix): entry.object_id for path, entry in entries.items() if path.startswith(prefix)}


def _reader(git: Git) -> Callable[[str], bytes]:
    """Reads a file by its hash. It asks git once for each, since the answer is needed again at every keystroke."""

    @cache
    def content(object_id: str) -> bytes | None:
        try:
            return git.output("cat-file", "blob", object_id)
        except GitError:
            return None

    def read(object_id: str) -> bytes:
        if (data := content(object_id)) is None:
            raise OSError(EIO, "This clone lacks its content")
        return data

    return read
