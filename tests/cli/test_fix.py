"""`--fix` and `--diff` on real files. Which edit each fix makes is tested with its rule."""

import os
import signal
import subprocess

import pytest

from tests.support.mods import (
    MANIFEST,
    check,
    codes,
    manifest,
    minified,
    piece,
    png,
    pretty,
    run,
    setup,
    snapshot,
    upon,
    write_mod,
)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, links or limits")
ASSETS = ["textures/a.png", "textures/b.png", "textures/c.png"]
LEGACY = "gametable.mod.json"
SAVED_AS = {
    "spaces": lambda value: pretty(value).encode(),
    "tabs and CRLF": lambda value: (pretty(value, "\t") + "\n").replace("\n", "\r\n").encode(),
    "one line": lambda value: minified(value).encode(),
    "Windows-1252": lambda value: pretty(value).encode("cp1252"),
}


def write_scene(root, declared, saved_as=SAVED_AS["spaces"], first=ASSETS[0]):
    scene = setup(objects=[piece(path, boardImageUrl=path) for path in (first, *ASSETS[1:])])
    data = saved_as(manifest(name="Café", assets=declared))
    return write_mod(root, {MANIFEST: data, LEGACY: data, "setup.json": scene} | dict.fromkeys(ASSETS, png()))


@pytest.fixture
def faulty(tmp_path):
    """Three files need a fix."""
    return write_scene(tmp_path, ASSETS[:2], first="Textures/A.png")


@pytest.mark.parametrize("saved_as", SAVED_AS.values(), ids=SAVED_AS)
def test_a_dropped_declaration_comes_back_byte_for_byte(tmp_path, saved_as):
    whole = snapshot(write_scene(tmp_path, ASSETS, saved_as))
    write_scene(tmp_path, ASSETS[::2], saved_as)
    result = run(tmp_path, "check", "--fix")
    assert (result.returncode, result.stderr) == (0, f"diceytable-ls: mended 1 finding in {MANIFEST}, {LEGACY}\n")
    assert snapshot(tmp_path) == whole


def test_a_legacy_copy_with_other_line_ends_gets_the_same_fix(tmp_path):
    data = (write_scene(tmp_path, ASSETS[1:]) / MANIFEST).read_bytes()
    (tmp_path / LEGACY).write_bytes(data.replace(b"\n", b"\r\n"))
    assert [finding["severity"] for finding in check(tmp_path, "--fix")] == ["info"]
    assert (tmp_path / LEGACY).read_bytes() == (tmp_path / MANIFEST).read_bytes().replace(b"\n", b"\r\n")


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_bom_and_utf16_become_plain_utf8(tmp_path, codec):
    whole = snapshot(write_scene(tmp_path, ASSETS))
    write_scene(tmp_path, ASSETS[1:], lambda value: pretty(value).encode(codec))
    assert check(tmp_path, "--fix") == []
    assert snapshot(tmp_path) == whole


def test_what_is_not_safe_is_reported_and_no_file_is_touched(tmp_path):
    write_mod(tmp_path, {MANIFEST: manifest(assets=["gone.png"], type="game_pack")})
    before = (tmp_path / MANIFEST).stat()
    assert codes(check(tmp_path, "--fix")) == [(MANIFEST, "unknown-mod-type"), (MANIFEST, "missing-file")]
    after = (tmp_path / MANIFEST).stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


@pytest.mark.parametrize("saved_as", list(SAVED_AS)[:3])
def test_diff_writes_nothing_and_applies_to_what_fix_writes(tmp_path, saved_as):
    patched, fixed = (write_scene(tmp_path / name, ASSETS[1:], SAVED_AS[saved_as]) for name in "ab")
    before = snapshot(patched)
    result = run(patched, "check", "--diff", "--fix")
    assert (result.returncode, snapshot(patched)) == (1, before)
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], cwd=patched, input=result.stdout.encode(), check=True)
    run(fixed, "check", "--fix")
    assert snapshot(patched) == snapshot(fixed) != before


@posix_only
def test_a_file_keeps_its_mode(faulty):
    (faulty / MANIFEST).chmod(0o751)
    assert check(faulty, "--fix") == []
    assert (faulty / MANIFEST).stat().st_mode & 0o777 == 0o751


def test_nothing_is_written_if_a_file_changed_meanwhile(faulty):
    expected = snapshot(faulty) | {"setup.json": b"newer"}
    result = run(
        faulty, "check", "--fix", prelude=upon("open", ".diceytable-", "open('setup.json', 'w').write('newer')")
    )
    assert result.returncode == 2
    assert '"setup.json" changed in the meantime' in result.stderr
    assert snapshot(faulty) == expected


