"""Real git repositories that know nothing of this computer's own git settings."""

import json
import os
import subprocess

from tests.support.mods import minified, run, write_files
from tests.support.programs import REPOSITORY

ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_NAME": "Tests" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "tests@example.invalid" for who in ("AUTHOR", "COMMITTER")},
    "GIT_EDITOR": "true",
    "PYTHONPATH": str(REPOSITORY),
}


class Clone:
    def __init__(self, root):
        self.root = root
        self.git("init", "--quiet", "--initial-branch=main")

    def git(self, *arguments, status=0):
        result = subprocess.run(
            ["git", *arguments], cwd=self.root, env=os.environ | ENVIRONMENT, capture_output=True, timeout=120
        )
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        assert result.returncode == status, result.stdout + result.stderr
        return result

    def run(self, *arguments, folder=""):
        return run(self.root / folder, *arguments, env=ENVIRONMENT)

    def write(self, files):
        write_files(self.root, files, minified)

    def commit(self, files=None):
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", "Change")

    def diverge(self, ours, theirs):
        """Commits `theirs` to a new branch wip, and `ours` to main."""
        self.git("switch", "--quiet", "--create", "wip")
        self.commit(theirs)
        self.git("switch", "--quiet", "main")
        self.commit(ours)

    def text(self, path):
        return (self.root / path).read_bytes().decode()

    def changes(self, *arguments, folder=""):
        result = self.run("diff", "--format", "json", *arguments, folder=folder)
        changes = json.loads(result.stdout)["changes"]
        assert (result.returncode, result.stderr) == (int(bool(changes)), "")
        return [(change["path"], change["kind"], change["pointer"]) for change in changes]
