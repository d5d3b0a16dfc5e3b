"""The page finds what `check --rev` finds."""

import os
import sys

import pytest

from diceytable_ls.lint.catalog import RULES
from tests.support.examples import write_example
from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, manifest, png, run, write_mod
from tests.support.page_session import codes_in, listed, on_main, zip_from_github
from tests.support.rule_examples import APART, found_by_command, repository_of_examples

# Their bad examples are about a file that is not committed, so no commit shows the fault. docs/page.md lists them.
NOT_IN_A_COMMIT = {"untracked-file", "unpublishable-file"}


def found_by_page(report):
    findings = (finding for mod in report.versions[0].mods for finding in listed(mod.findings))
    return sorted((one.code, one.severity, one.place, one.message) for one in findings)


def test_on_the_rules_examples_by_link_and_as_a_zip(visit, tmp_path):
    expected = found_by_command(repository_of_examples(tmp_path))
    assert RULES.keys() - APART - NOT_IN_A_COMMIT <= {code for code, *_ in expected}
    report = visit.check(tmp_path)
    assert (found_by_page(report), report.versions[0].not_checked) == (expected, None)
    assert found_by_page(visit.check_files({"mod.zip": zip_from_github(tmp_path)})) == expected


@pytest.mark.parametrize("kind", ["bad", "good"])
@pytest.mark.parametrize("code", [code for code in APART if code != "invalid-settings"])
def test_on_the_examples_that_have_a_history(visit, tmp_path, code, kind):
    write_example(tmp_path, getattr(RULES[code], kind))
    if not (tmp_path / ".git").exists():
        on_main(tmp_path)
    report = visit.check(tmp_path)
    assert found_by_page(report) == found_by_command(tmp_path)
    assert (code in codes_in(report.versions[0])) == (kind == "bad" and code not in NOT_IN_A_COMMIT)


def test_bad_settings_are_a_finding_where_the_command_stops(visit, tmp_path):
    on_main(write_example(tmp_path, RULES["invalid-settings"].bad))
    assert run(tmp_path, "check", "--rev", "HEAD").returncode == 2
    assert codes_in(visit.check(tmp_path).versions[0]) == ["invalid-settings"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_on_links_submodules_lfs_and_odd_names(visit, tmp_path):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 12345\n"
    files = {"50% #1?.png": png(), "é ü.png": b"<html>", "big.glb": pointer, "ignored.png": png(), "empty.png": b""}
    write_mod(tmp_path, files | {MANIFEST: manifest(assets=[*files, "link.png", "kit/a.png"])})
    os.symlink("ignored.png", tmp_path / "link.png")
    on_main(tmp_path)
    (tmp_path / ".gitignore").write_text("ignored.png")
    commit_all(tmp_path)
    git(tmp_path, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},kit")
    git(tmp_path, "commit", "-q", "-m", "Add a submodule")
    report = visit.check(tmp_path)
    assert found_by_page(report) == found_by_command(tmp_path)
    assert codes_in(report.versions[0]).count("unpublishable-file") == 3
