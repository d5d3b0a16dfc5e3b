"""jsonschema decides every violation. It is slow to import and to run, so it is asked only about suspects."""

from functools import cache
from typing import TYPE_CHECKING, Any, TypeGuard

from diceytable_ls.schemas.field import Field

if TYPE_CHECKING:
    from jsonschema.protocols import Validator


def broken_keywords(field: Field, value: Any) -> list[str]:
    """Judges the value itself, not what it holds."""
    if not _is_suspect(field, value):
        return []
    # jsonschema prints the value into messages that we never show.
    outline = dict.fromkeys(value) if isinstance(value, dict) else [] if isinstance(value, list) else value
    return list(dict.fromkeys(str(error.validator) for error in _validator(field).iter_errors(outline)))


def is_number(value: object) -> TypeGuard[float]:
    """Python counts True and False as numbers; JSON does not."""
    return type(value) in (int, float)


def _is_suspect(field: Field, value: Any) -> bool:
    if type(value) not in field.python_types:
        return True
    if isinstance(value, dict):
        return any(key not in value for key in field.required)
    if is_number(value):
        return not field.assertions.get("minimum", value) <= value <= field.assertions.get("maximum", value)
    return False


@cache
def _validator(field: Field) -> "Validator":
    from jsonschema import Draft202012Validator

    return Draft202012Validator(field.assertions)
