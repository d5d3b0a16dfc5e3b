"""What --fix would change, as a unified diff."""

import re
import sys
from collections.abc import Iterator

from diceytable_ls.cli.terminal import colored, harmless, shown_path
from diceytable_ls.lint.fixing import Fixed
from diceytable_ls.mod.mod import Mod
from diceytable_ls.syntax.layout import expand, is_one_line
from diceytable_ls.text.line_diff import unified_diff

_COLORS = {"+": "GREEN", "-": "RED", "@": "CYAN"}


def diff_lines(mod: Mod, fixed: Fixed) -> Iterator[str]:
    for path in fixed.paths:
        name, old, new = (
            harmless(shown_path(mod.snapshot.host, mod.location(path))),
            mod.text(path),
            fixed.mod.text(path),
        )
        if path in fixed.mod.recoded:
            yield f"# {name} is saved as plain UTF-8"
        # A pipe gets a diff that can be applied; a person gets one that can be read.
        if sys.stdout.isatty() and is_one_line(old) and old != new:
            yield f"# {name} is shown expanded, and stays on one line"
            old, new = expand(old), expand(new)
        if old != new:
            yield from (colored(f"--- a/{name}", "RED"), colored(f"+++ b/{name}", "GREEN"))
        for line in unified_diff(_lines(old), _lines(new)):
            body = line.removesuffix("\n")
            shown = "\t".join(map(harmless, body.removesuffix("\r").split("\t"))) + "\r" * body.endswith("\r")
            # A CI runner skips the leading spaces, and takes two colons for a command.
            shown = re.sub(r"\A(\s*)::", r"\1\\::", shown)
            yield colored(shown, _COLORS[line[0]]) if line[0] in _COLORS else shown
            if body == line and not line.startswith("@"):
                yield "\\ No newline at end of file"


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)
