"""Every rule, by its code. A rule is in here by standing in a family: a module or a package of lint/rules/."""

from importlib import import_module
from pkgutil import iter_modules

from diceytable_ls.lint import rules
from diceytable_ls.lint.rule import AnyRule

_FAMILIES = [import_module(f"{rules.__name__}.{module.name}") for module in iter_modules(rules.__path__)]
_FOUND = [value for family in _FAMILIES for value in vars(family).values() if isinstance(value, AnyRule)]
RULES: dict[str, AnyRule] = {rule.code: rule for rule in sorted(_FOUND, key=lambda rule: rule.code)}
