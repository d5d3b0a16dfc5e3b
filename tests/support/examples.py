"""The rules' examples as folders."""

from diceytable_ls.lint.rule import Stub
from diceytable_ls.lint.shared.examples import files_of
from tests.support.git import commit_all
from tests.support.mods import write_files
from tests.support.platform import Platform


def write_example(root, example):
    files = files_of(example)
    if example.published:
        platform = Platform(root, files_of(example.published))
        platform.save(files_of(example.draft))
        commit_all(write_files(root, files))
    elif example.in_git:
        untracked = [path for path, one in example.files.items() if isinstance(one, Stub) and not one.is_tracked]
        commit_all(write_files(root, files | dict.fromkeys(untracked)))
    return write_files(root, files)
