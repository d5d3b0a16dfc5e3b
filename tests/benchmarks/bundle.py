"""The server inside the extension, as the desktop runs it."""

import subprocess
import sys

from tests.benchmarks.mods import write_scene_mod
from tests.benchmarks.servers import OURS, Peer, Server
from tests.benchmarks.timing import KB, MB, interleaved, making_and_mending, position_after
from tests.support.programs import BUNDLE, REPOSITORY, VSIX, is_package_current

BUNDLED = ["node", BUNDLE, "--stdio"]


def build_if_outdated():
    if not is_package_current():
        subprocess.run([sys.executable, "-m", "tools.package"], cwd=REPOSITORY, stdout=sys.stderr, check=True)
        is_package_current.cache_clear()


def bundle(scratch):
    build_if_outdated()
    yield "The extension's file, against its limit", VSIX.stat().st_size / MB, 15, "MB", 1.0

    faulty = write_scene_mod(scratch / "bundle-start", setup_bytes=30 * KB, declared=False)
    starts = [start_to_first_finding(command, faulty) for command in (BUNDLED, OURS)]
    yield "Bundled: start to first finding, against the native server", *interleaved(starts, 9, warm_up=1), "ms", 3

    root = write_scene_mod(scratch / "bundle-edits", setup_bytes=300 * KB)
    color = position_after(root, "setup.json", '"color":"#')
    with Server(BUNDLED, root) as bundled, Peer(root) as peer:
        assert bundled.open("setup.json") == peer.open("setup.json") == []
        times = making_and_mending((bundled, peer), color, 100)
        yield "Bundled: edit to diagnostics, 300 KB setup", *times, "ms", 0.6


def start_to_first_finding(command, root):
    def step(_):
        with Server(command, root) as server:
            assert server.open("setup.json")

    return step
