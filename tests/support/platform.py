"""The platform's way of publishing, replayed with plain git."""

from contextlib import contextmanager
from pathlib import Path

from tests.support.git import git
from tests.support.mods import write_files


def commit_files(root, files):
    """Commits these files, and whatever else has changed. None deletes one."""
    for path in (path for path, content in files.items() if content is None):
        Path(root, path).unlink(missing_ok=True)
    write_files(root, files)
    git(root, "add", "-A")
    git(root, "commit", "-q", "--allow-empty", "-m", "Save")


class Platform:
    """A mod's repository as GitHub has it, with `main` checked out. It starts with these files, published once."""

    def __init__(self, root, files):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)
        git(root, "init", "-q", "--initial-branch=main")
        git(root, "commit", "-q", "--allow-empty", "-m", "Start")
        git(root, "branch", "wip")
        self.save(files)
        assert self.publish()

    @contextmanager
    def on_wip(self):
        git(self.root, "checkout", "-q", "wip")
        yield self.root
        git(self.root, "checkout", "-q", "main")

    def save(self, files):
        """As the platform's editor does."""
        with self.on_wip():
            commit_files(self.root, files)

    def upload(self, files):
        """As an author does by hand, on GitHub's site."""
        commit_files(self.root, files)

    def publish(self):
        """Merges `wip` into `main`, and says whether that worked. After a conflict all is as before."""
        git(self.root, "merge", "-q", "--no-ff", "--no-edit", "wip", check=False)
        has_stopped = Path(self.root, ".git/MERGE_HEAD").exists()
        if has_stopped:
            git(self.root, "merge", "--abort")
        assert has_stopped or not git(self.root, "rev-list", "main..wip")
        return not has_stopped

    def clone(self, folder, *options):
        git(self.root, "clone", "-q", *options, self.root.as_uri(), folder)
        return folder
