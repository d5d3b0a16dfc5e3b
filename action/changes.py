"""The summary's sections about changes: those of the push or pull request, and those of the next publish.

They are information, so they never fail the job.
"""

import json
import os
from contextlib import suppress

import job_summary
from command import diceytable_ls

from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.history import commit_named, is_shallow, merge_bases, parents_of, ref_named, short_name
from diceytable_ls.git.process import run_git
from diceytable_ls.git.wip import LOCAL_WIP, USUAL_REMOTE_WIP

_FAILURE = "The changes could not be shown"


def sections(path: str) -> str:
    """The Markdown about changes to the mods at this path. It is empty if the run has nothing to compare."""
    location = os.path.abspath(path)
    git = Git(run_git, location if os.path.isdir(location) else os.path.dirname(location))
    next_publish = ""
    # Outside a repository there is no `wip` to speak of.
    with suppress(GitError):
        next_publish = _next_publish(git, path)
    try:
        return next_publish + _own_changes(git, path, job_summary.CHANGES_BYTES - len(next_publish.encode()))
    except GitError as error:
        return job_summary.failure_section(_FAILURE, f"git: {error}")


def _own_changes(git: Git, path: str, room: int) -> str:
    """The section on what the push or the pull request does to the mod, in about `room` bytes at most."""
    pull_request_base, before_push = os.environ["PULL_REQUEST_BASE"], os.environ["BEFORE_PUSH"]
    # Other events have no base, and the first push of a branch has one that is all zeros.
    if not (pull_request_base or before_push).strip("0"):
        return ""
    base = _start_of_pull_request(git, pull_request_base) if pull_request_base else commit_named(git, before_push)
    if base is None:
        return job_summary.NEEDS_HISTORY if is_shallow(git) else job_summary.HISTORY_REPLACED
    return _diff(short_name(git, base), path, room)


def _start_of_pull_request(git: Git, stated_base: str) -> str | None:
    """The commit from which HEAD differs by the pull request's own changes alone."""
    match parents_of(git, "HEAD"):
        # GitHub checks out its own merge of the pull request. The event's base can be older than that merge's.
        case [base, head] if os.environ["PULL_REQUEST_HEAD"] in (head, ""):
            return base
    return next(iter(merge_bases(git, stated_base, "HEAD")), None) if commit_named(git, stated_base) else None


def _next_publish(git: Git, path: str) -> str:
    """The section on what merging `wip` would change, and whether git can merge it.

    Only a run on `wip`, by hand or by schedule has one.
    """
    is_on_wip = (ref_named(git, "HEAD") or os.environ.get("GITHUB_REF")) == LOCAL_WIP
    is_on_request = os.environ.get("GITHUB_EVENT_NAME") in ("workflow_dispatch", "schedule")
    if not (is_on_wip or is_on_request):
        return ""
    draft = "HEAD" if is_on_wip else USUAL_REMOTE_WIP
    published = f"origin/{os.environ['DEFAULT_BRANCH'] or 'main'}"
    if not (commit_named(git, published) and commit_named(git, draft) and merge_bases(git, published, draft)):
        return job_summary.NEXT_PUBLISH_NEEDS_HISTORY if is_shallow(git) else ""
    # The rule is silent on `wip` itself, so it is asked about the branch that `wip` will be merged into.
    report = diceytable_ls("check", "--format=json", f"--rev={published}", "--", path).stdout if is_on_wip else ""
    findings = json.loads(report)["findings"] if report else []
    conflicts = [finding for finding in findings if finding["code"] == "publish-conflict"]
    changes = _diff(f"{published}...{short_name(git, draft)}", path, job_summary.CHANGES_BYTES // 2)
    return job_summary.next_publish_section(published.removeprefix("origin/"), conflicts, changes)


def _diff(revisions: str, path: str, room: int) -> str:
    """A section with the report of `diff`, in about `room` bytes at most."""
    changes = diceytable_ls("diff", f"--rev={revisions}", "--format=markdown", "--", path)
    # Where only some files could not be compared, the report names them itself.
    if changes.stdout:
        return job_summary.changes_section(changes.stdout, room)
    return job_summary.failure_section(_FAILURE, changes.stderr)
