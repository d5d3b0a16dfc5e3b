"""Links, ZIPs, folders and the example, and the files that come back."""

from unicodedata import normalize

import pytest

from tests.support.card_game import BACK, card_game
from tests.support.git import commit_all
from tests.support.mods import MANIFEST, check, manifest, minified, png, pretty, setup, write_files, write_mod
from tests.support.page_session import NAME, on_main, zip_from_github, zipped
from tests.support.programs import REPOSITORY
from tests.support.rule_examples import found_by_command, repository_of_examples

pytestmark = pytest.mark.bundle
# A finding that repeats the one before it has no message of its own.
SHOWN_FINDINGS = """all => {
    let message;
    return all.map(one => {
        const text = part => one.querySelector(part)?.textContent;
        message = text(".message") ?? message;
        return [one.dataset.code, text(".severity"), text(".place"), message];
    });
}"""


def test_it_agrees_with_the_command_on_the_rules_examples(tab, github, tmp_path):
    github.repositories[NAME] = repository_of_examples(tmp_path / "examples")
    tab.open(f"?repo={NAME}")
    shown = tab.page.eval_on_selector_all("[data-code]", SHOWN_FINDINGS)
    assert sorted(map(tuple, shown)) == found_by_command(tmp_path / "examples")


def test_an_address_with_a_branch_where_ranges_are_ignored(tab, github, platform):
    platform.save(card_game(BACK) | {BACK: card_game()[BACK] + bytes(300_000)})
    github.ignores_ranges = True
    tab.open(f"?repo={NAME}&ref=wip")
    assert tab.codes() == ["unused-asset"]
    assert tab.page.locator(".not-checked").count() == 0


def test_files_that_are_picked_or_dropped_stay_in_the_browser(tab, github, platform, tmp_path):
    page = tab.page
    (archive := tmp_path / "lanterns.zip").write_bytes(zip_from_github(platform.root))
    folder = write_files(tmp_path / "my möd", card_game())

    def pick(label, path):
        with page.expect_file_chooser() as chooser:
            tab.button(label).click()
        return tab.after(lambda: chooser.value.set_files(path))

    # With a listener from the start, no chooser can open before Playwright is ready to catch it.
    page.on("filechooser", lambda _: None)
    tab.open()
    tab.press("Try the example")
    assert sorted(tab.codes()) == sorted(one["code"] for one in check(REPOSITORY / "examples/lantern-race"))
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for name, action in [
        (archive.name, lambda: pick("Choose a ZIP", archive)),
        (folder.name, lambda: pick("Choose a folder", folder)),
        (archive.name, lambda: tab.drop(archive)),
        (folder.name, lambda: tab.drop(folder)),
    ]:
        assert action().startswith(name)
        assert tab.picture_in(".fix") == (BACK, 50, 70)
    write_files(folder, card_game(BACK))
    tab.press("Check again")
    assert tab.verdict() == "clean"
    assert ([url for url in requests if not url.startswith("blob:")], github.log) == ([], [])

    pick("Choose a ZIP", folder / MANIFEST)
    assert "is not a ZIP" in tab.alert()
    assert pick("Try again", archive).startswith(archive.name)


def test_accents_and_lfs_in_a_zip_or_a_folder(tab, tmp_path):
    picture, on_a_mac = "peão.png", normalize("NFD", "peão.png")
    texts = {MANIFEST: pretty(manifest(assets=[picture])), "setup.json": minified(setup())}

    def zip_with_name(name):
        """The name is written in these very bytes, and nothing says what encoding they are in."""
        stand_in = "@" * len(name)
        (tmp_path / "mod.zip").write_bytes(zipped(texts | {stand_in: png()}).replace(stand_in.encode(), name))
        return tmp_path / "mod.zip"

    tab.open()
    tab.drop(zip_with_name(picture.encode("cp850")))
    assert ("is not UTF-8" in tab.alert(), "Choose the mod’s folder" in tab.alert(), tab.codes()) == (True, True, [])
    folder = write_files(tmp_path / "mod", texts | {on_a_mac: png()})
    for path in (zip_with_name(on_a_mac.encode()), folder):
        tab.drop(path)
        assert (tab.verdict(), tab.codes()) == ("clean", ["unused-asset"])

    write_files(folder, {".gitattributes": "*.png filter=lfs diff=lfs merge=lfs -text\n"})
    assert "Git LFS" in tab.press("Check again")
    assert (tab.verdict(), tab.codes()[0]) == ("warning", "unpublishable-file")
    write_files(folder, {".gitattributes": "", ".gitignore": "*.png\n"})
    assert "Git LFS" not in tab.press("Check again")
    assert (tab.verdict(), tab.codes()[0]) == ("warning", "unpublishable-file")


def test_a_mod_that_the_platform_would_not_find(tab, github, tmp_path):
    repository = github.repositories[NAME] = on_main(write_mod(tmp_path / "repository/tiles-main").parent)
    tab.open(f"?repo={NAME}")
    assert (tab.verdict(), tab.codes()) == ("warning", ["nested-mod"])
    (tmp_path / "nested.zip").write_bytes(zip_from_github(repository))
    tab.drop(tmp_path / "nested.zip")
    assert tab.codes() == ["nested-mod"]

    (repository / "tiles-main" / MANIFEST).rename(repository / f"{MANIFEST}.txt")
    commit_all(repository)
    tab.paste(NAME)
    assert ("No mod found" in tab.alert(), f'"{MANIFEST}.txt"' in tab.alert()) == (True, True)
