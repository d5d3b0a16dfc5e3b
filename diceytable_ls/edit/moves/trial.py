"""Trying a move out: the guard checks the mod with its files at their new places."""

from collections.abc import Callable

from diceytable_ls.edit.guard import Guard
from diceytable_ls.edit.moves.destinations import Destinations
from diceytable_ls.edit.plan import Plan
from diceytable_ls.files.moved_files import MovedFiles
from diceytable_ls.files.system import Host
from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.problem import Finding
from diceytable_ls.mod.mod import Mod


def try_move(host: Host, mod: Mod, plan: Plan, destinations: Destinations) -> tuple[Mod, list[Finding]]:
    """The mod after the move and the edits in `plan`, and the errors and warnings that those cause in it."""

    def new_path(path: str) -> str:
        return destinations.new_path(path) or f"../outside/{path}"

    # Git cannot be asked about a move that is not made, so the mod is seen without git on both sides.
    texts_before = _texts(mod)
    before = _rearranged(host, mod, texts_before, lambda path: path)
    after = _rearranged(host, mod, texts_before | dict(plan.texts), new_path)
    return after, Guard(before).caused(after, new_path)


def _texts(mod: Mod) -> dict[str, str]:
    """The text of each file that the rules read, since the editor's may differ from the saved one."""
    texts = {file.path: file.text for file in mod.json_files if file.path not in mod.unreadable}
    if mod.script:
        texts[mod.script.path] = mod.script.text
    return texts


def _rearranged(host: Host, mod: Mod, texts: dict[str, str], new_path: Callable[[str], str]) -> Mod:
    """The mod with these texts and with each file under its new path, in a folder that git knows nothing of."""
    tree = mod.tree
    # A folder that was not looked into moves as a whole.
    paths = (tree.files - tree.added) | tree.walk.closed | tree.walk.submodules
    places = {tree.on_disk(path): new_path(path) for path in paths}
    files = MovedFiles(host.files, mod.root, {old: new for old, new in places.items() if old != new})
    rearranged = Mod.load(Host(files, run_git=None), mod.root, RULES)
    return rearranged.with_buffers({new_path(path): text for path, text in texts.items()})
