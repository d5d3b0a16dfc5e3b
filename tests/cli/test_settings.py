from pathlib import Path

import pytest

from tests.support.mods import MANIFEST, check, codes, manifest, png, run, setup, write_files, write_mod

SETTINGS = ".diceytable-ls.toml"
STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_from_the_first_release_still_hold(tmp_path, codec):
    assets = ["a.blend", "a.png", "a.png", "a.webp", "drafts/gone.png", "gone.png"]
    files = {
        SETTINGS: (STORED / "settings-1" / SETTINGS).read_text().replace("\n", "\r\n").encode(codec),
        MANIFEST: manifest(version="one", type="toy", assets=assets),
    }
    write_mod(tmp_path, files | dict.fromkeys(assets[:4], png()))
    assert {finding["code"]: finding["severity"] for finding in check(tmp_path)} == {
        "version-not-semver": "hint",
        "unknown-mod-type": "error",
        "duplicate-asset": "info",
        "asset-extension": "warning",
        "missing-file": "warning",
        "engine-incompatible": "error",
    }
    assert len(check(tmp_path)) == 6


def test_the_nearest_file_counts_and_a_flag_beats_it(tmp_path):
    write_files(tmp_path, {SETTINGS: 'engine-version = "2.0.0"', f"near/{SETTINGS}": ""})
    write_mod(tmp_path / "far/mod"), write_mod(tmp_path / "near")
    assert codes(check(tmp_path)) == [(f"far/mod/{MANIFEST}", "engine-incompatible")]
    assert check(tmp_path, "--engine-version", "0.2.0") == []


@pytest.mark.parametrize("pattern", ["assets/drafts", "*.png", "mod/assets/**", "./assets/drafts/a.png"])
def test_ignore_hides_findings_about_a_file(tmp_path, pattern):
    write_mod(tmp_path / "mod", {"assets/drafts/a.png": png()})
    assert len(check(tmp_path)) == 1
    write_files(tmp_path, {SETTINGS: f'ignore = ["{pattern}"]'})
    assert check(tmp_path) == []


def test_a_rule_that_is_off_is_not_fixed(tmp_path):
    write_mod(
        tmp_path, {MANIFEST: manifest(compatibility={"engine": "^0.1"}), SETTINGS: 'rules.engine-unchecked = "off"'}
    )
    assert check(tmp_path, "--fix") == []
    assert "^0.1" in (tmp_path / MANIFEST).read_text()


def test_a_guess_stays_a_hint(tmp_path):
    files = {"setup.json": setup(newMap="a.png"), "a.png": png()}
    write_mod(tmp_path, files | {SETTINGS: '[rules]\nundeclared-asset = "warning"\nunknown-key = "off"'})
    assert [(finding["code"], finding["severity"]) for finding in check(tmp_path)] == [("undeclared-asset", "hint")]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("# mine\nignore = [", 2, "not valid TOML"),
        ('\n\nignore = ["a\\d"]\n', 3, "not valid TOML"),
        ('# engine_version = 1\nengine_version = "0.1.0"', 2, 'Did you mean "engine-version"?'),
        ("\nengine-version = 0.1", 2, "three numbers in quotes"),
        ('\nignore = "drafts"', 2, "list of strings"),
        ('unused-asset = "off"', 1, "under a [rules] line"),
        ('[rules]\nignore = ["a"]', 2, "above the [rules] line"),
        ('[rules]\nsyntax = "off"\nunused-assets = "off"', 3, 'Did you mean "unused-asset"?'),
        ("[rules]\r\nunused-asset = false", 2, '"off", "hint"'),
    ],
)
def test_a_mistake_names_its_line(tmp_path, text, line, cause):
    write_mod(tmp_path, {SETTINGS: text})
    result = run(tmp_path, "check")
    assert (result.returncode, result.stdout) == (2, "")
    assert f"{SETTINGS}, line {line}: " in result.stderr
    assert cause in result.stderr


def test_a_pattern_with_too_many_wildcards_is_named_and_the_other_settings_hold(tmp_path):
    settings = 'ignore = ["**/a*/**/*-*.png", "assets/old"]\n[rules]\nunknown-mod-type = "off"'
    write_mod(tmp_path, {SETTINGS: settings, MANIFEST: manifest(type="toy"), "assets/old/a.png": png()})
    (finding,) = check(tmp_path)
    assert (finding["code"], finding["severity"]) == ("invalid-settings", "warning")
    assert '"**/a*/**/*-*.png" has more than 4 wildcards' in finding["message"]
    assert run(tmp_path, "check").returncode == 0
