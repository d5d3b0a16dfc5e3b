"""The GitHub Action, through its own steps."""

import os
import re
import sys

import pytest
import yaml
from markdown_it import MarkdownIt

from tests.ci.runner import Job
from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, check, manifest, piece, run, setup, snapshot, write_files, write_mod
from tests.support.platform import Platform
from tests.support.programs import REPOSITORY

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in for a runner needs a POSIX shell")
ONE_WARNING = {MANIFEST: manifest(compatibility={"engine": "^0.1"})}
MEBIBYTE = 2**20


@pytest.fixture
def job(tmp_path):
    return Job(tmp_path)


def inline_parts(markdown):
    return [part for block in MarkdownIt().parse(markdown) for part in block.children or []]


def code_spans(markdown):
    return [part.content for part in inline_parts(markdown) if part.type == "code_inline"]


def commit(folder):
    """Gives the new commit's hash."""
    return git(commit_all(folder), "rev-parse", "HEAD").strip()


def scene(**places):
    """A setup with a piece for each keyword, at that x."""
    objects = [piece(name) | {"position": {"x": x, "y": 0, "z": 0}} for name, x in places.items()]
    return {"setup.json": setup(objects=objects)}


@pytest.mark.skipif(not os.environ.get("CI"), reason="downloads packages, so it runs only with CI set")
def test_it_installs_itself_apart_from_the_jobs_python_and_the_mods_files(job):
    lures = {f"{name}.py": "raise SystemExit('imported')" for name in ("venv", "pip", "json", "diceytable_ls")}
    write_mod(job.workspace, ONE_WARNING | lures)
    before = snapshot(job.workspace)
    jobs_own = {"PYTHONPATH": str(job.workspace), "PYTHONHOME": "nowhere", "PIP_TARGET": str(job.workspace / "lib")}
    job.run(env=jobs_own, install=True)
    assert job.status == 0, job.log
    assert [command.split()[0] for command in job.commands] == ["::warning"]
    assert "engine-unchecked" in job.summary
    assert snapshot(job.workspace) == before


def test_a_clean_mod(job):
    write_mod(job.workspace)
    job.run()
    assert (job.status, job.commands, job.summary) == (0, [], "## Findings\n\nNo problems.\n\n")


def test_the_summary_lists_and_explains_more_findings_than_github_annotates(job):
    write_mod(job.workspace, {MANIFEST: manifest(assets=[f"{name}.png" for name in "abcdefghijkl"], version="one")})
    findings = check(job.workspace)
    job.run()
    assert job.status == 1
    assert len(job.commands) == len(findings) == 13
    assert "12 errors, 1 warning." in job.summary
    assert {finding["message"] for finding in findings} <= set(code_spans(job.summary))
    for code in ("missing-file", "version-not-semver"):
        explanation = run(job.workspace, "explain", code).stdout.partition("\n")[2].partition("Bad:")[0]
        assert " ".join(explanation.split()) in " ".join(job.summary.split())


@pytest.mark.parametrize(("strict", "status"), [("false", 0), ("true", 1), ("True", 1)])
def test_strict(job, strict, status):
    write_mod(job.workspace, ONE_WARNING)
    assert job.run({"strict": strict}).status == status


def test_engine_version(job):
    write_mod(job.workspace)
    assert job.run({"engine-version": "2.0.0"}).status == 1
    assert "engine-incompatible" in job.summary


@pytest.mark.parametrize("folder", ["my 'mod' $(touch made); `touch made` *", "--fix"])
def test_the_path_is_data(job, folder):
    write_mod(job.workspace / folder, ONE_WARNING)
    write_mod(job.workspace / "other", {MANIFEST: "{"})
    before = snapshot(job.workspace)
    job.run({"path": folder})
    assert job.status == 0
    assert f"{folder}/{MANIFEST}" in code_spans(job.summary)
    assert snapshot(job.workspace) == before


@pytest.mark.parametrize(
    ("inputs", "reason"),
    [
        ({"strict": "yes\n::notice::##[group]"}, "strict takes true or false"),
        ({"engine-version": "0.1.0 --fix"}, "takes three numbers"),
        ({"path": "elsewhere"}, "does not exist"),
    ],
)
def test_a_bad_input_fails_the_job_and_says_why(job, inputs, reason):
    write_mod(job.workspace)
    assert job.run(inputs).status == 2
    (command,) = job.commands
    assert command.startswith("::error ")
    assert "##[" not in command
    assert reason in command
    assert reason in job.summary
    assert "No problems" not in job.summary


