"""jsonschema decides every violation. It is slow to import and to run, so a quick filter spares it most values."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeGuard

from diceytable_ls.schemas.export import export_assertions
from diceytable_ls.schemas.facts import Violation
from diceytable_ls.schemas.field import Field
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


def violations(field: Field, value: Any, pointer: Pointer) -> list[Violation]:
    """The field's own assertions that the value breaks. The fields of its members and items are not asked."""
    if is_surely_valid(field, value):
        return []
    every = (_violation(field, error, pointer) for error in _validator(field).iter_errors(value))
    # jsonschema has an error for each required key that is absent.
    found = {(violation.pointer, violation.keyword): violation for violation in every}.values()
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


def _violation(field: Field, error: "ValidationError", pointer: Pointer) -> Violation:
    place = (*pointer, *error.absolute_path)
    if "propertyNames" in error.absolute_schema_path and isinstance(error.instance, str):
        return Violation((*place, error.instance), "propertyNames", field)
    # The schema `false` has no keyword.
    keyword = str(error.validator or "false")
    is_own = len(error.absolute_schema_path) == 1 and keyword in field.assertions
    return Violation(place, keyword, field if is_own else Field({keyword: error.validator_value}, optional=False))
