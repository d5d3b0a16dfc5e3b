"""Which git is run on a Mac and on Windows. The disk and the processes are stand-ins."""

import pytest

from diceytable_ls.files.system import GitResult
from diceytable_ls.git.installed import InstalledGit
from tests.support.memory import Memory

XCODE_SELECT = "/usr/bin/xcode-select"
DESKTOP = "C:/Users/ann/AppData/Local/GitHubDesktop/app-3.5.2/resources/app/git/cmd/git.exe"
WINDOWS = {
    "Path": r'C:\Windows;.;bin;"D:\My tools\"',
    "ProgramFiles": r"C:\Program Files",
    "LOCALAPPDATA": r"C:\Users\ann\AppData\Local",
}


def programs_started(installed, environment, *, system, has_developer_tools=True):
    """What two questions to git start, on a computer that has these programs."""
    files, started = Memory(dict.fromkeys(installed, b"")), []
    files.is_windows = system == "windows"

    def run(command, *_):
        started.append(command[0])
        return GitResult(2 if command[0] == XCODE_SELECT and not has_developer_tools else 0, b"", b"")

    git = InstalledGit(files, run, environment, "/", is_mac=system == "mac")
    for _ in range(2):
        try:
            git(["-C", "/mod", "status"], b"")
        except FileNotFoundError as error:
            assert error.strerror == "git is not installed"
    return started


def test_apples_stub_is_never_run_without_the_developer_tools():
    started = programs_started(["/usr/bin/git"], {"PATH": "/usr/bin/"}, system="mac", has_developer_tools=False)
    assert set(started) == {XCODE_SELECT}


def test_with_the_developer_tools_apples_git_is_looked_into_once():
    started = programs_started(["/usr/bin/git"], {"PATH": "/usr/bin"}, system="mac")
    assert started == [XCODE_SELECT, "/usr/bin/git", "/usr/bin/git"]


@pytest.mark.parametrize(
    "other", ["/opt/homebrew/bin/git", "/Applications/GitHub Desktop.app/Contents/Resources/app/git/bin/git"]
)
def test_another_git_takes_the_place_of_the_stub(other):
    environment = {"PATH": "/usr/bin:/opt/homebrew/bin"}
    started = programs_started(["/usr/bin/git", other], environment, system="mac", has_developer_tools=False)
    assert started == [XCODE_SELECT, other, other]


def test_linux_has_no_stub_and_takes_no_git_from_the_working_folder():
    started = programs_started(["./git", "/usr/bin/git"], {"PATH": ".::/usr/bin"}, system="linux")
    assert started == ["/usr/bin/git"] * 2


def test_windows_looks_on_the_path_then_where_the_installers_put_it():
    in_order = [
        "D:/My tools/git.exe",
        "C:/Program Files/Git/cmd/git.exe",
        "C:/Users/ann/AppData/Local/Programs/Git/cmd/git.exe",
        DESKTOP,
    ]
    for number, expected in enumerate(in_order):
        installed = ["./git.exe", "bin/git.exe", *in_order[number:]]
        assert programs_started(installed, WINDOWS, system="windows") == [expected] * 2
    assert programs_started(["./git.exe"], WINDOWS, system="windows") == []