def test_a_mods_text_stays_text_in_the_summary(job):
    lure = "`` ` <img src=x> [a](b) **lure** @lure\n# lure"
    write_mod(job.workspace / lure, {MANIFEST: manifest(assets=[lure + ".png"])})
    parts = inline_parts(job.run().summary)
    assert {part.type for part in parts} == {"text", "code_inline"}
    assert {part.type for part in parts if "lure" in part.content} == {"code_inline"}


def test_a_summary_that_would_pass_githubs_limit_keeps_the_errors_and_counts_the_rest(job):
    doubled_keys = ", ".join(f'"{"é" * 150}{number}": 1' for number in [*range(3000)] * 2)
    write_mod(job.workspace, {MANIFEST: manifest(assets=["a.json", "gone.png"]), "a.json": f"{{{doubled_keys}}}"})
    job.run()
    assert MEBIBYTE // 2 < len(job.summary.encode()) < MEBIBYTE
    assert "gone.png" in job.summary
    left_out = int(re.search(r"no room here for the last ([\d,]+)", job.summary)[1].replace(",", ""))
    assert job.summary.count(", column ") + left_out == len(job.commands)


def test_a_push_shows_what_changed(job):
    before = commit(write_mod(job.workspace, scene(rook=1)))
    commit_all(write_files(job.workspace, scene(rook=2)))
    assert job.run(event={"before": before}).status == 0
    assert re.search("Rook.*moved", job.summary)


def test_a_pull_request_shows_only_its_own_changes(job):
    fork = commit(write_mod(job.workspace, scene(rook=1, pawn=1)))
    base = commit(write_files(job.workspace, scene(rook=1, pawn=2)))
    git(job.workspace, "checkout", "--detach", fork)
    head = commit(write_files(job.workspace, scene(rook=2, pawn=1)))
    assert job.run(event={"pull_request.base.sha": base, "before": head}).status == 0
    assert re.search("Rook.*moved", job.summary)
    assert "Pawn" not in job.summary


def test_changes_that_would_pass_githubs_limit_are_cut(job):
    names = [f"{number}.json" for number in range(20)]
    before = commit(write_mod(job.workspace, {MANIFEST: manifest(assets=names)} | {name: {} for name in names}))
    commit_all(
        write_files(job.workspace, {name: {f"{'é' * 60}{key}": "é" * 60 for key in range(100)} for name in names})
    )
    job.run(event={"before": before})
    assert "room here only for the first part" in job.summary
    assert len(job.summary.encode()) < MEBIBYTE // 4


def test_a_push_that_mends_a_broken_file_passes_and_says_what_was_not_compared(job):
    before = commit(write_mod(job.workspace, {"setup.json": "{"}))
    commit_all(write_mod(job.workspace))
    assert job.run(event={"before": before}).status == 0
    assert "Not compared: `setup.json`" in job.summary


def test_a_pull_request_leaves_out_what_its_base_branch_has_gained_since_the_event(job):
    stated_base = commit(write_mod(job.workspace, scene(rook=1, pawn=1)))
    newer_base = commit(write_files(job.workspace, scene(rook=1, pawn=2)))
    git(job.workspace, "checkout", "--detach", stated_base)
    head = commit(write_files(job.workspace, scene(rook=2, pawn=1)))
    git(job.workspace, "checkout", "--detach", newer_base)
    git(job.workspace, "merge", "--no-edit", head)
    job.run(event={"pull_request.base.sha": stated_base, "pull_request.head.sha": head})
    assert re.search("Rook.*moved", job.summary)
    assert "Pawn" not in job.summary


def test_the_first_push_of_a_branch_has_nothing_to_compare(job):
    commit_all(write_mod(job.workspace))
    assert "Changes" not in job.run(event={"before": "0" * 40}).summary


@pytest.fixture
def platform(tmp_path):
    return Platform(tmp_path / "github", {MANIFEST: manifest(), **scene(rook=1, pawn=1)})


def check_out(job, platform, branch, *, as_recommended=True):
    """As actions/checkout does, which without options fetches one commit."""
    (recommended,) = yaml.safe_load((REPOSITORY / "action/workflow.yml").read_bytes())["jobs"].values()
    depth = recommended["steps"][0]["with"]["fetch-depth"] if as_recommended else 1
    platform.clone(job.workspace, f"--branch={branch}", *([f"--depth={depth}"] if depth else []))


