"""In a repository, git says what players get."""

import os
import shutil
import unicodedata

import pytest

from tests.support.findings import examine, load
from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, check, codes, manifest, png, run, snapshot, write_files, write_mod

FELT = "textures/felt.png"
UNPUBLISHABLE = [("unpublishable-file", "warning")]
needs_linux = pytest.mark.skipif(os.name != "posix" or os.uname().sysname != "Linux", reason="needs Linux's names")


def found(root):
    return [(seen.code, seen.severity) for seen in examine(root)]


def replace_everywhere(root, old, new):
    for path in (root / MANIFEST, root / "setup.json"):
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


@pytest.mark.parametrize(("ignorecase", "severity"), [(True, "info"), (False, "error")])
@pytest.mark.parametrize(("old", "new"), [("models/chip.glb", "models/Chip.glb"), ("models", "Models")])
def test_after_a_change_of_case_on_disk_the_paths_keep_gits_spelling(committed, ignorecase, severity, old, new):
    root = committed("models/chip.glb", files={"models/chip.meta.json": {}}, ignorecase=ignorecase)
    (root / old).rename(root / new)
    before = snapshot(root)
    findings = check(root, "--fix")
    assert snapshot(root) == before
    assert {(one["code"], one["severity"]) for one in findings} == {("path-case", severity)}
    assert f'git {"mv" if ignorecase else "add --all"} "models/chip.glb"' in findings[0]["message"]
    assert "chip.meta.json" in " ".join(one["message"] for one in findings)


def test_a_sidecar_that_git_mv_left_in_the_old_case_is_named(committed):
    root = committed("chip.glb", files={"chip.meta.json": {}}, ignorecase=True)
    git(root, "mv", "chip.glb", "Chip.glb")
    (finding,) = check(root, "--fix")
    assert finding["code"] == "orphan-sidecar" and 'to "Chip.meta.json"' in finding["message"]
    (finding,) = check(commit_all(root))
    assert finding["code"] == "orphan-sidecar" and 'Rename it to "Chip.meta.json"' in finding["message"]
    assert '"Chip.glb"' in (root / "setup.json").read_text()


@pytest.mark.parametrize("ignorecase", [True, False])
def test_a_path_that_agrees_with_the_disk_and_not_with_git(committed, ignorecase):
    root = committed("felt.PNG", ignorecase=ignorecase)
    (root / "felt.PNG").rename(root / "felt.png")
    replace_everywhere(root, "felt.PNG", "felt.png")
    report = examine(root)
    assert report == [(MANIFEST, "path-case", "error", '"felt.png"')]
    assert f'git {"mv" if ignorecase else "add --all"} "felt.PNG" "felt.png"' in report.messages[0]
    assert report.fixed == {}


def test_a_new_file_goes_into_the_folder_that_git_knows(committed):
    root = committed("Art/a.png", ignorecase=True)
    (root / "Art").rename(root / "art")
    write_files(root, {"art/b.png": png(), MANIFEST: manifest(assets=["Art/a.png", "art/b.png"])})
    assert (MANIFEST, "path-case", "error", '"art/b.png"') in examine(root)
    git(root, "add", "art/b.png")
    assert "Art/b.png" in git(root, "ls-files")


@needs_linux
@pytest.mark.parametrize("is_tracked", [True, False])
def test_accents_that_a_mac_lists_decomposed(committed, is_tracked):
    root = committed("café.png", precomposeunicode=True)
    if not is_tracked:
        git(root, "rm", "--cached", "-q", "café.png")
    (root / "café.png").rename(root / unicodedata.normalize("NFD", "café.png"))
    report = examine(root)
    assert ([seen.code for seen in report], report.fixed) == ([] if is_tracked else ["untracked-file"], {})


