import pytest

from tests.support.editor import Editor, has_crashed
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
    assert not any(map(has_crashed, logs)), logs


@pytest.fixture(params=[pretty, minified], ids=["pretty", "minified"])
def layout(request):
    return request.param


@pytest.fixture(scope="session")
def running_servers(tmp_path_factory):
    servers = {}

    def server_for(profile):
        if profile not in servers or servers[profile].process.poll() is not None:
            servers[profile] = Editor(tmp_path_factory.mktemp("workspace"), profile)
        return servers[profile]

    yield server_for
    for editor in servers.values():
        editor.stop()


@pytest.fixture
def join(running_servers, tmp_path):
    """Like `start`, without the wait: a server that earlier tests used, turned to tmp_path."""
    joined = {}

    def join_editor(profile="vscode"):
        editor = running_servers(profile)
        joined.setdefault(editor, len(editor.log))
        editor.turn_to(tmp_path)
        return editor

    yield join_editor
    for editor, known in joined.items():
        editor.turn_to(tmp_path)
        assert not has_crashed(editor.log[known:]), editor.log[known:]