@pytest.mark.parametrize(("as_recommended", "advice"), [(True, "force push"), (False, "fetch-depth: 0")])
def test_an_earlier_commit_that_is_not_there_fails_nothing(job, platform, as_recommended, advice):
    check_out(job, platform, "main", as_recommended=as_recommended)
    assert job.run(event={"before": "1" * 40}).status == 0
    assert re.findall("force push|fetch-depth: 0", job.summary) == [advice]


def test_the_summary_shows_a_publish_conflict(job, platform):
    platform.upload(scene(rook=2, pawn=1))
    platform.save(scene(rook=3, pawn=1))
    check_out(job, platform, "main")
    assert job.run().status == 0
    assert "### Warning: publish-conflict" in job.summary


@pytest.mark.parametrize(("branch", "event"), [("wip", "push"), ("main", "workflow_dispatch")])
def test_what_the_next_publish_would_change(job, platform, branch, event):
    platform.upload({MANIFEST: manifest(name="Named by hand")})
    platform.save(scene(rook=2, pawn=1))
    platform.save(scene(rook=2, pawn=2))
    git(platform.root, "branch", "trunk", "main")
    check_out(job, platform, branch)
    job.run(event={"repository.default_branch": "trunk"}, env={"GITHUB_EVENT_NAME": event})
    changes = job.summary.partition("what the next publish would change")[2]
    assert "Rook" in changes
    assert "Pawn" in changes
    assert "Named by hand" not in changes
    assert len(re.findall("### Info.*: publish-conflict", job.summary)) == 1


def test_on_wip_a_conflict_is_told_and_fails_nothing(job, platform):
    platform.upload(scene(rook=2, pawn=1))
    platform.save(scene(rook=3, pawn=1))
    check_out(job, platform, "wip")
    assert job.run({"strict": "true"}).status == 0
    assert re.search("### Warning on .*main.*: publish-conflict", job.summary)


def test_the_summary_says_which_rules_did_not_run(job):
    write_files(commit_all(write_mod(job.workspace)), {".git/config": "[core"})
    job.run()
    assert (job.status, "**Not checked.** ` The rules that need git did not run" in job.summary) == (0, True)


def test_on_wip_a_shallow_checkout_gets_advice(job, platform):
    check_out(job, platform, "wip", as_recommended=False)
    assert re.search("next publish.*fetch-depth: 0", job.run().summary)


def test_in_a_container_python_is_told_where_its_library_is(job, tmp_path):
    # Like the Python of setup-python, away from the place that it was built for. It stops short of installing.
    script = f"""#!/bin/sh
        [ "$LD_LIBRARY_PATH" = "{tmp_path}/x64/lib:/the/jobs/own" ] || exit 127
        case "$2" in *install.py) echo "python-path=$0" >"$GITHUB_OUTPUT" ;; *) exec "{sys.executable}" "$@" ;; esac
    """
    python = write_files(tmp_path, {"x64/bin/python": script}) / "x64/bin/python"
    python.chmod(0o755)
    write_mod(job.workspace)
    job.run(python=python, install=True, env={"LD_LIBRARY_PATH": "/the/jobs/own"})
    assert (job.status, job.summary) == (0, "## Findings\n\nNo problems.\n\n")


@pytest.mark.parametrize("folder", [".", "mods/lanterns"])
def test_in_a_container_git_accepts_the_checkout_of_another_user(job, folder):
    mod = write_mod(job.workspace / folder, {MANIFEST: manifest(assets=["a.json"])} | scene(rook=1))
    before = commit(mod)
    commit_all(write_files(mod, scene(rook=2)))
    write_files(mod, {"a.json": {}, "jobs-own-ignores": "a.json"})
    jobs_own = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "core.excludesFile"}
    jobs_own["GIT_CONFIG_VALUE_0"] = str(mod / "jobs-own-ignores")
    # Git's own switch for its tests, since only root could give the files away.
    as_in_a_container = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", "GIT_CONFIG_GLOBAL": os.devnull}
    job.run({"path": folder, "strict": "true"}, event={"before": before}, env=as_in_a_container | jobs_own)
    assert job.status == 1
    assert "### Warning: unpublishable-file" in job.summary
    assert re.search("Rook.*moved", job.summary)
