"""Our reading of .gitignore in a folder that is no repository, against git's own."""

import subprocess
from itertools import product
from random import Random

from diceytable_ls.mod.mod import Mod
from tests.support.findings import in_memory
from tests.support.mods import write_files

FOLDERS = ("", "t/", "t/u/", "u/", "u/t/")
PATHS = [folder + name for folder, name in product(FOLDERS, ("a.png", "b.json"))]
PARTS = ("*", "**", "t", "u", "*.png", "a.*", "[ab].json", "?")


def random_pattern(random):
    path = "/".join(random.choices(PARTS, k=random.choice([1, 1, 2, 3])))
    return random.choice(["", "", "!", "!", "/", "!/"]) + path + random.choice(["", "", "/", " "])


def test_we_ignore_what_git_ignores(tmp_path):
    random = Random(0)
    write_files(tmp_path, dict.fromkeys(PATHS, ""))
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    for _ in range(300):
        sizes = {".gitignore": 5, "t/.gitignore": 1}
        files = {path: "\n".join(random_pattern(random) for _ in range(size)) for path, size in sizes.items()}
        write_files(tmp_path, files)
        without_git = in_memory(dict.fromkeys(PATHS, b"") | {path: text.encode() for path, text in files.items()})
        ours = Mod.load(without_git, "/mod", ()).tree.ignored
        command = ["git", "-c", "core.excludesFile=", "check-ignore", *PATHS]
        ignored = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout.split()
        assert [path for path in PATHS if path in ours] == ignored, files


def test_among_thousands_of_patterns_each_still_counts():
    patterns = [form.format(number) for number in range(300) for form in ("draft-{}.png", "tmp{}/", "*.v{}", "a/b{}*")]
    ignored = {"x/draft-7.png", "tmp299/a.png", "a.v12", "a/b250x"}
    kept = {"draft-300.png", "tmp7", "a.v12x", "x/a/b250x", "draft-8.png"}
    files = dict.fromkeys(ignored | kept, b"") | {".gitignore": "\n".join([*patterns, "!draft-8.*"]).encode()}
    assert Mod.load(in_memory(files), "/mod", ()).tree.ignored == ignored
