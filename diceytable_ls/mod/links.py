"""Symbolic links. Where a clone has none, as is usual on Windows, git writes each as a plain file with its target."""

from diceytable_ls.mod.mod import Mod


def is_link_in_git_only(mod: Mod, path: str) -> bool:
    return mod.saved.is_link_in_git_only(path)


def target_of(mod: Mod, link: str) -> str | None:
    return mod.saved.link_target(link)
