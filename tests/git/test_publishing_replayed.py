"""Random drafts, hand edits and publishes. `check` warns exactly when git, without renames, cannot merge."""

import json
import random
import shlex

import pytest

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import check
from tests.support.findings import load
from tests.support.git import git
from tests.support.mods import MANIFEST, manifest, minified, piece, png, pretty, setup
from tests.support.platform import Platform


def sidecar(name):
    return pretty({"name": name, "tags": [f"{name} {number}" for number in range(12)]})


START = {
    MANIFEST: manifest(assets=[f"{name}.png" for name in "aeimquy"]),
    "setup.json": minified(setup(objects=[piece()])),
    "README.md": "".join(f"Rule {number}\n" for number in range(8)),
    "art/board.png": png(),
    "models/pawn.meta.json": sidecar("pawn"),
    "models/rook.meta.json": sidecar("rook"),
}


class Edits:
    """What an author or the platform's editor does to the checked-out branch. Each gives the files to write."""

    def __init__(self, root, chance):
        self._root, self._chance = root, chance

    def any(self):
        kinds = [self.declare] * 4 + [self.change_a_line] * 4
        kinds += [self.move_a_piece, self.add_a_picture, self.delete, self.rename, self.move_a_folder]
        return self._chance.choice(kinds)()

    def declare(self):
        value = json.loads((self._root / MANIFEST).read_bytes())
        assets = set(value["assets"]) ^ {self._chance.choice("abcefgijkmnoqrsuvwy") + ".png"}
        return {MANIFEST: value | {"assets": sorted(assets)}}

    def move_a_piece(self):
        return {"setup.json": minified(setup(objects=[piece() | {"position": {"x": self._chance.randrange(3)}}]))}

    def change_a_line(self):
        path = self._chance.choice([*self._files("*.meta.json"), "README.md"])
        lines = (self._root / path).read_bytes().split(b"\n")
        number = self._chance.randrange(3, 8)
        lines[number] = lines[number].replace(b" ", b"  ", 1)
        return {path: b"\n".join(lines)}

    def add_a_picture(self):
        return {
            self._chance.choice(["art/board.png", "art/new.png", "models/new.png"]): png(self._chance.randrange(999))
        }

    def delete(self):
        return dict.fromkeys(self._one_of(self._files("*.meta.json", "*.png")))

    def rename(self):
        paths = self._one_of(self._files("*.meta.json"))
        return self._moved({path: path.replace(".meta", f"{self._chance.randrange(2)}.meta") for path in paths})

    def move_a_folder(self):
        return self._moved({path: path.replace("models/", "pieces/") for path in self._files("models/*")})

    def _moved(self, new_paths):
        return dict.fromkeys(new_paths) | {new: (self._root / old).read_bytes() for old, new in new_paths.items()}

    def _one_of(self, paths):
        return self._chance.sample(paths, min(1, len(paths)))

    def _files(self, *patterns):
        return git(self._root, "ls-files", *patterns).split()


def warning(root):
    """The warning's message, with the notes below it. Empty if there is none."""
    problems = [one.problem for one in check(load(root), rules=[RULES["publish-conflict"]]) if one.severity != "info"]
    return " ".join(part.message for problem in problems for part in (problem, *problem.related))


@pytest.mark.parametrize("seed", range(3))
def test_check_warns_exactly_when_the_publish_conflicts(tmp_path, seed):
    chance, platform = random.Random(seed), Platform(tmp_path, START)
    git(tmp_path, "config", "merge.renames", "false")
    # Before git 2.50, only this strategy heeds that setting.
    git(tmp_path, "config", "pull.twohead", "recursive")
    edits, outcomes = Edits(tmp_path, chance), set()
    for number in range(12):
        for _ in range(chance.randint(1, 3)):
            platform.upload(edits.any())
        with platform.on_wip():
            for _ in range(chance.randint(1, 3)):
                platform.upload(edits.any())
        message = warning(tmp_path)
        assert bool(message) != platform.publish(), f"publish {number}"
        outcomes.add(bool(message))
        if message:
            git(tmp_path, *shlex.split(message.split("`")[1])[1:])
            platform.upload({})
            assert not warning(tmp_path)
            assert platform.publish()
    assert outcomes == {True, False}
