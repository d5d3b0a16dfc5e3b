from collections import Counter

import pytest

from tests.support.editor import Editor, has_crashed
from tests.support.furnished import write_furnished_mod
from tests.support.mods import COMMAND, minified, pretty
from tests.support.programs import require_bundle

VS_CODE = "tests/editors/test_vscode"
SLOW_FOLDERS = ("tests/editors/", "tests/page/browser/", "tests/ci/", "tests/bundle/")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Gives each file's tests to one worker, and the slow files first, so that none is left alone with one at the end.

    All of VS Code goes to one worker too: two windows at once starve each other.
    """
    for item in items:
        file = item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group("vscode" if file.startswith(VS_CODE) else file))
    items.sort(key=lambda item: (not item.nodeid.startswith(VS_CODE), not item.nodeid.startswith(SLOW_FOLDERS)))


def pytest_terminal_summary(terminalreporter):
    """One line for each reason that tests were skipped for. pytest's own summary has one for each place."""
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in terminalreporter.getreports("skipped"))
    for reason, count in reasons.most_common():
        terminalreporter.write_line(f"SKIPPED [{count}] {reason}", yellow=True)


def pytest_generate_tests(metafunc):
    """Runs a test that is marked `servers` once for each server that it names."""
    if (marker := metafunc.definition.get_closest_marker("servers")) and "server_command" in metafunc.fixturenames:
        servers = [pytest.param(name, marks=[pytest.mark.bundle] * (name == "bundled")) for name in marker.args]
        metafunc.parametrize("server_command", servers, indirect=True)


@pytest.fixture
def server_command(request):
    """The command that starts the test's server. None, the default, is the server in memory."""
    name = getattr(request, "param", "memory")
    return tuple(require_bundle()) if name == "bundled" else {"memory": None, "process": tuple(COMMAND)}[name]


@pytest.fixture
def start(tmp_path, server_command):
    """Starts a server on tmp_path. The test fails if the server logs a crash that it did not expect."""
    started = []

    def start_editor(profile="vscode", *, root=tmp_path, may_crash=False, command=server_command, **options):
        started.append((Editor(root, profile, command=command, **options), may_crash))
        return started[-1][0]

    yield start_editor
    logs = [editor.log for editor, may_crash in started if not may_crash]
    for editor, _ in started:
        editor.stop()
    assert not any(map(has_crashed, logs)), logs


@pytest.fixture(params=[pretty, minified], ids=["pretty", "minified"])
def layout(request):
    return request.param


@pytest.fixture
def furnished(tmp_path, layout):
    return write_furnished_mod(tmp_path, layout)


@pytest.fixture(scope="session")
def shared_process(tmp_path_factory):
    """Gives the one server process that tests share for a profile and a command."""
    editors = {}

    def editor_for(profile, command):
        key = profile, command
        if key not in editors or not editors[key].link.is_running:
            editors[key] = Editor(tmp_path_factory.mktemp("workspace"), profile, command=command)
        return editors[key]

    yield editor_for
    for editor in editors.values():
        editor.stop()


@pytest.fixture
def join(start, shared_process, tmp_path, server_command):
    """Like `start`, but a server process is shared with other tests, since a new one takes seconds."""
    known_log_lengths = {}

    def join_editor(profile="vscode"):
        editor = shared_process(profile, server_command)
        known_log_lengths.setdefault(editor, len(editor.log))
        editor.turn_to(tmp_path)
        return editor

    yield join_editor if server_command else start
    for editor, known in known_log_lengths.items():
        editor.turn_to(tmp_path)
        assert not has_crashed(editor.log[known:]), editor.log[known:]
