"""The mods that the paths on a command line mean."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from diceytable_ls.cli.terminal import UsageError, location_of, shown_path
from diceytable_ls.files.locations import parent
from diceytable_ls.files.system import Host, nearest_folder
from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.tree import GitTree
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.mod.discovery import advice_on_misnamed_manifest, root_above, roots_below, status_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.parts import require_every_part
from diceytable_ls.schemas.conventions import MANIFEST
from diceytable_ls.text.lines import LineIndex
from diceytable_ls.text.quoting import quote

_ADVICE_ON_FOLDER = "A mod that git ignores counts only if you name it. To start a mod, run: diceytable-ls init"


def find_mods(
    host: Host, paths: Iterable[str], engine_version: str | None = None, *, in_git: bool = False, rev: str | None = None
) -> list[Mod]:
    """The mods that these paths mean: every mod at or below a folder, or else the mod that holds the path.

    With `in_git` they are read from the commit `rev`, or from git's index if there is none.
    """
    mods: dict[str, Mod] = {}
    for path in paths:
        its_host, location = host, location_of(host, path)
        if in_git:
            folder, location = nearest_folder(host.files, location)
            with _git_failure_ends_command(host, folder, rev):
                tree = GitTree(Git(host.run_git, folder), rev, is_windows=host.files.is_windows)
            its_host = host._replace(files=tree)
        for root in _roots(its_host, location, path):
            # Two spellings, or a link, can lead to one mod.
            if (real_root := its_host.files.real_location(root)) not in mods:
                mods[real_root] = load_mod(its_host, root, engine_version)
    return list(mods.values())


def load_mod(host: Host, root: str, engine_version: str | None = None) -> Mod:
    """The mod in this folder. A mistake in its settings file ends the command."""
    mod = Mod.load(host, root, RULES, engine_version)
    if isinstance(host.files, GitTree):
        with _git_failure_ends_command(host, root, host.files.revision):
            require_every_part(mod, host.files)
    file = mod.settings_file
    if file.error:
        line = LineIndex(file.text).line_of(file.error.span.start) + 1
        raise UsageError(f"{shown_path(host, mod.location(file.path))}, line {line}: {file.error.message}")
    return mod


@contextmanager
def _git_failure_ends_command(host: Host, folder: str, revision: str | None) -> Iterator[None]:
    try:
        yield
    except GitError as error:
        wanted = "what is staged" if revision is None else f"the commit {quote(revision)}"
        raise UsageError(f"cannot read {wanted} in {quote(shown_path(host, folder))}: {error}.") from None


def _roots(host: Host, location: str, typed: str) -> list[str]:
    """The folders of the mods that one path means. If there are none, the command ends."""
    files, status = host.files, status_of(host.files, location)
    in_git = ""
    if isinstance(files, GitTree):
        in_git = " in what is staged" if files.revision is None else f" in the commit {quote(files.revision)}"
    if status is None:
        raise UsageError(f"{quote(typed)} does not exist{in_git}.")
    folder, roots = (location, roots_below(host, location)) if status.is_folder else (parent(location), [])
    if roots:
        return roots
    if root := root_above(files, folder):
        return [root]
    where = "in, below or above" if status.is_folder else "above"
    advice = advice_on_misnamed_manifest(host, folder) or (_ADVICE_ON_FOLDER if status.is_folder and not in_git else "")
    raise UsageError(f"no mod found{in_git}: there is no {MANIFEST} {where} {quote(typed)}. {advice}".rstrip())
