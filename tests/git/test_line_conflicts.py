"""Our verdict on a line merge, held against real git's."""

import json
import random
import subprocess

from diceytable_ls.git.line_conflicts import lines_conflict
from tests.support.git import git


def conflicts_in_git(folder, cases):
    """Merges all the (base, ours, theirs) in one go, each as a file, and gives the numbers of those that conflict."""
    commits = [("base", ""), ("ours", "from refs/heads/base\n"), ("theirs", "from refs/heads/base\n")]
    stream = b""
    for side, (branch, parent) in enumerate(commits):
        stream += f"commit refs/heads/{branch}\ncommitter T <t@example.com> 0 +0000\ndata 0\n{parent}".encode()
        for number, case in enumerate(cases):
            stream += b"M 644 inline %d\ndata %d\n%b\n" % (number, len(case[side]), case[side])
    git(folder, "init", "-q")
    subprocess.run(["git", "fast-import", "--quiet"], input=stream, cwd=folder, check=True)
    git(folder, "checkout", "-q", "ours")
    git(folder, "merge", "-q", "--no-edit", "theirs", check=False)
    return set(map(int, git(folder, "diff", "--name-only", "--diff-filter=U").split()))


def manifests(chance):
    """Three versions of a manifest, in which many lines repeat."""

    def credit():
        return {"paths": [f"{chance.randrange(30)}.webp"], "license": chance.choice(["CC0", "MIT"]), "own": True}

    def edited(base):
        value = json.loads(json.dumps(base))
        for _ in range(chance.randint(1, 3)):
            key = chance.choice(["assets", "credits"])
            items, new = value[key], credit() if key == "credits" else f"{chance.randrange(30)}.glb"
            start = chance.randint(0, len(items))
            items[start : start + chance.randint(0, 2)] = [new] * chance.randint(0, 1)
        return value

    assets = [f"{number}.webp" for number in range(chance.randint(0, 12))]
    base = {"assets": assets, "credits": [credit() for _ in range(chance.randint(0, 8))]}
    return [json.dumps(value, indent=2).encode() for value in (base, edited(base), edited(base))]


def test_it_nearly_always_agrees_with_git(tmp_path):
    """Where equal lines repeat, a change can be placed in several ways, and difflib's choice is not always git's."""
    chance = random.Random(1)
    cases = [manifests(chance) for _ in range(400)]
    expected = conflicts_in_git(tmp_path, cases)
    found = {number for number, case in enumerate(cases) if lines_conflict(*case)}
    assert 80 < len(expected) < 320
    assert (len(found - expected) <= 2, len(expected - found) <= 8) == (True, True)


def test_long_and_binary_files():
    def numbers(*changed):
        return b"".join(b"%d%b\n" % (number, b"!" * changed.count(number)) for number in range(10_000))

    assert lines_conflict(numbers(), numbers(7), numbers(9000)) is False
    assert lines_conflict(numbers(), numbers(9001), numbers(9000)) is True
    assert lines_conflict(numbers(), numbers(7, 9900), numbers(5000)) is None
    assert lines_conflict(b"\0\na\nb\nc\n", b"\0\nA\nb\nc\n", b"\0\na\nb\nC\n") is True