def test_a_new_picture_that_was_never_added(committed):
    root = committed(FELT)
    write_files(root, {"new.png": png()})
    replace_everywhere(root, FELT, "new.png")
    git(root, "rm", "-q", FELT)
    git(root, "commit", "-qam", "Forget the picture")
    assert found(root) == [("untracked-file", "info")]
    for flags in (["--staged"], ["--rev", "HEAD"]):
        (missing,) = check(root, *flags)
        assert missing["code"] == "missing-file" and "Add the file to git" in missing["message"]
    assert check(root, "--rev", "HEAD~") == []
    git(root, "add", "-N", "new.png")
    assert codes(check(root, "--staged")) == [(MANIFEST, "missing-file")]
    git(root, "add", "new.png")
    assert check(root) == check(root, "--staged") == []


def test_nothing_is_untracked_before_the_first_commit_and_a_new_mod_only_once(tmp_path):
    git(write_mod(tmp_path / "mod").parent, "init", "-q")
    assert found(tmp_path / "mod") == []
    git(tmp_path, "commit", "-q", "--allow-empty", "-m", "Nothing")
    assert found(tmp_path / "mod") == [("untracked-file", "info")]


@pytest.mark.parametrize("is_added", [True, False])
def test_a_file_in_a_submodule(committed, is_added):
    root = committed(FELT)
    git(root, "rm", "-rq", "--cached", "textures")
    commit_all(root / "textures")
    if is_added:
        commit_all(root)
        assert codes(check(root, "--staged")) == [(MANIFEST, "unpublishable-file")]
    assert found(root) == UNPUBLISHABLE
    assert '"textures" is a submodule' in examine(root).messages[0]


@pytest.mark.parametrize(
    ("path", "files", "expected"),
    [
        (FELT, {"../.gitattributes": "*.png filter=lfs"}, UNPUBLISHABLE),
        ("bob's.png", {".gitattributes": "bob's.png filter=lfs"}, UNPUBLISHABLE),
        ("a b.png", {".gitattributes": '"a b.png" filter=lfs'}, UNPUBLISHABLE),
        (FELT, {"../../.gitattributes": "[attr]big filter=lfs\n*.png big"}, UNPUBLISHABLE),
        (FELT, {"../.gitattributes": "*.png filter=lfs", ".gitattributes": "*.png -filter"}, []),
        (FELT, {".gitattributes": "*.png filter=lfs", "../../.git/info/attributes": "*.png !filter"}, []),
    ],
)
def test_lfs_is_as_git_says(committed, path, files, expected):
    root = committed(path, folder="games/mod")
    write_files(root, files)
    assert found(root) == expected


def test_a_quote_in_an_lfs_line_without_git(tmp_path):
    files = {MANIFEST: manifest(coverImage="bob's.png"), "bob's.png": png(512, 512)}
    assert found(write_mod(tmp_path, files | {".gitattributes": "bob's.png filter=lfs"})) == UNPUBLISHABLE


@pytest.mark.parametrize(
    ("files", "ignorecase", "is_ignored"),
    [
        ({".gitignore": "Textures/"}, True, True),
        ({".gitignore": "Textures/"}, False, False),
        ({"../.gitignore": "*.png"}, False, True),
        ({"../../.git/info/exclude": "felt.*"}, False, True),
        ({"../.gitignore": "*.png", ".gitignore": "!felt.png"}, False, False),
    ],
)
def test_ignoring_is_as_git_says(committed, files, ignorecase, is_ignored):
    root = committed(FELT, folder="games/mod", ignorecase=ignorecase)
    write_files(root, files)
    assert found(root) == []
    git(root, "rm", "-q", "--cached", FELT)
    assert found(root) == (UNPUBLISHABLE if is_ignored else [("untracked-file", "info")])


@needs_linux
def test_a_link_that_was_checked_out_as_a_plain_file(committed):
    root = committed(FELT)
    (root / FELT).unlink()
    (root / FELT).symlink_to("elsewhere.png")
    commit_all(root, symlinks=False)
    (root / FELT).unlink()
    git(root, "checkout", FELT)
    assert not (root / FELT).is_symlink() and found(root) == UNPUBLISHABLE


