"""What the commands share: paths as they are typed and shown, messages, and colour."""

import os
import sys

from diceytable_ls.files.locations import absolute, way_to
from diceytable_ls.files.system import Host
from diceytable_ls.text.quoting import printable

_DIFF_COLORS = {"+": "GREEN", "-": "RED", "@": "CYAN"}


class UsageError(Exception):
    """The command cannot do its job. It ends with exit code 2."""


def harmless(text: str) -> str:
    """The text with no escape sequence for a terminal, and no command for a CI runner that reads the log."""
    return printable(text).replace("##[", "##\\[")


def location_of(host: Host, typed: str) -> str:
    return absolute(typed, host.working_folder, windows=host.files.is_windows)


def shown_path(host: Host, location: str) -> str:
    return way_to(location, host.working_folder, windows=host.files.is_windows)


def complain(message: str) -> None:
    print(f"diceytable-ls: {harmless(message)}", file=sys.stderr)


def colored(text: str, color: str) -> str:
    """The text in a colour, where the output takes one. `color` is a name in colorama's Fore."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    import colorama

    colorama.just_fix_windows_console()
    return f"{getattr(colorama.Fore, color)}{text}{colorama.Fore.RESET}"


def colored_diff_line(line: str) -> str:
    return colored(line, _DIFF_COLORS[line[0]]) if line[0] in _DIFF_COLORS else line
