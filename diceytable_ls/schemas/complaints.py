"""Our own words for a broken assertion. Those of jsonschema are written for programmers."""

from typing import Any

from diceytable_ls.schemas.facts import Violation
from diceytable_ls.text.quoting import quote, shown
from diceytable_ls.text.wording import counted, name_of_value

_TYPE_NAMES = {
    "object": "an object in { }",
    "array": "a list in [ ]",
    "string": "a string in quotes",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
}
_LIMITS = {
    "minimum": "cannot be below",
    "maximum": "cannot be above",
    "exclusiveMinimum": "must be above",
    "exclusiveMaximum": "must be below",
    "multipleOf": "must be a multiple of",
}
_SIZES = {
    "minLength": ("needs at least", "character"),
    "maxLength": ("can have at most", "character"),
    "minItems": ("needs at least", "item"),
    "maxItems": ("can have at most", "item"),
    "minProperties": ("needs at least", "key"),
    "maxProperties": ("can have at most", "key"),
}
_PHRASES = {
    "uniqueItems": "cannot hold the same item twice",
    "propertyNames": "is not allowed as a key here",
    "dependentRequired": "has a key that needs another beside it",
}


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
    if keyword in _LIMITS:
        return f"{_LIMITS[keyword]} {setting}"
    if (keyword, setting) == ("minLength", 1):
        return "cannot be empty"
    if keyword in _SIZES:
        verb, noun = _SIZES[keyword]
        return f"{verb} {counted(setting, noun)}"
    match keyword:
        case "const":
            return f"must be {shown(setting)}"
        case "enum":
            return f"must be {' or '.join(map(shown, setting))}"
        case "pattern":
            return f"must match the pattern {quote(setting)}"
    return _PHRASES.get(keyword, "is not allowed here in this form")