@pytest.mark.parametrize("has_git", [True, False])
@pytest.mark.parametrize("pattern", ["dist/", "dist/*"])
def test_an_ignored_copy_is_passed_over_unless_it_is_named(tmp_path, has_git, pattern):
    write_mod(tmp_path, {".gitignore": pattern})
    write_mod(tmp_path / "dist/old", {MANIFEST: manifest(compatibility={"engine": "^0.1"})})
    if has_git:
        commit_all(tmp_path)
    before = snapshot(tmp_path)
    assert check(tmp_path, "--fix") == [] and snapshot(tmp_path) == before
    assert codes(check(tmp_path, "dist/old")) == [(f"dist/old/{MANIFEST}", "engine-unchecked")]


@pytest.mark.skipif(os.name != "posix", reason="needs a shell script")
def test_nothing_of_the_repositorys_own_is_run(committed, tmp_path):
    root = committed(FELT, folder="games/mod", files={".gitattributes": "* filter=trap diff=trap"})
    trap = write_files(tmp_path, {"trap": f"#!/bin/sh\ntouch {tmp_path}/ran\n"}) / "trap"
    trap.chmod(0o755)
    for name in ("core.fsmonitor", "filter.trap.clean", "filter.trap.smudge", "diff.trap.textconv", "core.pager"):
        git(root, "config", name, trap)
    (root / FELT).touch()
    for flags in ([], ["--fix"], ["--staged"], ["--rev", "HEAD"]):
        assert check(root, *flags) == []
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("command", ["check", "check --staged", "check --rev HEAD", "size"])
def test_a_question_leaves_the_repository_as_it_is(committed, command):
    root = committed(FELT)
    # With a new time and its old content, a file tempts git to bring the index up to date.
    os.utime(root / FELT, (1, 1))
    before = snapshot(root)
    assert run(root, *command.split()).returncode == 0
    assert snapshot(root) == before


def test_without_git_installed_no_pattern_raises_an_alarm(committed):
    root = committed(FELT)
    write_files(root, {".gitignore": "*.png", "assets/draft.png": png()})
    assert check(root, env={"PATH": ""}) == []
    assert "git is not installed" in run(root, "check", "--staged", env={"PATH": ""}).stderr


def test_a_commit_is_checked_though_its_folder_is_gone(committed):
    root = committed(FELT, folder="games/one", files={FELT: None})
    shutil.rmtree(root.parent)
    expected = [(f"games/one/{MANIFEST}", "missing-file")]
    assert codes(check(root.parents[1], "--rev", "HEAD", "games/one")) == expected


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--staged", "--fix"], "cannot go with"),
        (["--rev", "HEAD", "--fix"], "cannot go with"),
        (["--staged", "--rev", "HEAD"], "not allowed with"),
        (["--rev", "nothing"], "no such commit"),
        (["--rev=--all"], "no such commit"),
        (["--rev="], "no such commit"),
        (["--rev=HEAD..HEAD"], "that is a range"),
        (["--staged", "new"], "does not exist in what is staged"),
    ],
)
def test_what_git_cannot_give_is_exit_code_2(committed, flags, cause):
    root = committed(FELT)
    write_mod(root / "new")
    result = run(root, "check", *flags)
    assert (result.returncode, result.stdout) == (2, "") and cause in result.stderr


@pytest.mark.parametrize("language", [{}, {"LC_ALL": "C.UTF-8", "LANGUAGE": "de"}])
def test_staged_outside_a_repository(tmp_path, language):
    result = run(write_mod(tmp_path), "check", "--staged", env=language)
    assert result.returncode == 2 and "not in a git repository" in result.stderr


