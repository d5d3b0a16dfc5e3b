import pytest

from tests.support.editor import Editor
from tests.support.mods import minified, pretty


@pytest.fixture
def start(tmp_path):
    """Starts a server on tmp_path. The test fails if the server logs a crash that it did not expect."""
    started = []

    def start_editor(profile="vscode", *, root=tmp_path, may_crash=False, **options):
        started.append((Editor(root, profile, **options), may_crash))
        return started[-1][0]

    yield start_editor
    logs = [editor.log for editor, may_crash in started if not may_crash]
    for editor, _ in started:
        editor.stop()
    assert not any("Traceback" in log for log in logs), logs


@pytest.fixture(params=[pretty, minified], ids=["pretty", "minified"])
def layout(request):
    return request.param
