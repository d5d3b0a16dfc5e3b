"""The part of `unknown-reference` whose ids are defined in scripts, and not in JSON."""

from collections.abc import Iterator

from diceytable_ls.game.setup_scripts import bot_handlers, handler_fields
from diceytable_ls.lint.problem import At, Problem
from diceytable_ls.lint.shared.fixes import with_correction
from diceytable_ls.mod.mod import Mod
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.spelling import sure_slip_of
from diceytable_ls.text.wording import Suggester, did_you_mean, listed


def unknown_handlers(mod: Mod) -> Iterator[Problem]:
    """A problem for each bot whose handler the scene's scripts surely do not register."""
    fields = handler_fields(mod)
    if not fields or not (handlers := bot_handlers(mod)).is_complete:
        return
    registered, suggester = frozenset(handlers.by_id), Suggester()
    for pointer, name in fields:
        if not name or name in registered:
            continue
        near = suggester.nearest(name, registered)
        advice = did_you_mean(near, f"Choose one that they do: {listed(sorted(registered))}.")
        message = f"It probably cannot play. The scene's scripts register no handler {quote(name)}. {advice}"
        yield with_correction(mod.manifest, At(pointer), message, near, evident=sure_slip_of(name, registered) == near)
