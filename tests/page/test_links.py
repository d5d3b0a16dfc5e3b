"""A repository as people paste it, and each way in which GitHub can fail."""

import pytest

from tests.support.card_game import BACK, card_game
from tests.support.git import git
from tests.support.github import API, CUT, RAW, Answer, rate_limit
from tests.support.mods import MANIFEST, manifest, png, write_files, write_mod
from tests.support.page_session import NAME, codes_in, on_main, refusal
from tests.support.platform import Platform


@pytest.fixture(scope="module")
def mod(tmp_path_factory):
    platform = Platform(tmp_path_factory.mktemp("mod"), card_game(BACK))
    git(platform.root, "branch", "ideas/big")
    git(platform.root, "tag", "v1")
    return platform.root


@pytest.mark.parametrize(
    ("link", "shown", "ref"),
    [
        ("owner/lanterns", "Published", None),
        ("  https://github.com/owner/lanterns.git\n", "Published", None),
        ("www.github.com/owner/lanterns/", "Published", None),
        ("git@github.com:owner/lanterns.git", "Published", None),
        ("https://github.com/owner/lanterns?tab=readme-ov-file#top", "Published", None),
        ("https://github.com/owner/lanterns/issues/3", "Published", None),
        ("https://github.com/owner/lanterns/tree/wip", "Draft", "wip"),
        ("https://github.com/owner/lanterns/blob/wip/assets/a%20b.json#L3", "Draft", "wip"),
        ("https://github.com/owner/lanterns/tree/refs/heads/wip", "Draft", "wip"),
        ("https://github.com/owner/lanterns/raw/refs/heads/wip/setup.json", "Draft", "wip"),
        ("https://github.com/owner/lanterns/blob/main/setup.json", "Published", None),
        ("https://raw.githubusercontent.com/owner/lanterns/main/setup.json", "Published", None),
        ("https://raw.githubusercontent.com/owner/lanterns/refs/heads/wip/setup.json", "Draft", "wip"),
        ("https://github.dev/owner/lanterns", "Published", None),
        ("github.dev/owner/lanterns/blob/wip/setup.json", "Draft", "wip"),
        ("https://github.com/owner/lanterns/tree/ideas/big/assets", "ideas/big", "ideas/big"),
        ("https://github.com/owner/lanterns/tree/v1", "v1", "v1"),
        ("https://github.com/owner/lanterns/tree/refs/tags/v1", "v1", "v1"),
    ],
)
def test_a_pasted_link(visit, mod, link, shown, ref):
    report = visit.check(mod, link)
    assert (report.title, report.versions[report.opens_at].title) == (NAME, shown)
    assert report.versions[report.opens_at].query == f"?repo={NAME}" + (f"&ref={ref}" if ref else "")
    assert len(visit.github.requests_to(API)) <= 6


@pytest.mark.parametrize("text", ["", "lanterns", "https://github.com/owner", "gitlab.com/a/b", "a/..", "../a/b"])
def test_what_is_no_link_asks_nothing_of_github(visit, mod, text):
    assert "is not a link to a repository" in refusal(visit.check, mod, text)
    assert visit.github.log == []


def test_an_absent_or_private_repository(visit, mod):
    assert "players cannot load it either" in refusal(visit.check, mod, "owner/secret")


def test_an_absent_branch(visit, mod):
    assert 'has no branch "dev"' in refusal(visit.check, mod, NAME, "dev")


def test_the_draft_is_found_past_the_end_of_the_list_of_branches(visit, tmp_path):
    root = Platform(tmp_path, card_game()).root
    refs = root / ".git/refs/heads"
    write_files(refs, {f"old-{number}": (refs / "wip").read_text() for number in range(100)})
    assert [version.title for version in visit.check(root).versions] == ["Published", "Draft"]


def test_an_empty_repository_and_one_without_a_mod(visit, tmp_path):
    git(tmp_path, "init", "-q")
    assert "is empty" in refusal(visit.check, tmp_path)
    assert f"is no {MANIFEST}" in refusal(visit.check, on_main(write_files(tmp_path, {"README.md": "Hello"})))


@pytest.mark.parametrize("part", ["/branches", "/commits/", "/trees/", MANIFEST, "setup.json", ".deck."])
@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (Answer(429, headers={"retry-after": "90"}), "Try again in 2 minutes, after "),
        (Answer(429), "in a few minutes. A ZIP works now"),
        (Answer(503), "GitHub answered with error 503"),
        (CUT, "the connection failed"),
        (Answer(200, b"<html>Log in to the hotel's network"), "could not be downloaded"),
    ],
)
def test_a_failed_download_of_what_a_check_needs_ends_it(visit, mod, part, answer, words):
    visit.github.faults[part] = answer
    assert words in refusal(visit.check, mod)
    visit.github.faults.clear()
    assert visit.check(mod).versions[0].verdict.tone == "clean"


def test_the_rate_limit_says_when_it_ends(visit, mod):
    visit.github.faults[API] = rate_limit(minutes=23)
    assert "limit of 60 requests an hour. Try again in 23 minutes" in refusal(visit.check, mod)


def test_a_truncated_tree(visit, mod):
    visit.github.truncates_trees = True
    assert "more files than GitHub lists" in refusal(visit.check, mod)


@pytest.mark.parametrize("answer", [CUT, Answer(404), Answer(200, b"")])
def test_a_failed_download_of_a_picture_is_no_finding_and_no_clean_verdict(visit, mod, answer):
    visit.github.faults[BACK] = answer
    version = visit.check(mod).versions[0]
    assert (version.verdict.tone, version.mods[0].verdict.tone) == ("unsure", "unsure")
    assert (version.not_checked.items, version.not_checked.has_failed) == ([BACK], True)
    visit.github.faults.clear()
    again = visit.finish(visit.session.check_link(NAME, reads_all=True)).versions[0]
    assert (again.verdict.tone, again.not_checked, codes_in(again)) == ("clean", None, codes_in(version))


def test_only_the_start_of_a_picture_is_read_and_nothing_of_an_undeclared_one(visit, tmp_path):
    files = {"big.png": png() + bytes(3_000_000), "originals/big.png": png() + bytes(1000)}
    visit.check(on_main(write_mod(tmp_path, files | {MANIFEST: manifest(assets=["big.png"])})))
    assert visit.github.bytes_sent < 5000
    assert not any("originals" in url for url in visit.github.requests_to(RAW))


def test_what_is_too_much_to_read_is_listed_and_read_on_request(visit, tmp_path):
    models = [{"id": "bot", "path": "bot.onnx", "sha256": "0" * 64}]
    files = {"bot.onnx": bytes(3_000_000), MANIFEST: manifest(assets=["bot.onnx"], aiModels=models)}
    version = visit.check(on_main(write_mod(tmp_path, files))).versions[0]
    assert visit.github.bytes_sent < 5000
    assert "asset-checksum" not in codes_in(version)
    assert version.verdict.tone != "clean"
    assert version.not_checked[1:] == (["bot.onnx"], False, "Read the rest (3.0 MB)")
    assert "asset-checksum" in codes_in(visit.finish(visit.session.check_link(NAME, reads_all=True)).versions[0])
