"""What --fix would change, as a unified diff."""

import re
import sys
from collections.abc import Iterator

from diceytable_ls.cli.terminal import colored_diff_line, harmless, shown_path
from diceytable_ls.compare.excerpts import unified_diff
from diceytable_ls.edit.fixing import Fixed
from diceytable_ls.files.system import Host
from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.layout import expand, is_one_line


def diff_lines(host: Host, mod: Mod, fixed: Fixed) -> Iterator[str]:
    for path in fixed.paths:
        name = harmless(shown_path(host, mod.location(path)))
        old, new = mod.text(path), fixed.mod.text(path)
        if path in fixed.mod.recoded:
            yield f"# {name} is saved as plain UTF-8"
        if old == new:
            continue
        # A pipe gets a diff that can be applied; a person gets one that can be read.
        if sys.stdout.isatty() and is_one_line(old):
            yield f"# {name} is shown expanded, and stays on one line"
            old, new = expand(old), expand(new)
        yield from map(colored_diff_line, (f"--- a/{name}", f"+++ b/{name}"))
        for line in unified_diff(_lines(old), _lines(new)):
            yield colored_diff_line(_shown(line.removesuffix("\n")))
            if line[0] != "@" and not line.endswith("\n"):
                yield "\\ No newline at end of file"


def _lines(text: str) -> list[str]:
    """The text's lines, with their ends. As in git, only a line feed ends one."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _shown(line: str) -> str:
    """A line of the diff, made harmless to print.

    Tabs and a final carriage return stay, or the diff could not be applied.
    """
    ending = "\r" if line.endswith("\r") else ""
    shown = "\t".join(harmless(part) for part in line.removesuffix(ending).split("\t"))
    # A CI runner skips the leading spaces, and takes two colons for a command.
    return re.sub(r"\A(\s*)::", r"\1\\::", shown) + ending
