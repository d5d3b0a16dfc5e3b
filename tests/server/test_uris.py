"""URIs and paths as pure functions, so that Windows is tested on any system."""

import pytest

from diceytable_ls.server.uris import child_uri, parent_uri, path_of, relative


@pytest.mark.parametrize(
    ("uri", "on_windows", "elsewhere"),
    [
        ("file:///C:/My%20Mod/a.json", r"c:\My Mod\a.json", "/c:/My Mod/a.json"),
        ("file:///c%3A/My%20Mod/a.json", r"c:\My Mod\a.json", "/c:/My Mod/a.json"),
        ("file://C:/mod/a.json", r"c:\mod\a.json", "/c:/mod/a.json"),
        ("FILE:/C:/mod/", r"c:\mod", "/c:/mod"),
        ("file://Server/share/a.json", r"\\server\share\a.json", None),
        ("file://localhost/mod/caf%C3%A9.json", r"\mod\café.json", "/mod/café.json"),
        ("file:///mod/a%253Ab+c.png", r"\mod\a%3Ab+c.png", "/mod/a%3Ab+c.png"),
        ("file:///mod/art/../a.json", r"\mod\a.json", "/mod/a.json"),
        ("untitled:Untitled-1", None, None),
        ("git:/mod/a.json?ref=HEAD", None, None),
    ],
)
def test_path_of(uri, on_windows, elsewhere):
    assert (path_of(uri, windows=True), path_of(uri, windows=False)) == (on_windows, elsewhere)


@pytest.mark.parametrize(
    ("path", "folder", "windows", "expected"),
    [
        (r"c:\mod\assets\textures\Board.webp", r"c:\MOD", True, "assets/textures/Board.webp"),
        (r"c:\a.json", "c:\\", True, "a.json"),
        (r"c:\mod2\a.json", r"c:\mod", True, None),
        (r"d:\mod\a.json", r"c:\mod", True, None),
        ("/mod/a\\b.json", "/mod", False, "a\\b.json"),
        ("/MOD/a.json", "/mod", False, None),
        ("/a.json", "/", False, "a.json"),
        ("/mod", "/mod", False, None),
    ],
)
def test_relative(path, folder, windows, expected):
    assert relative(path, folder, windows=windows) == expected


def test_a_sibling_keeps_the_clients_spelling():
    root = parent_uri("file:///c%3A/My%20Mod/models/a.meta.json", 2)
    assert child_uri(root, "art/a #1.png") == "file:///c%3A/My%20Mod/art/a%20%231.png"
    assert child_uri(root, "../.diceytable-ls.toml") == "file:///c%3A/.diceytable-ls.toml"


@pytest.mark.parametrize("name", ["a%3Ab.png", "é 🎲?.png", "not-utf-8-\udcff.png"])
def test_any_name_survives_the_round_trip(name):
    assert path_of(child_uri("file:///mod", name), windows=False) == f"/mod/{name}"
