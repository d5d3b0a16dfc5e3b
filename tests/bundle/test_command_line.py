"""`node dist/diceytable-ls.js` does what the Python program does, on a real disk and with real git."""

import json
import shutil
import subprocess
import sys

import pytest

from diceytable_ls import __version__
from diceytable_ls.lint.catalog import RULES
from tests.support.examples import write_example
from tests.support.git import commit_all, git
from tests.support.mods import (
    COMMAND,
    MANIFEST,
    manifest,
    minified,
    piece,
    png,
    setup,
    snapshot,
    write_files,
    write_mod,
)
from tests.support.programs import REPOSITORY, require_bundle

pytestmark = pytest.mark.bundle
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")
EXAMPLE = REPOSITORY / "examples/lantern-race"


def outcome(program, folder, *arguments, stdin=b""):
    done = subprocess.run([*program, *arguments], cwd=folder, input=stdin, capture_output=True, timeout=300)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def from_both(folder, *arguments, **options):
    """The exit status, output and error output, which must be the same for the two programs."""
    bundled = outcome(require_bundle(), folder, *arguments, **options)
    assert bundled == outcome(COMMAND, folder, *arguments, **options)
    return bundled


def codes_from_both(folder, *arguments):
    _, report, _ = from_both(folder, "check", "--format", "json", *arguments)
    return [finding["code"] for finding in json.loads(report)["findings"]]


def test_every_rules_examples_give_the_same_findings(tmp_path):
    codes = sorted(RULES.keys() - {"invalid-settings"})  # That one stops the command.
    for code in codes:
        write_example(tmp_path / code / "bad", RULES[code].bad)
        write_example(tmp_path / code / "good", RULES[code].good)
    assert codes_from_both(tmp_path) == codes


def test_invalid_settings_stop_both(tmp_path):
    status, _, complaint = from_both(write_example(tmp_path, RULES["invalid-settings"].bad), "check")
    assert (status, ".diceytable-ls.toml" in complaint) == (2, True)


def test_version_and_a_bad_flag(tmp_path):
    assert from_both(tmp_path, "--version") == (0, f"diceytable-ls {__version__}\n", "")
    status, _, complaint = outcome(require_bundle(), tmp_path, "check", "--no-such-flag")
    assert (status, "--no-such-flag" in complaint, len(complaint) < 1000) == (2, True, True)


def test_fixes_write_the_same_bytes_and_keep_the_mode(tmp_path):
    bundled, native = (shutil.copytree(EXAMPLE, tmp_path / name / "my möd") for name in "ab")
    (bundled / MANIFEST).chmod(0o640)
    mode = (bundled / MANIFEST).stat().st_mode
    assert outcome(require_bundle(), bundled, "check", "--fix") == outcome(COMMAND, native, "check", "--fix")
    assert snapshot(bundled) == snapshot(native) != snapshot(EXAMPLE)
    assert (bundled / MANIFEST).stat().st_mode == mode


def test_a_read_only_file_is_not_fixed(tmp_path):
    (write_mod(tmp_path, {MANIFEST: manifest(compatibility={"engine": "^0.1"})}) / MANIFEST).chmod(0o444)
    assert "read-only" in from_both(tmp_path, "check", "--fix")[2]


def test_git_is_asked_about_the_index(tmp_path):
    commit_all(write_mod(tmp_path))
    scene = setup(objects=[piece(boardImageUrl="café.png")])
    write_mod(tmp_path, {MANIFEST: manifest(assets=["café.png"]), "setup.json": scene, "café.png": png()})
    git(tmp_path, "add", "--update")
    assert codes_from_both(tmp_path, "--staged") == ["missing-file"]


def test_a_hooks_index_counts_only_for_its_own_repository(tmp_path, monkeypatch):
    commit_all(write_mod(tmp_path / "game"))
    commit_all(write_files(tmp_path, {"notes.txt": ""}))
    monkeypatch.setenv("GIT_INDEX_FILE", str(tmp_path / ".git/index"))
    assert codes_from_both(tmp_path, "--staged", "game") == []


def test_diff_and_mv_agree_and_move_the_index(tmp_path):
    bundled, native = (commit_all(shutil.copytree(EXAMPLE, tmp_path / name / "my möd")) for name in "ab")
    move = ("mv", "textures/river.png", "art/rivière.png")
    assert outcome(require_bundle(), bundled, *move) == outcome(COMMAND, native, *move)
    assert git(bundled, "status", "--short") == git(native, "status", "--short")
    assert '"art/rivière.png"' in (bundled / "setup.json").read_text(encoding="utf-8")
    status, changes, _ = from_both(bundled, "diff")
    assert (status, "art/rivière.png" in changes) == (1, True)