@posix_only
def test_a_write_that_fails_halfway_loses_nothing(faulty):
    before = snapshot(faulty)
    # Room for the manifests, and not for the setup.
    size = len(before["setup.json"]) - 1
    result = run(
        faulty, "check", "--fix", prelude=f"import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, [{size}] * 2)"
    )
    assert result.returncode == 2
    assert '"setup.json" was left as it is: file too large' in result.stderr
    assert snapshot(faulty) == before


@posix_only
def test_nothing_is_written_through_a_link_out_of_the_mod(tmp_path):
    root = write_mod(tmp_path / "mod", {"setup.json": None, "../outside.json": '{"sceneId": "a",}'})
    (root / "setup.json").symlink_to("../outside.json")
    before = snapshot(tmp_path)
    assert codes(check(root, "--fix")) == [(MANIFEST, "unpublishable-file")]
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("path", [MANIFEST, "setup.json"])
def test_a_read_only_file_stops_every_fix(faulty, path):
    before = snapshot(faulty)
    (faulty / path).chmod(0o444)
    result = run(faulty, "check", "--fix")
    assert (result.returncode, snapshot(faulty)) == (2, before)
    assert f'"{path}" was left as it is: it is read-only' in result.stderr


def at_rename(number, action):
    """A prelude that runs `action` just before the command's rename of that number, counted from 1."""
    return "renames = []\n" + upon(
        "os.rename", "", f"renames.append(path)\n        if len(renames) == {number}: {action}"
    )


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_replacement_that_fails_takes_back_those_before_it(faulty, number):
    before = snapshot(faulty)
    result = run(faulty, "check", "--fix", prelude=at_rename(number, "raise OSError(5, 'Input/output error')"))
    assert (result.returncode, snapshot(faulty)) == (2, before)
    assert "input/output error" in result.stderr


def test_a_file_that_is_held_for_a_moment_is_waited_for(faulty):
    assert check(faulty, "--fix", prelude=at_rename(2, "raise PermissionError(13, 'In use')")) == []


def test_what_cannot_be_taken_back_is_kept_and_named(faulty):
    original = (faulty / MANIFEST).read_bytes()
    prelude = at_rename(2, "renames.pop(); raise OSError(5, 'Input/output error')")
    result = run(faulty, "check", "--fix", prelude=prelude)
    (kept,) = faulty.glob(".diceytable-*/[0-9]*")
    assert (result.returncode, kept.read_bytes()) == (2, original)
    assert kept.as_posix() in result.stderr


@posix_only
@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, -signal.SIGTERM), (signal.SIGINT, 130)])
def test_a_signal_leaves_all_or_nothing_and_no_temporary_file(faulty, tmp_path_factory, number, status):
    before, kill = snapshot(faulty), f"os.kill(os.getpid(), {int(number)})"
    usual = "import signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
    while_preparing = run(faulty, "check", "--fix", prelude=usual + upon("open", ".diceytable-", kill))
    assert (while_preparing.returncode, snapshot(faulty)) == (status, before)
    while_replacing = run(faulty, "check", "--fix", prelude=usual + at_rename(2, kill))
    whole = snapshot(write_scene(tmp_path_factory.mktemp("whole"), ASSETS))
    assert (while_replacing.returncode, snapshot(faulty).keys()) == (status, whole.keys())
    assert check(faulty) == []


@posix_only
def test_a_legacy_link_stays_a_link_and_the_diff_names_the_manifest_once(faulty):
    (faulty / LEGACY).unlink()
    (faulty / LEGACY).symlink_to(MANIFEST)
    assert LEGACY not in run(faulty, "check", "--diff").stdout
    assert run(faulty, "check", "--fix").returncode == 0
    assert (faulty / LEGACY).is_symlink()


def test_both_names_of_a_hard_link_get_the_fix(faulty):
    legacy = faulty / "gametable.mod.json"
    legacy.unlink(missing_ok=True)
    os.link(faulty / MANIFEST, legacy)
    before = legacy.read_bytes()
    run(faulty, "check", "--fix")
    assert before != legacy.read_bytes() == (faulty / MANIFEST).read_bytes()


def test_a_file_with_a_stray_byte_is_left_alone_and_the_others_are_fixed(faulty):
    damaged = (faulty / "setup.json").read_bytes().replace(b"Lanterns", "🎲 é".encode() + b"\xa9")
    (faulty / "setup.json").write_bytes(damaged)
    assert {finding["path"] for finding in check(faulty, "--fix")} == {"setup.json"}
    assert (faulty / "setup.json").read_bytes() == damaged


@pytest.mark.parametrize("ignored", [MANIFEST, LEGACY])
def test_a_file_under_ignore_is_not_fixed_from_another(faulty, ignored):
    (faulty / ".diceytable-ls.toml").write_text(f'ignore = ["{ignored}"]')
    before = snapshot(faulty)
    check(faulty, "--fix")
    assert snapshot(faulty)["setup.json"] != before["setup.json"]
    assert snapshot(faulty)[ignored] == before[ignored]
