"""Every rule, by its code. A rule is in here by standing in one of these modules."""

from diceytable_ls.lint.rule import Rule
from diceytable_ls.lint.rules import (
    declarations,
    engine,
    entry,
    ids,
    keys,
    leftovers,
    media,
    paths,
    publishing,
    reading,
    script,
    undeclared,
    values,
)

_FAMILIES = (
    reading,
    keys,
    values,
    engine,
    undeclared,
    paths,
    declarations,
    media,
    entry,
    publishing,
    ids,
    leftovers,
    script,
)
RULES = {rule.code: rule for family in _FAMILIES for rule in vars(family).values() if isinstance(rule, Rule)}
