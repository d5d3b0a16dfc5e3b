"""A command whose output cannot be written in full ends with exit code 2 and says so."""

import os
import subprocess
import sys

import pytest

from tests.support.mods import COMMAND, MANIFEST, check, manifest, write_mod

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")
COMPLAINT = "diceytable-ls: the output could not be written in full: "
FIXABLE = {MANIFEST: manifest(compatibility={"engine": "^0.1"})}


def run_in_shell(folder, line, **options):
    """`line` has "$@" in place of the program."""
    command = ["sh", "-c", line, "sh", *COMMAND]
    return subprocess.run(command, cwd=folder, stderr=subprocess.PIPE, text=True, timeout=120, **options)


@pytest.mark.parametrize(
    "arguments",
    ["--help", "--version", "check --help", "check", "check --diff", "explain", "format --compact --stdout setup.json"],
)
@pytest.mark.parametrize(
    ("redirection", "reason"), [(">/dev/full", "no space left on device"), (">&-", "the stream is closed")]
)
def test_a_full_disk_and_a_closed_stream(tmp_path, arguments, redirection, reason):
    result = run_in_shell(write_mod(tmp_path, FIXABLE), f'"$@" {arguments} {redirection}')
    assert result.returncode == 2
    assert result.stderr.endswith(f"{COMPLAINT}{reason}.\n")
    assert "Traceback" not in result.stderr


def test_a_pipe_whose_reader_has_gone(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    result = run_in_shell(tmp_path, '"$@" schema setup', stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (2, f"{COMPLAINT}broken pipe.\n")


def test_a_full_pipe_that_is_set_not_to_wait(tmp_path):
    write_mod(tmp_path, {"long.json": ["x" * 2**21]})
    reader, writer = os.pipe2(os.O_NONBLOCK)
    result = run_in_shell(tmp_path, '"$@" format --expand --stdout long.json', stdout=writer)
    os.close(reader), os.close(writer)
    assert (result.returncode, result.stderr) == (2, f"{COMPLAINT}resource temporarily unavailable.\n")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_write_that_is_cut_short(tmp_path, unbuffered):
    write_mod(tmp_path, {"long.json": ["x" * 5000]})
    line = f'ulimit -f 1; PYTHONUNBUFFERED={unbuffered} "$@" format --expand --stdout long.json >copy.json'
    # The limit would cut Python's bytecode files short too.
    result = run_in_shell(tmp_path, line, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"})
    assert (result.returncode, result.stderr) == (2, f"{COMPLAINT}file too large.\n")
    assert (tmp_path / "copy.json").stat().st_size > 0


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_a_lost_message_does_not_stop_the_work_or_go_into_the_report(tmp_path, redirection):
    for name in ("first", "second"):
        write_mod(tmp_path / name, FIXABLE)
    result = run_in_shell(tmp_path, f'"$@" check --fix {redirection}', stdout=subprocess.PIPE)
    assert (result.returncode, result.stdout) == (2, "Checked 2 mods: no problems.\n")
    assert check(tmp_path) == []


def test_a_command_that_prints_nothing_needs_no_stream(tmp_path):
    assert run_in_shell(write_mod(tmp_path), '"$@" format --compact setup.json >&- 2>&-').returncode == 0
    assert "\n " not in (tmp_path / "setup.json").read_text(encoding="utf-8")
