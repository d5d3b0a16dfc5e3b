import json
import os
import shlex
import subprocess

import pytest

from tests.support.mods import COMMAND, run, snapshot, write_files, write_mod

ONE_LINE = '{"name":"🎲 \\u00e9, {a: b}","scale":[1.0,1e-7,-0,12345678901234567890],"a":{},"a":[]}'


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_expand_and_compact_give_back_the_same_bytes(tmp_path, codec, ending):
    file, data = tmp_path / "setup.json", (ONE_LINE + ending).encode(codec)
    file.write_bytes(data)
    assert run(tmp_path, "format", "--expand", file.name).returncode == 0
    assert file.read_text(codec).splitlines()[2:4] == ['  "scale": [', "    1.0,"]
    assert run(tmp_path, "format", "--compact", file.name).returncode == 0
    assert file.read_bytes() == data


def test_stdout_and_standard_input_leave_files_alone(tmp_path):
    write_files(tmp_path, {"setup.json": ONE_LINE})
    expanded = run(tmp_path, "format", "--expand", "--stdout", "setup.json").stdout
    assert expanded != ONE_LINE and json.loads(expanded) == json.loads(ONE_LINE)
    assert run(tmp_path, "format", "--compact", "-", stdin=expanded.encode()).stdout == ONE_LINE
    assert (tmp_path / "setup.json").read_text("utf-8") == ONE_LINE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n  "a": 1,\n}', "Line 2, column 9: JSON allows no trailing comma"),
        ('{\n<<<<<<< ours\n"a": 1\n=======\n"a": 2\n>>>>>>> theirs\n}', "merge"),
        ("", "empty"),
        ("[" * 2000 + "]" * 2000, "256 levels"),
        (None, "does not exist"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_not_json_is_left_alone(tmp_path, text, cause):
    write_files(tmp_path, {"a.json": text})
    result = run(tmp_path, "format", "--expand", "a.json")
    assert result.returncode == 2
    assert cause in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ([] if text is None else [text])


def test_the_textconv_recipe_shows_one_changed_line(tmp_path):
    def git(*arguments):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        return subprocess.check_output(["git", *arguments], cwd=tmp_path, env=environment, encoding="utf-8")

    write_files(tmp_path, {"setup.json": ONE_LINE, ".gitattributes": "setup.json diff=diceytable\n"})
    git("init")
    git("config", "diff.diceytable.textconv", f"{shlex.join(COMMAND)} format --expand --stdout")
    git("add", ".")
    write_files(tmp_path, {"setup.json": ONE_LINE.replace("1.0", "2.25")})
    assert git("diff", "--no-color", "-U0").splitlines()[-2:] == ["-    1.0,", "+    2.25,"]


def test_a_file_under_ignore_is_shown_and_not_rewritten(tmp_path):
    before = snapshot(write_mod(tmp_path, {"drafts/a.json": ONE_LINE, ".diceytable-ls.toml": 'ignore = ["drafts/"]'}))
    result = run(tmp_path, "format", "--expand", "drafts/a.json")
    assert (result.returncode, snapshot(tmp_path)) == (0, before)
    assert "under ignore" in result.stderr
    assert run(tmp_path, "format", "--expand", "--stdout", "drafts/a.json").stdout.startswith("{\n")


def test_a_stray_byte_is_refused(tmp_path):
    data = '["🎲 é'.encode() + b'\xa9"]'
    write_files(tmp_path, {"a.json": data})
    result = run(tmp_path, "format", "--expand", "a.json")
    assert (result.returncode, snapshot(tmp_path)) == (2, {"a.json": data})
    assert "stray byte (0xA9)" in result.stderr
    result = run(tmp_path, "format", "--expand", "--stdout", "a.json")
    assert (result.returncode, result.stdout) == (2, "") and "stray byte" in result.stderr


@pytest.mark.parametrize(("items", "codec"), [(1_000_000, "utf-8"), (40_000, "utf-32")])
def test_expand_writes_nothing_that_compact_would_refuse(tmp_path, items, codec):
    data = ("[" * 250 + "0," * items + "0" + "]" * 250).encode(codec)
    write_files(tmp_path, {"a.json": data})
    result = run(tmp_path, "format", "--expand", "a.json")
    assert (result.returncode, snapshot(tmp_path)) == (2, {"a.json": data})
    assert "64 MiB" in result.stderr


@pytest.mark.parametrize("prelude", ["sys.stdin = None", "os.close(0)"])
def test_a_closed_standard_input_is_named(tmp_path, prelude):
    result = run(tmp_path, "format", "--expand", "-", prelude=prelude)
    assert result.returncode == 2 and result.stderr.startswith("diceytable-ls: standard input")
