import pytest

from tests.support.findings import examine
from tests.support.mods import pretty, write_mod


@pytest.fixture
def lint(tmp_path):
    """Writes a clean mod with these files over it, and gives its findings with every fix tried."""

    def lint(files=None, layout=pretty, **options):
        return examine(write_mod(tmp_path, files, layout), **options)

    return lint
