"""actionlint on our workflows and on those in the docs, and shellcheck on our scripts."""

import re
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.support.mods import write_files
from tests.support.programs import REPOSITORY, require

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the linters are installed only on Linux")


def assert_passes(*command, cwd=REPOSITORY):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert (result.stdout + result.stderr, result.returncode) == ("", 0)


def assert_workflows_pass(folder):
    workflows = sorted(folder.glob(".github/workflows/*.yml"))
    assert workflows
    assert_passes(require("actionlint"), "-shellcheck", require("shellcheck", "actionlint"), *workflows, cwd=folder)


def workflows_in_the_docs():
    for page in (REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")):
        blocks = re.findall(r"^```yaml\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
        yield from (block for block in blocks if "jobs" in yaml.safe_load(block))


def test_our_workflows():
    assert_workflows_pass(REPOSITORY)


def test_the_workflows_in_the_docs(tmp_path):
    # actionlint checks the inputs of an action only if that lies in the workflow's own repository.
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    shutil.copy(REPOSITORY / "action.yml", tmp_path)
    for number, workflow in enumerate(workflows_in_the_docs()):
        write_files(tmp_path, {f".github/workflows/{number}.yml": workflow.replace("OWNER/NAME@COMMIT", "./")})
    assert_workflows_pass(tmp_path)


def test_the_docs_recommend_the_workflow_that_the_web_page_offers():
    assert (REPOSITORY / "action/workflow.yml").read_text(encoding="utf-8") in workflows_in_the_docs()


def test_the_workflows_in_the_docs_fetch_the_branch_wip():
    jobs = [job for workflow in workflows_in_the_docs() for job in yaml.safe_load(workflow)["jobs"].values()]
    assert {job["steps"][0].get("with", {}).get("fetch-depth") for job in jobs} == {0}


def test_runner_images_are_named_by_version():
    ours = [path.read_text(encoding="utf-8") for path in REPOSITORY.glob(".github/workflows/*.yml")]
    assert [text for text in (*ours, *workflows_in_the_docs()) if "-latest" in text] == []


def test_the_steps_of_the_action(tmp_path):
    # actionlint reads steps only in a workflow.
    action = yaml.safe_load((REPOSITORY / "action.yml").read_bytes())
    workflow = {
        "on": {"workflow_call": {"inputs": {name: {"type": "string"} for name in action["inputs"]}}},
        "jobs": {"action": {"runs-on": "ubuntu-24.04", "steps": action["runs"]["steps"]}},
    }
    assert_workflows_pass(write_files(tmp_path, {".github/workflows/action.yml": yaml.safe_dump(workflow)}))


def test_the_shell_scripts():
    assert_passes(require("shellcheck", "actionlint"), "--external-sources", *REPOSITORY.glob(".ci/*"))