@needs_linux
@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("con.png", '"con"'),
        ("art/AUX.tar.png", '"AUX"'),
        ("nul/a.png", '"nul"'),
        ("a?.png", '"?"'),
        ("art./a.png", "dot or space"),
        ("art /a.png", "dot or space"),
        *((path, None) for path in ("cone.png", "bacon.png", "com10.png", "a%3Ab.png", "a b.png")),
    ],
)
def test_a_name_that_windows_cannot_check_out(committed, path, cause):
    report = examine(committed(path))
    assert report == ([(MANIFEST, "unportable-path", "warning", f'"{path}"')] if cause else [])
    assert not cause or cause in report.messages[0]


@needs_linux
def test_two_names_that_windows_takes_for_one(committed):
    assert found(committed("Felt.png", "felt.png")) == [("unportable-path", "warning")]


def test_a_sidecar_whose_model_is_gone_loads_nothing(committed):
    stale = {"collider": {"entries": [{"id": "a", "bakedPath": "gone.collider.glb"}]}, "materialSlots": {"a": "gone"}}
    assert found(committed(FELT, files={"gone.meta.json": stale})) == [("orphan-sidecar", "hint")]


@pytest.mark.parametrize("written", ["chip.glb", "./chip.glb"])
def test_without_gits_word_no_letter_case_is_changed(committed, written):
    root = committed("chip.glb", ignorecase=True)
    replace_everywhere(root, "chip.glb", written)
    (root / "chip.glb").rename(root / "Chip.glb")
    before = snapshot(root)
    assert "git is not installed" in run(root, "check", "--fix", env={"PATH": ""}).stderr
    assert snapshot(root) == before


def test_mending_a_slash_does_not_take_up_a_spelling_in_dispute(committed):
    root = committed("chip.glb", ignorecase=True)
    replace_everywhere(root, "chip.glb", "./Chip.glb")
    (root / "chip.glb").rename(root / "Chip.glb")
    assert not any(finding["fixable"] for finding in check(root))


@pytest.mark.parametrize("is_model_declared", [True, False])
def test_an_untracked_sidecar_is_not_declared_unasked(committed, is_model_declared):
    root = committed("chip.glb")
    write_files(root, {"chip.meta.json": {}, MANIFEST: manifest(assets=["chip.glb"] * is_model_declared)})
    assert codes(check(root, "--fix")) == [(MANIFEST, "undeclared-file")]
    git(root, "commit", "-qam", "Fixed", "--allow-empty")
    assert check(root, "--rev", "HEAD") == []
    git(root, "add", "-A")
    assert check(root, "--fix") == []


@pytest.mark.parametrize(
    "variables",
    [
        {"GIT_DIR": ".git", "GIT_WORK_TREE": "."},
        {"GIT_INDEX_FILE": ".git/index"},
        *({f"GIT_{kind}_PATHSPECS": "1"} for kind in ("LITERAL", "GLOB", "NOGLOB", "ICASE")),
    ],
)
def test_in_the_hook_of_an_outer_repository(tmp_path, variables):
    head = manifest(coverImage="a.png")
    commit_all(write_mod(tmp_path / "game", {MANIFEST: head}))
    write_files(commit_all(tmp_path), {"game/a.png": png(512, 512)})
    variables = {name: str(tmp_path / value) if value[0] == "." else value for name, value in variables.items()}
    assert codes(check(tmp_path, "game", env=variables)) == [(f"game/{MANIFEST}", "untracked-file")]
    assert codes(check(tmp_path, "game", "--staged", env=variables)) == [(f"game/{MANIFEST}", "missing-file")]


def test_a_mod_in_a_submodule_is_checked_as_staged_once_it_is_named(tmp_path):
    commit_all(write_mod(tmp_path / "game", {MANIFEST: manifest(version="one")}))
    commit_all(tmp_path)
    assert "no mod found in what is staged" in run(tmp_path, "check", "--staged").stderr
    assert codes(check(tmp_path, "--staged", "game")) == [(f"game/{MANIFEST}", "version-not-semver")]


