"""Printing a mod's text so that it stays text, and colour where a person is looking."""

import os
import sys

from diceytable_ls.text.quoting import printable


class UsageError(Exception):
    """The command cannot do its job. It ends with exit code 2."""


def harmless(text: str) -> str:
    """No escape sequence for a terminal, and no command for a CI runner that reads the log."""
    return printable(text).replace("##[", "##\\[")


def shown_path(absolute: str) -> str:
    try:
        return os.path.relpath(absolute).replace(os.sep, "/")
    except ValueError:  # On another drive.
        return absolute.replace(os.sep, "/")


def complain(message: str) -> None:
    print(f"diceytable-ls: {harmless(message)}", file=sys.stderr)


def colored(text: str, color: str) -> str:
    """`color` is a name in colorama's Fore."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    import colorama

    colorama.just_fix_windows_console()
    return f"{getattr(colorama.Fore, color)}{text}{colorama.Fore.RESET}"
