import pytest

from tests.support.git import commit_all
from tests.support.mods import MANIFEST, manifest, piece, png, setup, write_mod


@pytest.fixture
def committed(tmp_path):
    """Writes a mod that declares and uses these pictures and models, and commits it. Keywords are core.* settings."""

    def write(*paths, files=None, folder="", **config):
        is_model = {path: path.endswith(".glb") for path in paths}
        fields = {path: "customModelAssetId" if is_model[path] else "boardImageUrl" for path in paths}
        scene = setup(objects=[piece(f"p{n}", **{fields[path]: path}) for n, path in enumerate(paths)])
        contents = {path: (b"glTF" if is_model[path] else png()) + path.encode() for path in paths}
        sidecars = [path for path in files or () if path.endswith(".meta.json")]
        head = manifest(assets=sorted([*paths, *sidecars]))
        write_mod(tmp_path / folder, {MANIFEST: head, "setup.json": scene} | contents | (files or {}))
        commit_all(tmp_path, **config)
        return tmp_path / folder

    return write
