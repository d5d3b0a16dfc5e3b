"""The commits of a repository that a report is about. Finding them takes at most six calls to GitHub's API."""

from typing import NamedTuple

from diceytable_ls.page.contents import RemoteContents
from diceytable_ls.page.github import MOST_BRANCHES, Repository
from diceytable_ls.page.network import CannotCheck, Steps
from diceytable_ls.page.revision import NextMerge, Origin, Revision
from diceytable_ls.text.quoting import clip, printable, quote

DRAFT_BRANCH = "wip"
_LONGEST_TITLE = 60


class Commits(NamedTuple):
    # The branch, tag or commit that was asked for. None for the default branch.
    ref: str | None
    # What players get, or else what was asked for.
    main: Revision
    draft: Revision | None = None
    # Says why the merge of the draft cannot be judged.
    note: str | None = None


def find_commits(repository: Repository, wanted: str | None, *, reads_all: bool) -> Steps[Commits]:
    """The commits to report on. `wanted` is a branch, tag or commit, and may go on with a path, as in a link."""
    address, contents = repository.address, RemoteContents(repository.downloaded, reads_all=reads_all)
    branches = yield from repository.branches()
    # The list may have ended before the draft's name.
    if len(branches) == MOST_BRANCHES and (commit := (yield from repository.commit_of(DRAFT_BRANCH))):
        branches[DRAFT_BRANCH] = commit

    def commit_of(ref: str) -> Steps[str]:
        if commit := branches.get(ref) or (yield from repository.commit_of(ref)):
            return commit
        raise CannotCheck(
            f"{quote(str(address))} has no branch {quote(ref)}.",
            f"Check the spelling, or give only {address} for the published mod.",
        )

    def revision(title: str, commit: str, branch: str | None = None) -> Steps[Revision]:
        files = yield from repository.files_of(commit)
        return Revision("Draft" if branch == DRAFT_BRANCH else title, files, contents, Origin(address, commit, branch))

    head = yield from commit_of("HEAD")
    default, ref = _default_branch(branches, head), wanted and _ref_in(wanted, branches)
    # The draft is merged into the default branch only, so it says nothing of any other.
    if ref and ref != default and not (ref == DRAFT_BRANCH and ref in branches):
        title, commit = printable(clip(ref, _LONGEST_TITLE)), (yield from commit_of(ref))
        return Commits(ref, (yield from revision(title, commit, ref if ref in branches else None)))
    main = yield from revision("Published", head, default)
    if default == DRAFT_BRANCH or DRAFT_BRANCH not in branches:
        return Commits(ref, main)
    draft = yield from revision("Draft", branches[DRAFT_BRANCH], DRAFT_BRANCH)
    try:
        base, has_been_merged = yield from repository.merge_base(head, branches[DRAFT_BRANCH])
        main.next_merge = NextMerge(draft, (yield from revision("Last publish", base)), base, has_been_merged)
    except CannotCheck as failure:
        note = f"Whether GitHub can merge the draft to publish it was not checked. {failure.problem}"
        return Commits(ref, main, draft, note)
    return Commits(ref, main, draft)


def _default_branch(branches: dict[str, str], head: str) -> str | None:
    """The likeliest name among the branches at the default branch's commit. To ask would take one more call."""
    names = (name for name, commit in branches.items() if commit == head)
    return min(names, key=lambda name: (name != "main", name != "master", name == DRAFT_BRANCH), default=None)


def _ref_in(wanted: str, branches: dict[str, str]) -> str:
    """The branch, tag or commit without the path after it. A branch's name can hold slashes too."""
    return next((name for name in branches if f"{wanted}/".startswith(f"{name}/")), wanted.partition("/")[0])