def test_git_merges_through_the_bundled_driver(tmp_path):
    def commit_labels(first, second):
        objects = [piece("a") | {"label": first}, piece("b") | {"label": second}]
        commit_all(write_mod(tmp_path, {"setup.json": setup(objects=objects)}, minified))

    commit_labels("A", "B")
    assert outcome(require_bundle(), tmp_path, "setup-git")[0] == 0
    git(tmp_path, "branch", "other")
    commit_labels("Ours", "B")
    git(tmp_path, "switch", "other")
    commit_labels("A", "Theirs")
    git(tmp_path, "merge", "--no-edit", "-")
    merged = json.loads((tmp_path / "setup.json").read_text())
    assert [one["label"] for one in merged["objects"]] == ["Ours", "Theirs"]


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_links_and_impossible_names(tmp_path):
    assets = ["out.png.meta.json", "loop.png", "nul\0.png", "half\ud83d.png", "setup.json/a.png", "x" * 300 + ".png"]
    mod = write_mod(tmp_path / "mod", {MANIFEST: json.dumps(manifest(assets=assets))})
    (mod / "out.png.meta.json").symlink_to(write_files(tmp_path, {"secret.json": "{secret"}) / "secret.json")
    (mod / "loop.png").symlink_to("loop.png")
    assert "syntax" not in codes_from_both(mod)


def test_deep_nesting_does_not_overflow_the_smaller_stack(tmp_path):
    def nested(levels):
        return '{"a":' * levels + "1" + "}" * levels

    write_mod(tmp_path / "lists", {"setup.json": '{"a":{"a":{"a":' + "[" * 100_000})
    write_mod(tmp_path / "objects", {"setup.json": nested(50_000)})
    write_mod(tmp_path / "within the limit", {"setup.json": json.dumps(setup())[:-1] + f',"deep":{nested(250)}}}'})
    script = {
        MANIFEST: manifest(entry={"setup": "setup.json", "script": "a.js"}),
        "a.js": "(" * 9000 + "1" + ")" * 9000,
    }
    write_mod(tmp_path / "script", script)
    assert codes_from_both(tmp_path)[:2] == ["unreadable-file", "unreadable-file"]
    assert from_both(tmp_path, "format", "--expand", "--stdout", "within the limit/setup.json")[0] == 0


def test_standard_input_and_a_long_output(tmp_path):
    long = json.dumps(setup(objects=[piece(f"🎲 {number}") for number in range(5000)])).encode()
    status, expanded, _ = from_both(tmp_path, "format", "--expand", "-", stdin=long)
    assert (status, json.loads(expanded)) == (0, json.loads(long))


def in_shell(folder, line):
    """`line` has "$@" in place of the bundled program."""
    return outcome(["sh", "-c", line, "sh", *require_bundle()], folder)


@needs_linux
@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("{} >/dev/full", "no space left on device"),
        ("ulimit -f 1; {} >copy.json", "file too large"),
        ("mkfifo pipe; head -c 1 pipe & {} >pipe", "broken pipe"),
    ],
)
def test_an_output_that_cannot_be_written_in_full_is_a_failure(tmp_path, line, reason):
    write_files(tmp_path, {"long.json": ["x" * 2**21]})
    status, _, complaint = in_shell(tmp_path, line.format('"$@" format --expand --stdout long.json'))
    assert (status, complaint) == (2, f"diceytable-ls: the output could not be written in full: {reason}.\n")


@needs_linux
def test_a_slow_reader_gets_all_of_the_output(tmp_path):
    write_files(tmp_path, {"long.json": ["x" * 2**21]})
    _, copy, _ = in_shell(tmp_path, '"$@" format --expand --stdout long.json 2>&1 | dd bs=16 status=none')
    assert json.loads(copy) == ["x" * 2**21]


@needs_linux
def test_a_deleted_working_folder_is_named_as_the_cause(tmp_path):
    status, _, complaint = in_shell(tmp_path, 'mkdir gone; cd gone; rmdir ../gone; "$@" explain')
    assert (status, complaint) == (2, "diceytable-ls: the working folder no longer exists. Change to another one.\n")
