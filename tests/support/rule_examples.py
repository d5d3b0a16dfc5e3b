"""What `check --rev` finds in the rules' examples, for the web page to be held against."""

from diceytable_ls.lint.catalog import RULES
from tests.support.examples import write_example
from tests.support.mods import check
from tests.support.page_session import on_main

# These need a history of their own, or end the command.
APART = sorted(code for code, rule in RULES.items() if rule.bad.in_git or rule.bad.published or "settings" in code)


def repository_of_examples(folder):
    """The bad and the good example of every other rule, as mods side by side."""
    for code in RULES.keys() - APART:
        write_example(folder / code / "bad", RULES[code].bad)
        write_example(folder / code / "good", RULES[code].good)
    return on_main(folder)


def found_by_command(folder):
    """Each finding as its code, its severity, its place and its message without the subject."""
    return sorted(
        (
            one["code"],
            one["severity"],
            f"{one['path']}, line {one['line']}",
            one["message"].removeprefix(f"{one['subject']}: "),
        )
        for one in check(folder, "--rev", "HEAD")
    )
