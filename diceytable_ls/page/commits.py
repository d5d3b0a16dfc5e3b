"""The commits of a repository that a report is about. Finding them takes at most six calls to GitHub's API."""

from typing import NamedTuple

from diceytable_ls.git.tree import GitEntry
from diceytable_ls.page import github
from diceytable_ls.page.address import Address
from diceytable_ls.page.github import RemoteFile
from diceytable_ls.page.network import Steps
from diceytable_ls.page.remote_contents import Allowance, RemoteContents
from diceytable_ls.page.revision import Revision
from diceytable_ls.text.quoting import clip, printable

DRAFT_BRANCH, PUBLISHED_BRANCH = "wip", "main"
_LONGEST_TITLE = 60


class Commit(NamedTuple):
    title: str
    hash: str
    branch: str | None = None


class Commits(NamedTuple):
    # The branch, tag or commit that was asked for. None for the default branch.
    ref: str | None
    # What players get, or else what was asked for.
    main: Commit
    draft: Commit | None
    # The latest commit of the draft that has been merged into the main one.
    last_publish: Commit | None
    # Whether GitHub listed only some of the branches, without the draft's.
    may_miss_draft: bool


class RemoteRepository:
    """It keeps what it has downloaded, which goes by hash and so never changes. Checking again then costs little."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._files: dict[str, list[RemoteFile]] = {}
        self._bases: dict[tuple[str, str], str | None] = {}
        self._downloaded: dict[str, bytes] = {}

    def commits(self, wanted: str | None) -> Steps[Commits]:
        """As they are now. `wanted` is a branch, a tag or a commit, and may go on with a path, as in a pasted link."""
        branches = yield from github.branches(self.address)
        ref = _ref_in(wanted, branches) if wanted else None
        main = yield from self._named(ref, branches) if ref and ref != DRAFT_BRANCH else self._default(branches)
        draft = last_publish = None
        if main.branch != DRAFT_BRANCH and (DRAFT_BRANCH in branches or ref == DRAFT_BRANCH):
            draft = yield from self._named(DRAFT_BRANCH, branches)
            pair = main.hash, draft.hash
            if pair not in self._bases:
                self._bases[pair] = yield from github.merge_base(self.address, *pair)
            last_publish = Commit("Last publish", base) if (base := self._bases[pair]) else None
        if new := sorted({commit.hash for commit in (main, draft, last_publish) if commit} - self._files.keys()):
            listed = yield from github.files_of(self.address, new)
            self._files.update(zip(new, listed, strict=True))
        may_miss_draft = len(branches) >= github.MOST_BRANCHES and not draft and main.branch != DRAFT_BRANCH
        return Commits(ref, main, draft, last_publish, may_miss_draft)

    def revision(self, commit: Commit, allowance: Allowance | None) -> Revision:
        """For one of the commits that `commits` gave. Without an allowance, all that a rule wants is read."""
        files = self._files[commit.hash]
        contents = RemoteContents(self.address, commit.hash, files, self._downloaded, allowance)
        entries = {file.path: GitEntry(file.mode, file.object_id) for file in files}
        revision = Revision.of(commit.title, self.address.name, entries, contents)
        return revision._replace(address=self.address, commit=commit.hash, branch=commit.branch)

    def _default(self, branches: dict[str, str]) -> Steps[Commit]:
        """To ask for the default branch's name would take one more call, so it is told by its commit."""
        head = yield from github.commit_of(self.address, "HEAD")
        names = sorted(
            (name for name, commit in branches.items() if commit == head),
            key=lambda name: (name != PUBLISHED_BRANCH, name != "master", name == DRAFT_BRANCH),
        )
        return Commit("Draft" if names == [DRAFT_BRANCH] else "Published", head, next(iter(names), None))

    def _named(self, ref: str, branches: dict[str, str]) -> Steps[Commit]:
        title = {PUBLISHED_BRANCH: "Published", DRAFT_BRANCH: "Draft"}.get(ref) or printable(clip(ref, _LONGEST_TITLE))
        if ref in branches:
            return Commit(title, branches[ref], ref)
        return Commit(title, (yield from github.commit_of(self.address, ref)))


def _ref_in(wanted: str, branches: dict[str, str]) -> str:
    """A branch's name can hold slashes, so only the list of branches tells it from the path that follows it."""
    return next((name for name in branches if f"{wanted}/".startswith(f"{name}/")), wanted.partition("/")[0])
