"""Real repositories, whatever the settings of the person who runs the tests."""

import subprocess

_SETTINGS = (
    "user.name=Tester",
    "user.email=tester@example.com",
    "commit.gpgSign=false",
    "core.autocrlf=false",
    # A recent git does this in the background, and would change .git while a test compares it.
    "maintenance.auto=false",
)


def git(folder, *arguments, check=True):
    options = [word for setting in _SETTINGS for word in ("-c", setting)]
    run = subprocess.run(["git", *options, *map(str, arguments)], cwd=folder, capture_output=True)
    assert not (check and run.returncode), run.stderr.decode()
    return run.stdout.decode()


def commit_all(folder, **config):
    """Makes the folder a repository if it is none. `config` holds settings under core, such as ignorecase=True."""
    git(folder, "init", "-q")
    for name, value in config.items():
        git(folder, "config", f"core.{name}", str(value).lower())
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", "All")
    return folder
