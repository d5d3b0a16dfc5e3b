"""jsonschema decides every violation. It is slow to import and to run, so a quick filter spares it most values."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, TypeGuard

from diceytable_ls.schemas.export import export_assertions
from diceytable_ls.schemas.facts import Violation
from diceytable_ls.schemas.field import Field
from diceytable_ls.schemas.loading import Schema
from diceytable_ls.syntax.nodes import Pointer

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

# Each says, of a keyword's setting and a value, that the value surely passes. A keyword without one goes to jsonschema.
_PROOFS: dict[str, Callable[[Any, Any], bool]] = {
    "required": lambda keys, value: type(value) is dict and all(key in value for key in keys),
    "minimum": lambda limit, value: is_number(value) and value >= limit,
    "maximum": lambda limit, value: is_number(value) and value <= limit,
    "minLength": lambda limit, value: type(value) is str and len(value) >= limit,
    # Only for strings: Python takes 1 and True for equal, and JSON does not.
    "enum": lambda choices, value: type(value) is str and value in choices,
}
_BLIND_TO_CONTENT = frozenset({"type", "required", "minimum", "maximum"})


def violations(field: Field, value: Any, pointer: Pointer) -> list[Violation]:
    """The field's own assertions that the value breaks. The fields of its members and items are not asked."""
    if is_surely_valid(field, value):
        return []
    errors = _closest(_validator(field).iter_errors(_without_content(field, value)))
    found = list(dict.fromkeys(_violation(field, error, pointer) for error in errors))
    # A value of the wrong type breaks its other assertions for that one reason.
    mistyped = {violation.pointer for violation in found if violation.keyword == "type"}
    return [violation for violation in found if violation.keyword == "type" or violation.pointer not in mistyped]


def is_surely_valid(field: Field, value: Any) -> bool:
    """The quick filter. False only means that jsonschema must be asked."""
    if value is None and field.accepts_null:
        return True
    if type(value) not in field.python_types:
        return False
    for keyword, setting in field.assertions.items():
        if keyword != "type" and not (keyword in _PROOFS and _PROOFS[keyword](setting, value)):
            return False
    return True


def is_number(value: object) -> TypeGuard[float]:
    """Whether the value is a JSON number. Python counts True and False as numbers; JSON does not."""
    return type(value) in (int, float)


@cache
def _validator(field: Field) -> "Validator":
    from jsonschema import Draft202012Validator

    return Draft202012Validator(export_assertions(field))


def _without_content(field: Field, value: Any) -> Any:
    """The value emptied, where the field's assertions do not look inside it.

    jsonschema prints the value into messages that we never show, which is slow for a large one.
    """
    if not _BLIND_TO_CONTENT.issuperset(field.assertions):
        return value
    if isinstance(value, dict):
        return dict.fromkeys(value)
    return [] if isinstance(value, list) else value


def _closest(errors: Iterable["ValidationError"]) -> Iterator["ValidationError"]:
    """The errors that say best what is wrong. For a union, they are those of its one branch with the value's type."""
    for error in errors:
        branches = [branch for branch in _branches(error) if not _types_wanted(branch)]
        if len(branches) == 1:
            yield from _closest(branches[0])
        else:
            yield error


def _branches(error: "ValidationError") -> list[list["ValidationError"]]:
    """The errors of each branch of an `anyOf` or `oneOf` that nothing matched."""
    branches: dict[object, list[ValidationError]] = {}
    for cause in error.context or []:
        index = cause.relative_schema_path[0] if cause.relative_schema_path else None
        branches.setdefault(index, []).append(cause)
    return list(branches.values())


def _types_wanted(branch: list["ValidationError"]) -> list[str]:
    """The types that a branch takes, if it refused the value for its type."""
    for error in branch:
        if error.validator == "type" and not error.relative_path:
            wanted: Any = error.validator_value
            return [wanted] if isinstance(wanted, str) else list(wanted)
    return []


def _violation(field: Field, error: "ValidationError", pointer: Pointer) -> Violation:
    place = (*pointer, *error.absolute_path)
    keyword = str(error.validator)
    if error.validator is None:  # The schema `false`.
        keyword = "false"
    if _is_about_a_key(error):
        return Violation((*place, str(error.instance)), "propertyNames", field)
    wanted = [_types_wanted(branch) for branch in _branches(error)]
    if wanted and all(wanted):
        names = list(dict.fromkeys(name for types in wanted for name in types))
        return Violation(place, "type", _field_asserting({"type": names}))
    if len(error.absolute_schema_path) == 1 and keyword in field.assertions:
        return Violation(place, keyword, field)
    return Violation(place, keyword, _field_asserting({keyword: error.validator_value}))


def _is_about_a_key(error: "ValidationError") -> bool:
    return "propertyNames" in error.absolute_schema_path and isinstance(error.instance, str)


def _field_asserting(assertion: Schema) -> Field:
    """A field for an assertion from inside `allOf`, `then` and the like. Equal assertions get the same one."""
    key = repr(assertion)
    if key not in _inner_fields:
        _inner_fields[key] = Field(assertion, optional=False)
    return _inner_fields[key]


_inner_fields: dict[str, Field] = {}
