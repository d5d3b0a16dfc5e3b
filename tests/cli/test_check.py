"""What `check` covers, and its exit code."""

import pytest

from diceytable_ls import __version__
from tests.support.mods import MANIFEST, check, codes, manifest, run, setup, write_files, write_mod

WARNED = {MANIFEST: manifest(compatibility={"engine": "^0.1"})}
BROKEN = {MANIFEST: manifest(assets=["gone.png"])}
HINTED = {"setup.json": setup(weather="rain")}


@pytest.mark.parametrize(("files", "plain", "strict"), [({}, 0, 0), (HINTED, 0, 0), (WARNED, 0, 1), (BROKEN, 1, 1)])
def test_exit_code(tmp_path, files, plain, strict):
    write_mod(tmp_path, files)
    assert len(check(tmp_path)) == len(files)
    assert (run(tmp_path, "check").returncode, run(tmp_path, "check", "--strict").returncode) == (plain, strict)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], '"nowhere" does not exist'),
        (["empty"], "no mod found"),
        (["empty/setup.json"], "no mod found"),
        (["--engine-version", "1"], "three numbers"),
        (["--format", "xml"], "invalid choice"),
        (["--stric"], "unrecognized"),
    ],
)
def test_what_it_cannot_check_is_exit_code_2(tmp_path, arguments, cause):
    write_mod(tmp_path / "mod")
    write_files(tmp_path, {"empty/setup.json": setup()})
    result = run(tmp_path, "check", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("arguments", "mods"),
    [
        ([], ["a", "a/inner", "deep/b"]),
        (["deep"], ["deep/b"]),
        (["a/setup.json"], ["a"]),
        (["a/textures"], ["a"]),
        (["deep/b", "deep", "deep/b/setup.json"], ["deep/b"]),
    ],
)
def test_which_mods_a_path_means(tmp_path, arguments, mods):
    for folder in ("a", "a/inner", "deep/b", "node_modules/c", ".git/d"):
        write_mod(tmp_path / folder, BROKEN)
    (tmp_path / "a/textures").mkdir()
    assert codes(check(tmp_path, *arguments)) == [(f"{mod}/{MANIFEST}", "missing-file") for mod in mods]


def test_the_engine_version_flag(tmp_path):
    write_mod(tmp_path)
    assert check(tmp_path, "--engine-version", "0.9.9") == []
    assert codes(check(tmp_path, "--engine-version", "1.0.0")) == [(MANIFEST, "engine-incompatible")]


def test_a_rule_that_fails_is_exit_code_2_and_the_others_still_run(tmp_path):
    write_mod(tmp_path, BROKEN)
    prelude = "from diceytable_ls.lint.catalog import RULES\nvars(RULES['path-case'])['check'] = lambda _: 1 / 0"
    result = run(tmp_path, "check", prelude=prelude)
    assert result.returncode == 2
    assert "the rule path-case failed" in result.stderr
    assert "[missing-file]" in result.stdout


def test_check_imports_nothing_of_the_server(tmp_path):
    write_mod(tmp_path, WARNED)
    result = run(tmp_path, "check", "--fix", prelude="import atexit\natexit.register(lambda: print(*sys.modules))")
    modules = set(result.stdout.splitlines()[-1].split())
    assert "diceytable_ls.lint.checker" in modules
    assert not modules & {"pygls", "lsprotocol"}


def test_version_and_help(tmp_path):
    assert run(tmp_path, "--version").stdout == f"diceytable-ls {__version__}\n"
    assert {"check", "format", "explain", "schema", "init"} <= set(run(tmp_path, "--help").stdout.split())


def test_a_manifest_whose_name_only_windows_finds(tmp_path):
    write_mod(tmp_path, {MANIFEST: None, "DiceyTable.mod.json": manifest()})
    case_blind = "os.lstat = lambda path: os.stat(str(path).replace('diceytable.mod', 'DiceyTable.mod'))"
    (finding,) = check(tmp_path, prelude=case_blind)
    assert '"DiceyTable.mod.json", and letter case counts' in finding["message"]


def test_nothing_is_called_fixable_in_a_file_that_fix_would_leave_alone(tmp_path):
    write_mod(tmp_path, {"setup.json": '{"sceneId": "🎲 é'.encode() + b'\xa9",}'})
    assert [(one["code"], one["fixable"]) for one in check(tmp_path)] == [("encoding", False), ("syntax", False)]
