"""The three report formats, and that a mod's text stays text in each."""

import os
import re
import subprocess

import pytest

from tests.support.git import commit_all
from tests.support.mods import COMMAND, MANIFEST, check, manifest, minified, piece, png, pretty, run, setup, write_mod

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal or file name")
FELT = "textures/felt.png"
LURE = "a\x1b[2J\x9b\u202e\r\n::error::%0A##[error].png"


@pytest.fixture
def long_line(tmp_path):
    """A mod with one finding in the middle of a long line, and that finding's column."""
    others = [piece(f"p{index}") for index in range(200)]
    scene = setup(name="🎲", objects=[*others[:100], piece(boardImageUrl=FELT), *others[100:]])
    write_mod(tmp_path, {"setup.json": minified(scene), FELT: png()})
    return minified(scene).index(FELT)


def test_json(tmp_path, long_line):
    (finding,) = check(tmp_path / "textures")
    assert FELT in finding.pop("message")
    assert finding == {
        "path": "../setup.json",
        "line": 1,
        "column": long_line,
        "endLine": 1,
        "endColumn": long_line + len(FELT) + 2,
        "severity": "error",
        "code": "undeclared-asset",
        "subject": "Piece 'Pawn'",
        "fixable": True,
    }


def test_a_clean_mod_in_each_format(tmp_path):
    write_mod(tmp_path)
    outputs = [run(tmp_path, "check", "--format", name).stdout for name in ("text", "json", "github")]
    total = "Checked 1 mod: no problems.\n"
    assert outputs == [total, '{"version": 1, "findings": []}\n', total]


def test_text_clips_a_long_line_and_underlines_the_token(tmp_path, long_line):
    heading, excerpt, marks, _, summary = run(tmp_path, "check").stdout.splitlines()
    assert heading.startswith(f"setup.json:1:{long_line}: error [undeclared-asset] ")
    assert len(excerpt) < 100
    assert excerpt[marks.index("^") : len(marks)] == f'"{FELT}"'
    assert summary == "Checked 1 mod: 1 error. --fix mends 1."


def test_text_names_the_other_places_of_a_finding(tmp_path):
    write_mod(tmp_path, {"setup.json": '{"name": "A",\n "name": "B"}'})
    assert "    = setup.json:1:2: The earlier one" in run(tmp_path, "check").stdout.splitlines()


def test_github(tmp_path, long_line):
    place = f"file=setup.json,line=1,endLine=1,col={long_line},endColumn={long_line + len(FELT) + 2}"
    message = f"setup.json:1:{long_line}: [undeclared-asset] {check(tmp_path)[0]['message']}"
    assert run(tmp_path, "check", "--format=github").stdout.splitlines() == [
        f"::error {place},title=undeclared-asset::{message}",
        "Checked 1 mod: 1 error. --fix mends 1.",
    ]


def annotated_files(folder, *arguments):
    """For each annotation, the file that its properties name and the one that its message names."""
    return re.findall(r"file=([^,]+),.*?::([^:]+):", run(folder, "check", "--format=github", *arguments).stdout)


@pytest.mark.parametrize(
    ("working_folder", "arguments"),
    [
        ("repository", []),
        ("repository/games/chess", []),
        ("repository/games", ["--staged"]),
        ("repository/games/chess", ["--rev=HEAD"]),
        (".", ["repository/games"]),
    ],
)
def test_github_paths_start_at_the_top_of_the_repository(tmp_path, working_folder, arguments):
    write_mod(tmp_path / "repository/games/chess", {"setup.json": "{"})
    commit_all(tmp_path / "repository")
    assert annotated_files(tmp_path / working_folder, *arguments) == [("games/chess/setup.json",) * 2]


@posix_only
def test_github_paths_do_not_go_through_a_link_and_need_no_git(tmp_path, monkeypatch):
    write_mod(tmp_path / "games/chess", {"setup.json": "{"})
    commit_all(tmp_path)
    (tmp_path / "shortcut").symlink_to("games/chess")
    monkeypatch.setenv("PATH", "")
    assert annotated_files(tmp_path, "shortcut") == [("games/chess/setup.json",) * 2]


def test_github_paths_outside_a_repository_start_at_the_working_folder(tmp_path):
    write_mod(tmp_path / "100%, chess", {"setup.json": "{"})
    assert annotated_files(tmp_path) == [("100%25%2C chess/setup.json", "100%25, chess/setup.json")]


def test_output_is_utf8_whatever_the_code_page(tmp_path):
    write_mod(tmp_path, {MANIFEST: manifest(assets=["🎲.png"])})
    assert "🎲.png" in run(tmp_path, "check", env={"PYTHONIOENCODING": "cp1252"}, prelude="").stdout


@posix_only
@pytest.mark.parametrize(("variables", "has_colour"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(tmp_path, long_line, variables, has_colour):
    screen, terminal = os.openpty()
    subprocess.run(
        [*COMMAND, "check"],
        cwd=tmp_path,
        stdout=terminal,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables,
    )
    shown = os.read(screen, 4096)
    os.close(screen), os.close(terminal)
    assert b"undeclared-asset" in shown
    assert (b"\x1b[" in shown) == has_colour


@posix_only
@pytest.mark.parametrize("flags", [[], ["--format=github"], ["--format=json"], ["--diff"], ["--fix"]], ids=str)
def test_a_mods_text_is_no_escape_sequence_and_no_command(tmp_path, flags):
    text = pretty(manifest(assets=[LURE, LURE], **{LURE: 1})).replace("\\u001b", "\x1b", 1)
    write_mod(tmp_path / f"::{LURE}", {MANIFEST: text, f"assets/{LURE}": png()})
    result = run(tmp_path, "check", *flags)
    output = result.stdout + result.stderr
    assert result.returncode == 1
    assert "syntax" in output
    assert not re.search(r"[\x1b\x9b\u202e\r]|##\[", output)
    commands = [line for line in output.split("\n") if line.lstrip().startswith("::")]
    assert len(commands) == (len(check(tmp_path)) if "--format=github" in flags else 0)
    assert all(re.match(r"::\w+ file=[^:,]+(,\w+=[\w-]+)+::", line) and "::%0A" not in line for line in commands)
