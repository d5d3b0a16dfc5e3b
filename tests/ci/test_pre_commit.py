"""The hooks, run by the real pre-commit from real commits. .ci/try-installs lets pre-commit install them too."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, manifest, piece, png, setup, snapshot, write_files, write_mod
from tests.support.programs import REPOSITORY

CHECK, FIX = "diceytable-ls", "diceytable-ls-fix"
FELT = "textures/felt.png"
USES_FELT = {"setup.json": setup(objects=[piece(boardImageUrl=FELT)]), FELT: png()}
DECLARES_FELT = {MANIFEST: manifest(assets=[FELT])}
FIXABLE_WARNING = {MANIFEST: manifest(compatibility={"engine": "^0.1"})}


class Author:
    """Someone with a mod in the folder `game` of a repository."""

    def __init__(self, repository, hooks, cache):
        self._repository, self._hooks = repository, hooks
        self.mod = write_mod(repository / "game")
        path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
        # The settings of whoever runs the tests could name other hooks.
        variables = {"PATH": path, "PRE_COMMIT_HOME": str(cache), "GIT_CONFIG_GLOBAL": os.devnull}
        self._environment = os.environ | variables

    def install(self, hook, *arguments, stage="pre-commit", commit=True):
        # As a "system" hook it is found on PATH, and nothing is downloaded.
        hooks = [{"id": hook, "language": "system", "args": arguments}]
        write_files(self._repository, {".pre-commit-config.yaml": {"repos": [self._hooks | {"hooks": hooks}]}})
        git(self._repository, "init")
        git(self._repository, "add", "--all")
        if commit:
            commit_all(self._repository)
        assert self.pre_commit("install", "--hook-type", stage).returncode == 0

    def pre_commit(self, *arguments):
        return self.run(sys.executable, "-m", "pre_commit", *arguments)

    def commit(self, *flags):
        identity = ["-c", "user.name=Tester", "-c", "user.email=tester@example.com"]
        return self.run("git", *identity, "commit", "--message", "Change the mod", *flags)

    def run(self, *command):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.run(command, cwd=self._repository, env=self._environment, timeout=120, **output)


@pytest.fixture(scope="module")
def hooks(tmp_path_factory):
    """A repository that offers the checkout's hooks, as a configuration names it."""
    folder = tmp_path_factory.mktemp("hooks")
    shutil.copy(REPOSITORY / ".pre-commit-hooks.yaml", folder)
    return {"repo": str(folder), "rev": git(commit_all(folder), "rev-parse", "HEAD").strip()}


@pytest.fixture
def author(tmp_path, hooks, tmp_path_factory):
    return Author(tmp_path, hooks, tmp_path_factory.getbasetemp() / "pre-commit-cache")


@pytest.mark.parametrize("hook", [CHECK, FIX])
def test_a_commit_is_refused_until_a_declared_file_is_added(author, hook):
    author.install(hook)
    write_files(author.mod, USES_FELT | DECLARES_FELT)
    refused = author.commit("--all")
    assert refused.returncode == 1
    assert "[missing-file]" in refused.stdout
    git(author.mod, "add", FELT)
    assert author.commit("--all").returncode == 0


def test_the_first_commit_is_checked_too(author):
    write_files(author.mod, DECLARES_FELT)
    author.install(CHECK, commit=False)
    write_files(author.mod, {FELT: png()})
    assert "[missing-file]" in author.commit().stdout


def test_a_warning_is_shown_and_stops_nothing_and_unstaged_faults_do_not_count(author):
    author.install(CHECK)
    write_files(author.mod, FIXABLE_WARNING | {"setup.json": "{"})
    git(author.mod, "add", MANIFEST)
    result = author.commit()
    assert result.returncode == 0
    assert "[engine-unchecked]" in result.stdout


def test_args_are_those_of_check(author):
    author.install(CHECK, "--strict", "game")
    write_files(author.mod, FIXABLE_WARNING)
    result = author.commit("--all")
    assert result.returncode == 1
    assert result.stdout.count("[engine-unchecked]") == 1


@pytest.mark.parametrize("hook", [[FIX], [CHECK, "--fix"]], ids=str)
def test_a_fix_stops_the_commit_once(author, hook):
    author.install(*hook)
    write_files(author.mod, USES_FELT)
    git(author.mod, "add", "--all")
    stopped = author.commit()
    assert stopped.returncode == 1
    assert "mended 1 finding" in stopped.stdout
    assert "[undeclared-asset]" not in stopped.stdout
    assert author.commit("--all").returncode == 0


def test_a_run_by_hand_reports_on_the_files_that_the_author_sees(author):
    author.install(CHECK)
    write_files(author.mod, {"setup.json": "{"})
    assert "[syntax]" in author.pre_commit("run", "--all-files").stdout


@pytest.mark.parametrize("hook", [CHECK, FIX])
def test_a_checkout_runs_no_hook(author, hook):
    write_files(author.mod, FIXABLE_WARNING)
    author.install(hook, stage="post-checkout")
    before = snapshot(author.mod)
    result = author.run("git", "checkout", "--quiet", "-b", "other")
    assert result.returncode == 0
    assert "DiceyTable" not in result.stdout
    assert snapshot(author.mod) == before
