"""The action's second step: annotates the mod's files and writes the job summary. It exits as `check` does."""

import json
import os
import sys
from pathlib import Path

import changes
import job_summary
from command import diceytable_ls

from diceytable_ls.cli.reports import annotation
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

    trust_the_checkouts()
    annotations = diceytable_ls("check", "--format=github", *flags, "--", path)
    write_to_log(annotations.stdout)
    if annotations.returncode not in (0, 1):
        report_failure(annotations.stderr)
    # Findings can come with a failure: when one rule crashes, the others still run.
    if report := diceytable_ls("check", "--format=json", *flags, "--", path).stdout:
        members = json.loads(report)
        add_to_summary(job_summary.findings_section(members["findings"], members.get("notChecked", [])))
        add_to_summary(changes.sections(path))
    return annotations.returncode


def trust_the_checkouts() -> None:
    """Has git accept the repositories in the job's workspace, for this step alone.

    A `container:` job runs as root on another user's files, which git refuses without `safe.directory`.
    """
    count = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    for marker in Path(os.environ["GITHUB_WORKSPACE"]).resolve().glob("**/.git"):
        os.environ[f"GIT_CONFIG_KEY_{count}"] = "safe.directory"
        os.environ[f"GIT_CONFIG_VALUE_{count}"] = marker.parent.as_posix()
        count += 1
    os.environ["GIT_CONFIG_COUNT"] = str(count)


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
