import re

import pytest

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.shared.examples import files_of
from diceytable_ls.mod.mod import Mod
from tests.support.examples import write_example
from tests.support.findings import Report, examine, in_memory
from tests.support.mods import MANIFEST, check, run
from tests.support.programs import REPOSITORY

# Users script against these, so a code or a level never changes.
PUBLISHED = {
    "error": "syntax unreadable-file wrong-type missing-key invalid-value engine-incompatible undeclared-asset"
    " missing-file path-case invalid-path unsupported-script-type media-format dynamic-plugin-call invalid-settings",
    "warning": "encoding duplicate-key unknown-mod-type misspelled-key misspelled-value version-not-semver"
    " engine-missing engine-unchecked engine-ignored-text engine-open-range undeclared-file duplicate-asset"
    " undeclarable-asset asset-extension legacy-manifest-differs legacy-manifest-only unpublishable-file"
    " unknown-reference duplicate-id asset-checksum missing-capability undeclared-plugin-call"
    " unportable-path invalid-color script-syntax file-content wrong-file-kind model-needs-file publish-conflict"
    " nested-mod",
    "info": "media-size inert-mod older-setup untracked-file stack-count deck-copy-differs stack-differs sheet-shape"
    " incomplete-value large-picture"
    " misspelled-event missing-await",
    "hint": "unknown-api-method unknown-key unknown-value unused-asset orphan-sidecar",
}
LEVELS = {code: level for level, codes in PUBLISHED.items() for code in codes.split()}


def examine_example(folder, example):
    """In memory, unless it needs a real repository."""
    if example.in_git:
        return examine(next(write_example(folder, example).rglob(MANIFEST)).parent)
    return Report(Mod.load(in_memory(files_of(example)), "/mod", RULES))


def test_codes_and_levels():
    assert {code: rule.severity for code, rule in RULES.items()} == LEVELS


@pytest.mark.parametrize("code", RULES)
def test_bad_example_gives_its_finding_alone(tmp_path, code):
    report = examine_example(tmp_path, RULES[code].bad)
    assert [(seen.code, seen.severity) for seen in report] == [(code, RULES[code].severity)]
    assert bool(report.fixes[0]) <= any(paragraph.startswith("Fix:") for paragraph in RULES[code].paragraphs)


@pytest.mark.parametrize("code", [code for code in RULES if LEVELS[code] in ("error", "warning")])
def test_a_message_opens_briefly_and_with_no_field_name(tmp_path, code):
    """An editor's list of problems shows about 70 characters, and authors have never seen a name like texturePath."""
    (message,) = examine_example(tmp_path, RULES[code].bad).messages
    opening = re.split(r"[.:,] ", message)[0]
    assert len(opening) <= 80
    assert not re.search(r"(?<![.\w])[a-z]+[A-Z]", opening)


@pytest.mark.parametrize("code", RULES)
def test_good_example_is_clean(tmp_path, code):
    assert examine_example(tmp_path, RULES[code].good) == []


def test_every_example_through_the_command_line(tmp_path):
    codes = sorted(RULES.keys() - {"invalid-settings"})  # That one stops the command.
    for code in codes:
        write_example(tmp_path / code / "bad", RULES[code].bad)
        write_example(tmp_path / code / "good", RULES[code].good)
    found = [(*finding["path"].split("/")[:2], finding["code"], finding["severity"]) for finding in check(tmp_path)]
    assert found == [(code, "bad", code, RULES[code].severity) for code in codes]


def test_the_reference_is_not_stale():
    page = (REPOSITORY / "docs/rules.md").read_text("utf-8")
    assert page == run(REPOSITORY, "explain", "--markdown").stdout, "diceytable-ls explain --markdown > docs/rules.md"
