"""Our own words for a broken assertion. Those of jsonschema are written for programmers."""

from typing import Any

from diceytable_ls.schemas.facts import Violation
from diceytable_ls.text.quoting import shown
from diceytable_ls.text.wording import counted, name_of_value

_TYPE_NAMES = {
    "object": "an object in { }",
    "array": "a list in [ ]",
    "string": "a string in quotes",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
}
# What each keyword says of a value. {} stands for the keyword's setting.
_PREDICATES = {
    "minimum": "cannot be below {}",
    "maximum": "cannot be above {}",
    "exclusiveMinimum": "must be above {}",
    "exclusiveMaximum": "must be below {}",
    "multipleOf": "must be a multiple of {}",
    "const": "must be {}",
    "pattern": "must match the pattern {}",
    "uniqueItems": "cannot hold the same item twice",
    "propertyNames": "is not allowed as a key here",
    "dependentRequired": "has a key that needs another beside it",
}
# What the keywords count that end so, such as minLength and maxItems.
_COUNTED = {"Length": "character", "Items": "item", "Properties": "key"}


def type_names(types: list[str]) -> str:
    """The JSON types in an author's words. Null goes without saying beside another type."""
    return " or ".join(_TYPE_NAMES[name] for name in types if name != "null") or "null"


def is_about_key(violation: Violation) -> bool:
    """Whether a member is refused for its key, whatever its value."""
    return violation.keyword == "propertyNames" or violation.field.is_forbidden


def complaint(violation: Violation) -> str:
    """A sentence for any assertion but `type` and `required`, which have rules of their own."""
    setting = violation.field.assertions.get(violation.keyword)
    return f"{name_of_value(violation.pointer, violation.field.noun)} {_predicate(violation.keyword, setting)}."


def _predicate(keyword: str, setting: Any) -> str:
    if (keyword, setting) == ("minLength", 1):
        return "cannot be empty"
    if noun := _COUNTED.get(keyword[3:]):
        return f"{'needs at least' if keyword.startswith('min') else 'can have at most'} {counted(setting, noun)}"
    if keyword == "enum":
        return f"must be {' or '.join(map(shown, setting))}"
    return _PREDICATES.get(keyword, "is not allowed here in this form").format(shown(setting))
