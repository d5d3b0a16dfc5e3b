"""The commits of a repository that a report is about. Finding them takes at most six calls to GitHub's API."""

from typing import NamedTuple

from diceytable_ls.git.tree import GitEntry
from diceytable_ls.page import github
from diceytable_ls.page.address import Address
from diceytable_ls.page.github import MergeBase, RemoteFile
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
    base: MergeBase | None
    # Whether GitHub listed only some of the branches, without the draft's.
    may_miss_draft: bool


class Revisions(NamedTuple):
    main: Revision
    draft: Revision | None
    # Where the draft's changes start from. The same commit as `main`, if the two share no history.
    last_publish: Revision


class RemoteRepository:
    """It keeps what it has downloaded, which goes by hash and so never changes. Checking again then costs little."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._files: dict[str, list[RemoteFile]] = {}
        self._bases: dict[tuple[str, str], MergeBase | None] = {}
        self._downloaded: dict[str, bytes] = {}

    def commits(self, wanted: str | None) -> Steps[Commits]:
        """As they are now. `wanted` is a branch, a tag or a commit, and may go on with a path, as in a pasted link."""
        branches = yield from github.branches(self.address)
        ref = _ref_in(wanted, branches) if wanted else None
        main = yield from self._named(ref, branches) if ref and ref != DRAFT_BRANCH else self._default(branches)
        draft = base = None
        if main.branch != DRAFT_BRANCH and (DRAFT_BRANCH in branches or ref == DRAFT_BRANCH):
            draft = yield from self._named(DRAFT_BRANCH, branches)
            pair = main.hash, draft.hash
            if pair not in self._bases:
                self._bases[pair] = yield from github.merge_base(self.address, *pair)
            base = self._bases[pair]
        if new := [commit for commit in _hashes(main, draft, base) if commit not in self._files]:
            listed = yield from github.files_of(self.address, new)
            self._files.update(zip(new, listed, strict=True))
        may_miss_draft = len(branches) >= github.MOST_BRANCHES and not draft and main.branch != DRAFT_BRANCH
        return Commits(ref, main, draft, base, may_miss_draft)

    def revisions(self, commits: Commits, allowance: Allowance | None) -> Revisions:
        """The files of those commits. Without an allowance, all that a rule wants is read."""
        main, draft, base = commits.main, commits.draft, commits.base
        all_files = [file for commit in _hashes(main, draft, base) for file in self._files[commit]]

        def revision(commit: Commit) -> Revision:
            files = self._files[commit.hash]
            # A trial merge reads files of the other commits too.
            contents = RemoteContents(self.address, [*all_files, *files], self._downloaded, allowance)
            entries = {file.path: GitEntry(file.mode, file.object_id) for file in files}
            made = Revision.of(commit.title, self.address.name, entries, contents)
            return made._replace(address=self.address, commit=commit.hash, branch=commit.branch)

        last_publish = revision(Commit("Last publish", base.commit if base else main.hash))
        revisions = Revisions(revision(main), draft and revision(draft), last_publish)
        if revisions.draft and base and base.is_merged:
            revisions.main.files.to_merge = last_publish.files, revisions.draft.files
        return revisions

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


def _hashes(main: Commit, draft: Commit | None, base: MergeBase | None) -> list[str]:
    return list(dict.fromkeys(filter(None, (main.hash, draft and draft.hash, base and base.commit))))


def _ref_in(wanted: str, branches: dict[str, str]) -> str:
    """A branch's name can hold slashes, so only the list of branches tells it from the path that follows it."""
    return next((name for name in branches if f"{wanted}/".startswith(f"{name}/")), wanted.partition("/")[0])
