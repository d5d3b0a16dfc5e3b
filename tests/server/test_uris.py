"""URIs and locations as pure functions, so that Windows is tested on any system."""

import pytest

from diceytable_ls.files.locations import absolute, below, folders_upward, way_to
from diceytable_ls.server.uris import child_uri, location_of, parent_uri


@pytest.mark.parametrize(
    ("uri", "on_windows", "elsewhere"),
    [
        ("file:///C:/My%20Mod/a.json", "c:/My Mod/a.json", "/c:/My Mod/a.json"),
        ("file:///c%3A/My%20Mod/a.json", "c:/My Mod/a.json", "/c:/My Mod/a.json"),
        ("file://C:/mod/a.json", "c:/mod/a.json", "/c:/mod/a.json"),
        ("FILE:/C:/mod/", "c:/mod", "/c:/mod"),
        ("file://Server/share/a.json", "//server/share/a.json", None),
        ("file:////Server/share/a.json", "//server/share/a.json", "/Server/share/a.json"),
        ("file://///Server/share/a.json", "//server/share/a.json", "/Server/share/a.json"),
        ("file://wsl%24/Debian/home/a.json", "//wsl$/Debian/home/a.json", None),
        ("file://localhost/C:/mod/a.json", "c:/mod/a.json", "/c:/mod/a.json"),
        ("file://localhost/mod/caf%C3%A9.json", "//localhost/mod/café.json", "/mod/café.json"),
        ("file:///mod/a%253Ab+c.png", "/mod/a%3Ab+c.png", "/mod/a%3Ab+c.png"),
        ("file:///mod/art/../a.json", "/mod/a.json", "/mod/a.json"),
        ("untitled:Untitled-1", None, None),
        ("git:/mod/a.json?ref=HEAD", None, None),
    ],
)
def test_location_of_a_file(uri, on_windows, elsewhere):
    assert location_of(uri, ["file"], windows=True) == on_windows
    assert location_of(uri, ["file"], windows=False) == elsewhere


@pytest.mark.parametrize(
    ("uri", "expected"),
    [
        ("mem:/mod/a%20b.json", "mem:///mod/a b.json"),
        ("vfs://github/me/mod/", "vfs://github/me/mod"),
        ("file:///a", None),
    ],
)
def test_location_under_another_scheme(uri, expected):
    assert location_of(uri, ["mem", "vfs"], windows=False) == expected


@pytest.mark.parametrize(
    ("location", "folder", "windows", "expected"),
    [
        ("c:/mod/assets/textures/Board.webp", "c:/MOD", True, "assets/textures/Board.webp"),
        ("c:/a.json", "c:/", True, "a.json"),
        ("c:/mod2/a.json", "c:/mod", True, None),
        ("d:/mod/a.json", "c:/mod", True, None),
        ("/mod/a\\b.json", "/mod", False, "a\\b.json"),
        ("/MOD/a.json", "/mod", False, None),
        ("/a.json", "/", False, "a.json"),
        ("/mod", "/mod", False, None),
    ],
)
def test_below(location, folder, windows, expected):
    assert below(location, folder, windows=windows) == expected


@pytest.mark.parametrize("root", ["/", "c:/", "//server/share/", "vfs://github/"])
def test_the_way_up_ends_at_the_root(root):
    assert list(folders_upward(f"{root}a/b")) == [f"{root}a/b", f"{root}a", root]
    assert way_to(f"{root}c", f"{root}a/b") == "../../c"
    assert (way_to(root, f"{root}a"), way_to(root, root)) == ("..", ".")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [(r"..\a", "C:/me/a"), (r"\a", "C:/a"), (r"D:\a\.", "D:/a"), (r"\\pc\share\a", "//pc/share/a"), (".", "C:/me/mod")],
)
def test_a_path_typed_on_windows(typed, expected):
    assert absolute(typed, "C:/me/mod", windows=True) == expected


def test_a_sibling_keeps_the_clients_spelling():
    root = parent_uri("file:///c%3A/My%20Mod/models/a.meta.json", 2)
    assert child_uri(root, "art/a #1.png") == "file:///c%3A/My%20Mod/art/a%20%231.png"
    assert child_uri(root, "../.diceytable-ls.toml") == "file:///c%3A/.diceytable-ls.toml"


@pytest.mark.parametrize("name", ["a%3Ab.png", "é 🎲?.png", "not-utf-8-\udcff.png"])
def test_any_name_survives_the_round_trip(name):
    assert location_of(child_uri("file:///mod", name), ["file"], windows=False) == f"/mod/{name}"