def test_a_clone_in_an_ignored_folder_is_no_stale_copy(tmp_path):
    commit_all(write_files(tmp_path, {".gitignore": "mods/"}))
    write_mod(tmp_path / "mods/mine", {MANIFEST: manifest(version="one")})
    assert "only if you name it" in run(tmp_path, "check").stderr
    commit_all(tmp_path / "mods/mine")
    assert codes(check(tmp_path)) == [(f"mods/mine/{MANIFEST}", "version-not-semver")]


@needs_linux
def test_a_name_that_git_could_take_for_an_instruction(committed):
    root = committed(FELT)
    write_files(root, {":(odd)notes.txt": "", ".gitignore": "*.txt"})
    assert load(root).tree.ignored == {":(odd)notes.txt"} and load(root).tree.repository


def test_the_index_is_not_judged_in_the_middle_of_a_merge(committed):
    root = committed(FELT)
    git(root, "checkout", "-qb", "other")
    commit_all(write_files(root, {"notes.txt": "theirs"}))
    git(root, "checkout", "-q", "-")
    commit_all(write_files(root, {"notes.txt": "ours"}))
    git(root, "merge", "other", check=False)
    assert "not resolved" in run(root, "check", "--staged").stderr


@pytest.mark.parametrize(
    ("change", "what"),
    [
        ({"../.gitignore": "*.png"}, "ignored"),
        ({".gitignore": "*.png"}, "ignored"),
        ({"../.git/info/exclude": "*.png"}, "ignored"),
        ({"../own-ignores": "*.png"}, "ignored"),
        ({"../.gitattributes": "*.png filter=lfs"}, "in_lfs"),
        ({"../.git/info/attributes": "*.png filter=lfs"}, "in_lfs"),
    ],
    ids=lambda value: value if isinstance(value, str) else next(iter(value)),
)
def test_every_file_that_gits_answers_rest_on_is_watched(committed, tmp_path, change, what):
    root = committed(folder="mod", files={".gitignore": "#"})
    git(root, "config", "core.excludesFile", tmp_path / "own-ignores")
    write_files(root, {"new.png": png()})
    # A file that was written a moment ago always counts as changed.
    for path in tmp_path.rglob("*"):
        os.utime(path, ns=(10**18 + 1, 10**18 + 1))
    mod = load(root)
    assert mod.refreshed() is mod and not getattr(mod.tree, what)
    write_files(root, change)
    assert getattr(mod.refreshed().tree, what) == {"new.png"}


def test_a_commit_that_leaves_the_index_and_head_files_alone_is_noticed(committed, tmp_path):
    root = committed(FELT)
    commit_all(write_files(root, {"notes.txt": ""}))
    for path in tmp_path.rglob("*"):
        os.utime(path, ns=(10**18 + 1, 10**18 + 1))
    mod = load(root)
    assert mod.refreshed() is mod and "notes.txt" in mod.tree.repository.committed
    git(root, "update-ref", "HEAD", "HEAD~")
    assert "notes.txt" not in mod.refreshed().tree.repository.committed


def test_a_repository_that_was_broken_is_asked_again(committed):
    root = committed(FELT)
    config = (root / ".git/config").read_bytes()
    mod = load(write_files(root, {".git/config": "[broken"}))
    assert "bad config" in mod.tree.walk.git.failure
    write_files(root, {".git/config": config})
    assert mod.refreshed().tree.repository


def test_without_a_repository_an_ignored_file_may_be_on_github_already(tmp_path):
    write_mod(tmp_path, {MANIFEST: manifest(assets=[FELT]), FELT: png(), ".gitignore": "*.png"})
    assert "Unless it is on GitHub already" in check(tmp_path)[0]["message"]
    assert "it is never pushed" in check(commit_all(tmp_path))[0]["message"]
