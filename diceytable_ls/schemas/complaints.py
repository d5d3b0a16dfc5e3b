"""Our own words for a broken assertion. Those of jsonschema are written for programmers."""

from typing import Any

from diceytable_ls.schemas.facts import Violation
from diceytable_ls.text.quoting import clip, quote, to_json
from diceytable_ls.text.wording import counted, listed, name_of_value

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
    "contains": "lacks an item of the sort that it needs",
    "minContains": "has too few items of the sort that it needs",
    "maxContains": "has too many items of one sort",
    "propertyNames": "is not allowed as a key here",
    "additionalProperties": "has a key that is not allowed here",
    "unevaluatedProperties": "has a key that is not allowed here",
    "items": "has more items than are allowed here",
    "unevaluatedItems": "has an item that is not allowed here",
    "anyOf": "has none of the forms that are allowed here",
    "oneOf": "must have exactly one of the forms that are allowed here",
}
_LONGEST_CHOICES = 200


def type_names(types: list[str]) -> str:
    """The JSON types in an author's words. Null goes without saying beside another type."""
    return " or ".join(_TYPE_NAMES[name] for name in types if name != "null") or "null"


def is_about_key(violation: Violation) -> bool:
    """Whether a member is refused for its key, whatever its value."""
    return violation.keyword == "propertyNames" or violation.field.is_forbidden


def complaint(violation: Violation, value: Any) -> str:
    """A sentence for any assertion but `type` and `required`, which have rules of their own."""
    setting = violation.field.assertions.get(violation.keyword)
    return f"{name_of_value(violation.pointer, violation.field.noun)} {_predicate(violation.keyword, setting, value)}."


def _predicate(keyword: str, setting: Any, value: Any) -> str:
    if keyword in _LIMITS:
        return f"{_LIMITS[keyword]} {setting}"
    if (keyword, setting) == ("minLength", 1):
        return "cannot be empty"
    if keyword in _SIZES:
        verb, noun = _SIZES[keyword]
        return f"{verb} {counted(setting, noun)}"
    match keyword:
        case "const":
            return f"must be {to_json(setting)}"
        case "enum":
            return f"must be {clip(' or '.join(map(to_json, setting)), _LONGEST_CHOICES)}"
        case "pattern":
            return f"must match the pattern {quote(setting)}"
        case "dependentRequired":
            return _lacking_companions(setting, value)
        case "not" if not setting:
            return "is not allowed here"
    return _PHRASES.get(keyword, "holds a value that is not allowed here")


def _lacking_companions(companions: dict[str, list[str]], members: dict[str, Any]) -> str:
    phrases = []
    for key, needed in companions.items():
        absent = [other for other in needed if other not in members]
        if key in members and absent:
            phrases.append(f"has {quote(key)}, so it needs {listed(absent, 'and')} too")
    return ", and ".join(phrases)
