"""The commits of a repository that a report is about. Finding them takes at most six calls to GitHub's API."""

from typing import NamedTuple

from diceytable_ls.git.tree import GitEntry
from diceytable_ls.page import github
from diceytable_ls.page.address import Address
from diceytable_ls.page.github import MergeBase, RemoteFile
from diceytable_ls.page.network import CannotCheck, Steps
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
    # What could not be checked.
    notes: list[str]


class Revisions(NamedTuple):
    main: Revision
    draft: Revision | None
    # Where the draft's changes start from. The same commit as `main`, if that is not known.
    last_publish: Revision


class RemoteRepository:
    """A repository on GitHub. It keeps its downloads, which go by hash, so that checking again costs little."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._files: dict[str, list[RemoteFile]] = {}
        self._bases: dict[tuple[str, str], MergeBase] = {}
        self._downloaded: dict[str, bytes] = {}

    def commits(self, wanted: str | None) -> Steps[Commits]:
        """The commits to report on. `wanted` is a branch, tag or commit, and may go on with a path, as in a link."""
        branches = yield from github.branches(self.address)
        ref = _ref_in(wanted, branches) if wanted else None
        main, draft, base, notes = (yield from self._default(branches)), None, None, []
        # The draft is merged into the default branch only, so it says nothing of any other.
        if ref and ref not in (main.branch, DRAFT_BRANCH):
            main = yield from self._named(ref, branches)
        elif main.branch != DRAFT_BRANCH and DRAFT_BRANCH in (ref, *branches):
            draft = yield from self._named(DRAFT_BRANCH, branches)
        yield from self._list_files(_hashes(main, draft))
        try:
            base = draft and (yield from self._merge_base(main, draft))
        except CannotCheck as failure:
            notes = [f"Whether GitHub can merge the draft to publish it was not checked. {failure.problem}"]
        return Commits(ref, main, draft, base, notes)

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
        if revisions.draft and base:
            revisions.main.files.to_merge = base, last_publish.files, revisions.draft.files
        return revisions

    def _merge_base(self, main: Commit, draft: Commit) -> Steps[MergeBase]:
        """The two commits' merge base, with its files listed. Raises CannotCheck."""
        pair = main.hash, draft.hash
        base = self._bases.get(pair) or (yield from github.merge_base(self.address, *pair))
        yield from self._list_files([base.commit])
        return self._bases.setdefault(pair, base)

    def _list_files(self, commits: list[str]) -> Steps[None]:
        if new := [commit for commit in commits if commit not in self._files]:
            self._files.update(zip(new, (yield from github.files_of(self.address, new)), strict=True))

    def _default(self, branches: dict[str, str]) -> Steps[Commit]:
        """The default branch. Its commit tells which that is, since to ask for its name would take one more call."""
        head = yield from github.commit_of(self.address, "HEAD")
        names = sorted(
            (name for name, commit in branches.items() if commit == head),
            key=lambda name: (name != PUBLISHED_BRANCH, name != "master", name == DRAFT_BRANCH),
        )
        return Commit("Draft" if names == [DRAFT_BRANCH] else "Published", head, next(iter(names), None))

    def _named(self, ref: str, branches: dict[str, str]) -> Steps[Commit]:
        title = "Draft" if ref == DRAFT_BRANCH else printable(clip(ref, _LONGEST_TITLE))
        if ref in branches:
            return Commit(title, branches[ref], ref)
        return Commit(title, (yield from github.commit_of(self.address, ref)))


def _hashes(main: Commit, draft: Commit | None, base: MergeBase | None = None) -> list[str]:
    return list(dict.fromkeys(filter(None, (main.hash, draft and draft.hash, base and base.commit))))


def _ref_in(wanted: str, branches: dict[str, str]) -> str:
    """The branch, tag or commit without the path after it. A branch's name can hold slashes too."""
    return next((name for name in branches if f"{wanted}/".startswith(f"{name}/")), wanted.partition("/")[0])
