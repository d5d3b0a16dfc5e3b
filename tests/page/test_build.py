"""What the build writes into dist/page/."""

import json
import os
import re
import subprocess

import pytest
import yaml

from tests.support.programs import REPOSITORY, require, require_page

pytestmark = pytest.mark.bundle


def test_the_policy_names_no_host_but_githubs_two():
    policy = re.search(r"default-src 'none';[^\"]*", (require_page() / "index.html").read_text("utf-8"))[0]
    sources = {source for directive in policy.split(";") for source in directive.split()[1:]}
    own = {"'none'", "'self'", "'wasm-unsafe-eval'", "blob:"}
    assert sources - own == {"https://api.github.com", "https://raw.githubusercontent.com"}


def test_it_holds_the_licences_of_what_it_carries():
    sections = (require_page() / "LICENSES.txt").read_text("utf-8").split(f"\n{'-' * 80}\n")
    assert {"diceytable-ls", "pyodide", "CPython", "markdown-it"} <= {text.partition("\n")[0] for text in sections}


def workflow_built_with(**environment):
    require_page()
    script = 'import("./workflow.mjs").then(({ workflow }) => console.log(JSON.stringify(workflow())))'
    command = [require("node"), "--eval", script]
    return json.loads(subprocess.check_output(command, cwd=REPOSITORY / "web/page", env=os.environ | environment))


def test_the_workflow_names_the_repository_that_the_page_was_built_in():
    workflow = yaml.safe_load(workflow_built_with(GITHUB_REPOSITORY="owner/tools", GITHUB_SHA="abc123"))
    assert workflow["jobs"]["check"]["steps"][-1]["uses"] == "owner/tools@abc123"
    assert workflow_built_with(GITHUB_REPOSITORY="") is None
