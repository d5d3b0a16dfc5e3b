"""The action's second step: annotates the mod's files and writes the job summary. It exits as `check` does."""

import json
import os
import subprocess
import sys

import job_summary

from diceytable_ls.cli.reports import annotation
from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.process import run_git
from diceytable_ls.text.quoting import quote

STRICT_FLAGS = {"true": ["--strict"], "false": [], "": []}


def main() -> int:
    path = os.environ["MOD_PATH"] or "."
    strict = os.environ["STRICT"].strip().lower()
    if strict not in STRICT_FLAGS:
        report_failure(f"The input strict takes true or false, not {quote(strict)}.")
        return 2
    flags = list(STRICT_FLAGS[strict])
    if engine_version := os.environ["ENGINE_VERSION"].strip():
        flags.append(f"--engine-version={engine_version}")

    annotations = diceytable_ls("check", "--format=github", *flags, "--", path)
    write_to_log(annotations.stdout)
    if annotations.returncode not in (0, 1):
        report_failure(annotations.stderr)
    # Findings can come with a failure: when one rule crashes, the others still run.
    if report := diceytable_ls("check", "--format=json", *flags, "--", path).stdout:
        add_to_summary(job_summary.findings_section(json.loads(report)["findings"]))
        add_to_summary(changes_section(path))
    return annotations.returncode


def changes_section(path: str) -> str:
    """What the push or the pull request does to the mod. It is information, so it never fails the job."""
    pull_request_base = os.environ["PULL_REQUEST_BASE"]
    base = pull_request_base or os.environ["BEFORE_PUSH"]
    # Other events have no base, and the first push of a branch has one that is all zeros.
    if not base.strip("0"):
        return ""
    location = os.path.abspath(path)
    git = Git(run_git, location if os.path.isdir(location) else os.path.dirname(location))
    try:
        (base,) = git.lines("rev-parse", "--verify", f"{base}^{{commit}}")
        if pull_request_base:
            # What the base branch has gained since the pull request began is no change of the pull request's.
            (base,) = git.lines("merge-base", base, "HEAD")
        (short_base,) = git.lines("rev-parse", "--short", base)
    except GitError:
        return job_summary.NO_BASE_COMMIT
    changes = diceytable_ls("diff", f"--rev={short_base}", "--format=markdown", "--", path)
    # Where only some files could not be compared, the report names them itself.
    if changes.stdout:
        return job_summary.changes_section(changes.stdout)
    return job_summary.failure_section("The changes could not be shown", changes.stderr)


def diceytable_ls(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-I", "-m", "diceytable_ls", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def report_failure(reason: str) -> None:
    title = "The check could not be completed"
    write_to_log(annotation("error", reason.strip(), {"title": title}) + "\n")
    add_to_summary(job_summary.failure_section(title, reason))


def write_to_log(text: str) -> None:
    # As bytes, since on Windows a pipe would get a legacy code page.
    sys.stdout.buffer.write(text.encode())


def add_to_summary(markdown: str) -> None:
    with open(os.environ["GITHUB_STEP_SUMMARY"], "a", encoding="utf-8", newline="\n") as summary:
        summary.write(markdown)


if __name__ == "__main__":
    sys.exit(main())
