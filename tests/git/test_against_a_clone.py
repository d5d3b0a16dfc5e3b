"""Seeded runs of what authors do, held against what a fresh clone gets."""

import shutil
import sys
from random import Random

import pytest

from diceytable_ls.cli.computer import this_computer
from diceytable_ls.cli.main import main
from diceytable_ls.git.command import Git
from diceytable_ls.git.tree import GitTree
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import check
from diceytable_ls.mod.mod import Mod
from tests.support.findings import load
from tests.support.git import git
from tests.support.mods import MANIFEST, png, write_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="makes names that differ only in letter case")
JSON = (MANIFEST, "setup.json")
PATHS = ("art/felt.png", "art/board.png", "models/chip.glb", "sky.png")


class Author:
    def __init__(self, root, seed):
        self.root, self.chance = root, Random(seed)

    def act(self):
        assets = sorted(path for path in self.root.rglob("*.*") if path.suffix.lower() in (".png", ".glb"))
        path = self.chance.choice(assets).relative_to(self.root).as_posix()
        acts = [self.move, self.move, self.move_with_git, self.retype, self.retype, self.draw, self.stage, self.ignore]
        self.chance.choice(acts)(path)

    def other_name(self, path):
        folder, slash, name = path.rpartition("/")
        return self.chance.choice([folder + slash + name.swapcase(), folder.swapcase() + slash + name, f"new/{name}"])

    def move(self, path, with_git=False):
        new = self.other_name(path)
        if not (self.root / new).exists():
            (self.root / new).parent.mkdir(exist_ok=True)
            git(self.root, "mv", path, new, check=False) if with_git else (self.root / path).rename(self.root / new)

    def move_with_git(self, path):
        self.move(path, with_git=True)

    def retype(self, path):
        new = self.chance.choice([self.other_name(path), f"./{path}", path])
        old = self.chance.choice([*PATHS, path])
        for name in self.chance.choice([JSON, JSON[:1], JSON[1:]]):
            write_files(self.root, {name: (self.root / name).read_text().replace(f'"{old}"', f'"{new}"')})

    def draw(self, _):
        new = f"art/{self.chance.randrange(99)}.png"
        scene = (self.root / "setup.json").read_text()
        piece = f'"objects": [{{"metadata": {{"boardImageUrl": "{new}"}}}},'
        write_files(self.root, {new: png() + new.encode(), "setup.json": scene.replace('"objects": [', piece)})

    def stage(self, path):
        git(self.root, "add", *self.chance.choice([["-A"], ["-u"], [path], list(JSON)]), check=False)

    def ignore(self, _):
        name, line = self.chance.choice([(".gitignore", "new/"), (".gitattributes", "*.glb filter=lfs")])
        write_files(self.root, {name: line})


def summary(mod):
    return [(code, severity, span, problem.path, problem.message) for code, severity, span, problem in check(mod)]


def clone_of_the_index(root, target):
    """The commit is made on a branch of its own, so the author's history stays as it is."""
    git(root, "branch", "-f", "published", git(root, "commit-tree", git(root, "write-tree").strip(), "-m", "x").strip())
    shutil.rmtree(target, ignore_errors=True)
    git(root, "clone", "-q", "--branch", "published", root, target)
    return load(target)


def has_errors(mod):
    return any(finding.severity == "error" for finding in check(mod))


def working_pieces(mod):
    """The uses that players can load: declared, and in the clone under exactly that name."""
    working = mod.declarations.declared & mod.tree.files
    return {use.pointer for path in working for use in mod.setup.index.loads.get(path, ())}


@pytest.mark.parametrize("ignorecase", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_staged_is_what_a_clone_gets_and_fix_makes_it_no_worse(
    committed, tmp_path_factory, monkeypatch, seed, ignorecase
):
    root = committed(*PATHS, files={"models/chip.meta.json": {}}, ignorecase=ignorecase)
    author, clone, host = Author(root, seed), tmp_path_factory.mktemp("clone") / "mod", this_computer()
    for _ in range(3):
        for _ in range(3):
            author.act()
        staged = host._replace(files=GitTree(Git(host.run_git, str(root)), None))
        assert summary(Mod.load(staged, str(root), RULES)) == summary(clone_of_the_index(root, clone))

        git(root, "add", *JSON)
        before = clone_of_the_index(root, clone)
        was_working, was_sound = working_pieces(before), not has_errors(before)
        monkeypatch.setattr(sys, "argv", ["diceytable-ls", "check", "--fix", str(root)])
        assert main() in (0, 1)
        git(root, "add", *JSON)
        after = clone_of_the_index(root, clone)
        assert was_working <= working_pieces(after) and not (was_sound and has_errors(after))
