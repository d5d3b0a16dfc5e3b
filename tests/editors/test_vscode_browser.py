"""The web extension, in the browser's extension host and on a virtual file system, as on github.dev."""

import pytest

from tests.editors.vscode_host import Host, eventually
from tests.editors.vscode_window import EXAMPLE_FINDINGS, VirtualWindow
from tests.support.mods import MANIFEST, manifest, minified, piece, png, pretty, setup, snapshot
from tests.support.programs import REPOSITORY

EXAMPLE = REPOSITORY / "examples/lantern-race"
MODELS = [f"models/{number}/piece.glb" for number in range(20)]
SIDECARS = [f"{model}.meta.json" for model in MODELS]
LARGE_SETUP = setup(
    objects=[piece(f"piece-{number}", customModelAssetId=model) for number, model in enumerate(MODELS)]
    + [piece("board", boardImageUrl="art/board.png")]
)
# 43 MB, with a cover of the wrong size.
LARGE_MOD = {
    MANIFEST: pretty(
        manifest(assets=["art/board.png", "media/cover.png", *MODELS, *SIDECARS], coverImage="media/cover.png")
    ).encode(),
    "setup.json": minified(LARGE_SETUP).encode(),
    "art/board.png": 3_000_000,
    "media/cover.png": png(300, 200),
    **dict.fromkeys(MODELS, 2_000_000),
    **dict.fromkeys(SIDECARS, b"{}"),
}


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    folders = {"my möd": snapshot(EXAMPLE), "large": LARGE_MOD, "empty": {"notes.txt": b"No mod yet."}}
    files = {f"/{folder}/{path}": content for folder, mod in folders.items() for path, content in mod.items()}
    with Host(tmp_path_factory.mktemp("code")).install_for_browser(files).running() as running:
        yield running


@pytest.fixture
def open_folder(open_window):
    return lambda folder, **options: open_window(f"mem:/{folder}", kind=VirtualWindow, **options)


def test_the_example_is_explained_and_repaired(open_folder, host):
    window = open_folder("my möd", status=None)
    window.open(MANIFEST)
    window.wait_for_status("built-in server")
    eventually(window.problems, EXAMPLE_FINDINGS)
    assert host.servers() == []
