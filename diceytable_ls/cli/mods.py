"""The mods that the paths on a command line mean."""

from collections.abc import Callable, Iterable

from diceytable_ls.cli.terminal import UsageError, location_of, shown_path
from diceytable_ls.files.locations import folders_upward, join, parent, way_to
from diceytable_ls.files.system import Host
from diceytable_ls.git.command import Git, GitError
from diceytable_ls.git.tree import SUBMODULE_MODE, GitTree
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.mod.discovery import advice_on_misnamed_manifest, root_above, roots_below, status_of
from diceytable_ls.mod.mod import Mod
from diceytable_ls.mod.parts import require_every_part, roots_not_downloaded
from diceytable_ls.schemas.conventions import MANIFEST
from diceytable_ls.text.lines import LineIndex
from diceytable_ls.text.quoting import quote

# Given the host and a location, the host to look in instead, and where that location is in it.
LookIn = Callable[[Host, str], tuple[Host, str]]


def find_mods(
    host: Host, paths: Iterable[str], engine_version: str | None = None, look_in: LookIn | None = None
) -> list[Mod]:
    """The mods that these paths mean.

    For a folder, every mod at or below it. For a file, or a folder with none, the mod that holds it.
    """
    mods: dict[str, Mod] = {}
    for path in paths:
        location = location_of(host, path)
        its_host, location = look_in(host, location) if look_in else (host, location)
        for root in _roots(its_host, location, path):
            # Two spellings, or a link, can lead to one mod.
            if (real_root := its_host.files.real_location(root)) not in mods:
                mods[real_root] = load_mod(its_host, root, engine_version)
    return list(mods.values())


def load_mod(host: Host, root: str, engine_version: str | None = None) -> Mod:
    """A mistake in its settings file ends the command."""
    mod = Mod.load(host, root, RULES, engine_version)
    if isinstance(host.files, GitTree):
        try:
            require_every_part(mod, host.files)
        except GitError as error:
            raise _cannot_read(host, root, host.files.revision, error) from None
    file = mod.settings_file
    if file.error:
        line = LineIndex(file.text).line_of(file.error.span.start) + 1
        raise UsageError(f"{shown_path(host, mod.location(file.path))}, line {line}: {file.error.message}")
    return mod


def what_git_holds(host: Host, location: str, revision: str | None) -> tuple[Host, str]:
    """The index, or a commit, of the repository around the location, which need not exist on disk any more."""
    files = host.files
    statuses = ((folder, status_of(files, folder)) for folder in folders_upward(location))
    folder = next((folder for folder, status in statuses if status and status.is_folder), location)
    real_folder = files.real_location(folder)
    try:
        tree = GitTree(Git(host.run_git, real_folder), revision, is_windows=files.is_windows)
    except GitError as error:
        raise _cannot_read(host, folder, revision, error) from None
    way_down = way_to(location, folder)
    return host._replace(files=tree), real_folder if way_down == "." else join(real_folder, way_down)


def _cannot_read(host: Host, folder: str, revision: str | None, error: GitError) -> UsageError:
    wanted = "git's index" if revision is None else quote(revision)
    return UsageError(f"cannot read {wanted} in {quote(shown_path(host, folder))}: {error}.")


def _roots(host: Host, location: str, typed: str) -> list[str]:
    status = status_of(host.files, location)
    in_git = " in what git holds" if isinstance(host.files, GitTree) else ""
    if status is None:
        raise UsageError(f"{quote(typed)} does not exist{in_git}.")
    roots = roots_below(host, location) if status.is_folder else []
    if isinstance(host.files, GitTree):
        # A mod that the author has not even downloaded must not stop every commit.
        absent = roots_not_downloaded(location, host.files) - {location}
        roots = [root for root in roots if root not in absent] or roots
    folder = location if status.is_folder else parent(location)
    if not roots and (root := root_above(host.files, folder)):
        roots = [root]
    if not roots:
        where = "in, below or above" if status.is_folder else "above"
        advice = _why_one_may_be_overlooked(host, location) if status.is_folder else ""
        if near_miss := advice_on_misnamed_manifest(host, folder):
            advice = f" {near_miss}"
        raise UsageError(f"no mod found{in_git}: there is no {MANIFEST} {where} {quote(typed)}.{advice}")
    return roots


def _why_one_may_be_overlooked(host: Host, folder: str) -> str:
    if not isinstance(host.files, GitTree):
        return " A mod that git ignores counts only if you name it."
    has_submodule = any(entry.mode == SUBMODULE_MODE for entry in host.files.entries_below(folder).values())
    return " A mod in a submodule counts only if you name it." if has_submodule else ""
