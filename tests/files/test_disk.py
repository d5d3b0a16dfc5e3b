"""Changes that a modification time does not show."""

import os
from types import SimpleNamespace

import pytest

from diceytable_ls.cli.computer import this_computer
from diceytable_ls.files import disk
from diceytable_ls.files.snapshot import Snapshot

SECOND = 10**9
NOON = 1_800_000_000 * SECOND


def freeze_times(monkeypatch, modified, now):
    """As on a drive whose clock has not ticked between two writes."""
    real_stat = os.stat

    def stat(path, **options):
        found = real_stat(path, **options)
        return SimpleNamespace(st_mode=found.st_mode, st_size=0, st_ino=1, st_mtime_ns=modified, st_ctime_ns=modified)

    monkeypatch.setattr(disk, "os", SimpleNamespace(**vars(os) | {"stat": stat}))
    monkeypatch.setattr(disk, "time", SimpleNamespace(time_ns=lambda: now))


@pytest.mark.parametrize(
    ("modified", "age", "is_read_again"),
    [(NOON + 7, SECOND // 100, True), (NOON, SECOND, True), (NOON + 7, SECOND, False), (NOON, 3 * SECOND, False)],
    ids=["fresh", "fresh on FAT", "settled", "settled on FAT"],
)
def test_only_a_fresh_file_is_read_again_though_its_time_is_the_same(
    tmp_path, monkeypatch, modified, age, is_read_again
):
    freeze_times(monkeypatch, modified, modified + age)
    (tmp_path / "a.json").write_text("1")
    snapshot = Snapshot(this_computer(), tmp_path.as_posix())
    assert snapshot.source("a.json").text == "1"
    (tmp_path / "a.json").write_text("2")
    assert snapshot.refreshed().source("a.json").text == ("2" if is_read_again else "1")
    assert snapshot.source("a.json").text == "1"


def test_a_fat_folder_on_windows_is_always_listed_again(tmp_path, monkeypatch):
    freeze_times(monkeypatch, NOON, NOON + 60 * SECOND)
    monkeypatch.setattr(disk.Disk, "is_windows", True)
    snapshot = Snapshot(this_computer(), tmp_path.as_posix())
    assert not snapshot.listing("").files
    (tmp_path / "a.png").touch()
    assert snapshot.refreshed().listing("").files == {"a.png"}
