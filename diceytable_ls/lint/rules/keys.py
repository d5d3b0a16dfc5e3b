"""Rules about which keys an object has, and the types of their values."""

import json
import re
from collections.abc import Iterator
from functools import partial

from diceytable_ls.lint.examples import manifest, scene
from diceytable_ls.lint.fixes import edit_fix, value_fix
from diceytable_ls.lint.problem import Problem
from diceytable_ls.lint.rule import Example, FileRule, rule
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.starter import starter_manifest
from diceytable_ls.schemas.facts import UnknownKey, Violation
from diceytable_ls.schemas.field import Field
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.syntax.nodes import Node, Pointer
from diceytable_ls.syntax.rewrite import put
from diceytable_ls.text.quoting import quote, to_json
from diceytable_ls.text.spelling import nearest
from diceytable_ls.text.wording import did_you_mean, subject

_TYPE_NAMES = {
    "object": "an object in { }",
    "array": "a list in [ ]",
    "string": "a string in quotes",
    "number": "a number",
    "boolean": "true or false",
}
_VALUE_NAMES = {dict: "an object", list: "a list", str: "a string", int: "a number", float: "a number"}
_BARE_LITERAL = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?|true|false")


@rule(FileRule, "error", manifest(players={"min": "2"}), manifest(players={"min": 2}))
def wrong_type(file: JsonFile) -> Iterator[Problem]:
    """A known field holds the wrong kind of value, such as a number in quotes.

    Null is accepted in every optional field, and any value where the author picks the type. Among the plain
    values of a map whose keys are yours to choose, such as `metadata`, it is only a hint.

    Fix: a quick fix adds or removes the quotes or the brackets, where that is all it takes.
    """
    for pointer, keyword, field in file.survey.all(Violation):
        node = file.document.node(pointer) if keyword == "type" else None
        if node and not file.is_guessed(node):
            wanted = " or ".join(_TYPE_NAMES[name] for name in field.types)
            found = _VALUE_NAMES.get(type(node.value)) or to_json(node.value)
            fixes = [value_fix(file, node, value) for value in _conversions(file, node, field)][:1]
            if _may_be_the_authors_own(file, pointer):
                message = f"{subject(pointer)} is {wanted} in published mods, and here it is {found}."
                yield Problem(file.path, node.span, message, fixes, "hint")
            else:
                yield Problem(file.path, node.span, f"{subject(pointer)} must be {wanted}, but it is {found}.", fixes)


def _may_be_the_authors_own(file: JsonFile, pointer: Pointer) -> bool:
    """In a free-form map an author may pick a name that the platform has too, though hardly that of a path or an id."""
    field = file.field.at(pointer)
    is_plain = not (field.path or field.refers or field.properties)
    return is_plain and file.field.at(pointer[:-1]).is_free_form


def _conversions(file: JsonFile, node: Node, field: Field) -> Iterator[object]:
    if node.is_container or node.value is None:
        return
    if isinstance(node.value, str):
        if _BARE_LITERAL.fullmatch(node.value) and type(bare := json.loads(node.value)) in field.python_types:
            yield bare
    elif str in field.python_types:
        spelling = file.text[node.start : node.end]
        yield spelling + ".0" if spelling + ".0" in field.examples else spelling
    if field.items and type(node.value) in field.items.python_types:
        yield [node.value]


@rule(FileRule, "error", manifest(version=None), manifest(version="0.1.0"))
def missing_key(file: JsonFile) -> Iterator[Problem]:
    """A key is absent that the object makes no sense without.

    A manifest needs `schemaVersion`, `id`, `name`, `version` and `type`. Elsewhere we ask for very little,
    such as the `path` of a screenshot.

    Fix: a quick fix adds the key.
    """
    misspelt = {(*key.pointer[:-1], key.intended) for key in file.survey.all(UnknownKey)}
    for pointer, keyword, field in file.survey.all(Violation):
        for key in field.required if keyword == "required" else ():
            if key not in file.document.get(*pointer) and (*pointer, key) not in misspelt:
                addition = partial(put, file.document, (*pointer, key), _first_value(file, (*pointer, key)))
                message = f"The required key {quote(key)} is missing. {field.properties[key].description}"
                yield Problem(file.path, file.span(pointer), message, [edit_fix(f"Add {quote(key)}", file, addition)])


def _first_value(file: JsonFile, pointer: Pointer) -> object:
    if file.kind is FileKind.MANIFEST and len(pointer) == 1:
        name = file.document.get("name") or file.document.get("id")
        return starter_manifest(name if isinstance(name, str) else "")[str(pointer[0])]
    field = file.field.at(pointer)
    return {key: field.properties[key].blank for key in field.required} or field.blank


@rule(FileRule, "warning", manifest(licence="MIT"), manifest(license="MIT"))
def misspelled_key(file: JsonFile) -> Iterator[Problem]:
    """An unknown key is one slip away from a known key that is absent.

    A slip is letter case, a separator, or one wrong, missing, extra or swapped letter. A change in a digit
    or an axis letter, as in `offsetZ`, is no slip.

    Fix: a quick fix corrects the key.
    """
    for pointer, intended in file.survey.all(UnknownKey):
        if intended:
            is_required = intended in file.field.at(pointer[:-1]).required
            outcome = f"the required {quote(intended)} is missing" if is_required else "its value is probably not read"
            message = f"{subject(pointer)} is not a known key, so {outcome}. {did_you_mean(intended)}"
            key = file.document.node(pointer).head
            is_guess = _may_be_the_authors_own(file, (*pointer[:-1], intended))
            yield Problem(file.path, key.span, message, [value_fix(file, key, intended)], "hint" if is_guess else None)


@rule(FileRule, "hint", manifest(mascot="owl"), manifest(summary="With an owl"))
def unknown_key(file: JsonFile) -> Iterator[Problem]:
    """A key that we have not seen in the documentation or in a published mod.

    The platform gains fields all the time, so it may well be right. Each name is reported once a file, and
    never in a map whose keys are yours to choose, such as `metadata`.
    """
    seen = set()
    for pointer, intended in file.survey.all(UnknownKey):
        name = str(pointer[-1])
        if not intended and name not in seen:
            seen.add(name)
            absent = frozenset(file.field.at(pointer[:-1]).properties.keys() - file.document.get(*pointer[:-1]).keys())
            near = nearest(name, absent)
            key = file.document.node(pointer).head
            message = (
                f"{quote(name)} is not a key that we know here. It may be new to the platform. {did_you_mean(near)}"
            )
            yield Problem(file.path, key.span, message.strip(), [value_fix(file, key, near)] if near else [])


@rule(
    FileRule,
    "info",
    Example({"entry": {"setup": "setup.json"}}, {"setup.json": {"objects": []}}),
    scene({"objects": []}),
)
def older_setup(file: JsonFile) -> Iterator[Problem]:
    """The setup has neither `sceneId` nor `environment`.

    The documentation implies an older format, and we have no sample of it. Rather than guess, we check
    only the file's syntax and its paths.
    """
    if file.is_older_setup:
        message = (
            'This setup has neither "sceneId" nor "environment", so it may be in an older format that we do not'
            " know. Only its syntax and its paths are checked."
        )
        yield Problem(file.path, file.span(()), message)
