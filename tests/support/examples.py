"""The rules' examples as folders."""

from diceytable_ls.lint.examples import files_of
from diceytable_ls.lint.rule import Stub
from tests.support.git import commit_all
from tests.support.mods import write_files


def write_example(root, example):
    files = files_of(example)
    if example.in_git:
        untracked = [path for path, one in example.files.items() if isinstance(one, Stub) and not one.is_tracked]
        commit_all(write_files(root, files | dict.fromkeys(untracked)))
    return write_files(root, files)
