import pytest

from tests.support.findings import examine
from tests.support.mods import pretty, write_mod


@pytest.fixture
def lint(tmp_path):
    """Writes a clean mod with these files over it, and gives its findings with every fix tried.

    A test writes only the keys of a piece that matter to it, so `incomplete-value` is left out unless it asks.
    """

    def lint(files=None, layout=pretty, without=("incomplete-value",), **options):
        return examine(write_mod(tmp_path, files, layout), without=without, **options)

    return lint
