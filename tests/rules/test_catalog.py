import pytest

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.examples import files_of
from tests.support.findings import examine
from tests.support.mods import check, run, write_files
from tests.support.programs import REPOSITORY

# Users script against these, so a code or a level never changes.
PUBLISHED = {
    "error": "syntax unreadable-file wrong-type missing-key invalid-value engine-incompatible undeclared-asset"
    " missing-file path-case invalid-path unsupported-script-type media-format dynamic-plugin-call invalid-settings",
    "warning": "encoding duplicate-key unknown-mod-type misspelled-key misspelled-value version-not-semver"
    " engine-missing engine-unchecked engine-ignored-text engine-open-range undeclared-file duplicate-asset"
    " undeclarable-asset asset-extension legacy-manifest-differs legacy-manifest-only unpublishable-file"
    " unknown-reference duplicate-id asset-checksum missing-capability undeclared-plugin-call",
    "info": "media-size inert-mod older-setup",
    "hint": "unknown-key unknown-value unused-asset orphan-sidecar",
}
LEVELS = {code: level for level, codes in PUBLISHED.items() for code in codes.split()}


def test_codes_and_levels():
    assert {code: rule.severity for code, rule in RULES.items()} == LEVELS


@pytest.mark.parametrize("code", RULES)
def test_bad_example_gives_its_finding_alone(tmp_path, code):
    report = examine(write_files(tmp_path, files_of(RULES[code].bad)))
    assert [(seen.code, seen.severity) for seen in report] == [(code, LEVELS[code])]
    assert bool(report.fixes[0]) <= any(paragraph.startswith("Fix:") for paragraph in RULES[code].paragraphs)


@pytest.mark.parametrize("code", RULES)
def test_good_example_is_clean(tmp_path, code):
    assert examine(write_files(tmp_path, files_of(RULES[code].good))) == []


def test_every_example_through_the_command_line(tmp_path):
    codes = sorted(RULES.keys() - {"invalid-settings"})  # That one stops the command.
    for code in codes:
        write_files(tmp_path / code / "bad", files_of(RULES[code].bad))
        write_files(tmp_path / code / "good", files_of(RULES[code].good))
    found = [(*finding["path"].split("/")[:2], finding["code"], finding["severity"]) for finding in check(tmp_path)]
    assert found == [(code, "bad", code, LEVELS[code]) for code in codes]


def test_the_reference_is_not_stale():
    page = (REPOSITORY / "docs/rules.md").read_text("utf-8")
    assert page == run(REPOSITORY, "explain", "--markdown").stdout, "diceytable-ls explain --markdown > docs/rules.md"
