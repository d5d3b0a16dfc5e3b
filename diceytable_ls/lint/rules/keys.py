"""Rules about which keys an object has, and the types of their values."""

import json
import re
from collections.abc import Iterator
from functools import partial

from diceytable_ls.game.starter import starter_manifest
from diceytable_ls.lint.problem import At, Problem
from diceytable_ls.lint.rule import Example, FileRule, rule
from diceytable_ls.lint.shared.examples import manifest, scene
from diceytable_ls.lint.shared.fixes import edit_fix, value_fix, with_correction
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.schemas.complaints import type_names
from diceytable_ls.schemas.facts import UnknownKey, Violation
from diceytable_ls.schemas.field import Field
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.schemas.paths import looks_like_path
from diceytable_ls.syntax.nodes import Node, Pointer
from diceytable_ls.syntax.rewrite import put
from diceytable_ls.text.quoting import quote, shown, to_json
from diceytable_ls.text.spelling import sure_slip_of
from diceytable_ls.text.wording import did_you_mean, name_of_value

_VALUE_NAMES = {dict: "an object", list: "a list", str: "a string", int: "a number", float: "a number"}
_OLDER_SETUP = Example({"entry": {"setup": "setup.json"}}, {"setup.json": {"objects": []}})
_BARE_LITERAL = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?|true|false")


@rule(FileRule, "error", manifest(players={"min": "2"}), manifest(players={"min": 2}))
def wrong_type(file: JsonFile) -> Iterator[Problem]:
    """A known field holds the wrong kind of value, such as a number in quotes.

    Every optional field may be `null`. A field whose type you pick, such as a script variable's `default`, may hold
    anything. In `metadata` you may have chosen a known key for a purpose of your own, so there the finding is mostly a
    hint.

    Fix: a quick fix adds or removes the quotes or the brackets, where that is all it takes.
    """
    for pointer, keyword, field in file.survey.all(Violation):
        if keyword != "type" or file.is_guessed(node := file.document.node(pointer)):
            continue
        wanted = type_names(field.types)
        found = _VALUE_NAMES.get(type(node.value)) or to_json(node.value)
        converted = _converted(file, node, field)
        is_guess = _may_be_the_authors_own(file, pointer)
        # A text with commas may mean several items, and true or false is no text at all.
        is_evident = not (is_guess or isinstance(node.value, bool) or "," in str(node.value))
        fixes = [] if converted is None else [value_fix(file.path, At(pointer), converted, evident=is_evident)]
        if is_guess:
            message = f"{name_of_value(pointer)} is {wanted} in published mods, and here it is {found}."
            yield Problem(file.path, node.span, message, fixes, "hint")
        else:
            message = f"{name_of_value(pointer, field.noun)} must be {wanted}, not {found}."
            sample = _sample(field, node.value) if converted is None else converted
            if sample is not None:
                message += f" Write {'it like ' if converted is None else ''}{shown(sample)}."
            yield Problem(file.path, node.span, message, fixes)


def _sample(field: Field, written: object = None) -> object | None:
    """A value that shows the form which the field takes. For true or false, the type says it all."""
    if field.is_color:
        return "#8b5e34"
    if field.has_default:
        return None if field.types == ["boolean"] else field.usual
    # A list or a path in place of an object mostly belongs under one of its keys, as with "capabilities": ["log"].
    if isinstance(written, list) and len(keys := [key for key, one in field.properties.items() if one.items]) == 1:
        return {keys[0]: written}
    if looks_like_path(str(written)) and (keys := [key for key, one in field.properties.items() if one.path]):
        return {keys[0]: written}
    for key, child in field.properties.items():
        if not child.properties and (sample := _sample(child)):
            return {key: sample}
    return next(iter(field.examples or field.values), None)


def _may_be_the_authors_own(file: JsonFile, pointer: Pointer) -> bool:
    """Whether a known key may be one that the author chose by chance, in a free-form map.

    That is unlikely for the key of a path or an id.
    """
    field = file.field.at(pointer)
    is_plain = not (field.path or field.refers or field.properties)
    return is_plain and file.field.at(pointer[:-1]).is_free_form


def _converted(file: JsonFile, node: Node, field: Field) -> object | None:
    """The value with quotes added or removed, or inside a list, if that makes it fit."""
    if node.is_container or node.value is None or field.is_color:
        return None
    if isinstance(node.value, str):
        bare: object = json.loads(node.value) if _BARE_LITERAL.fullmatch(node.value) else None
        if bare is not None and type(bare) in field.python_types:
            return bare
    elif str in field.python_types:
        spelling = file.text[node.start : node.end]
        # The manifest's "schemaVersion": 1 stands for "1.0".
        return spelling + ".0" if spelling + ".0" in field.examples else spelling
    if field.items and type(node.value) in field.items.python_types:
        return [node.value]
    return None


@rule(FileRule, "error", manifest(version=None), manifest(version="0.1.0"))
def missing_key(file: JsonFile) -> Iterator[Problem]:
    """A required key is absent.

    A manifest needs `schemaVersion`, `id`, `name`, `version` and `type`. Elsewhere we ask for very little,
    such as the `path` of a screenshot.

    Fix: a quick fix adds the key, with its usual value if it has one.
    """
    misspelt = {(*key.pointer[:-1], key.intended) for key in file.survey.all(UnknownKey)}
    for pointer, keyword, field in file.survey.all(Violation):
        if keyword != "required":
            continue
        members = file.document.get(*pointer)
        for key in field.required:
            place = (*pointer, key)
            if key not in members and place not in misspelt:
                value, sample = _first_value(file, place), _sample(file.field.at(place))
                like = f", with a value like {shown(value or sample)}" if value or sample else " and fill it in"
                message = f"The mod may not work without the required key {quote(key)}. Add it{like}."
                addition = partial(put, file.document, place, value)
                # Any other key gets a mere placeholder.
                has_one_value = file.kind is FileKind.MANIFEST and place == ("schemaVersion",)
                fix = edit_fix(f"Add {quote(key)}", file, addition, evident=has_one_value)
                yield Problem(file.path, file.span(pointer), message, [fix])


def _first_value(file: JsonFile, pointer: Pointer) -> object:
    """The value that a missing key is added with."""
    if file.kind is FileKind.MANIFEST and len(pointer) == 1:
        name = file.document.get("name") or file.document.get("id")
        starter = starter_manifest(name if isinstance(name, str) else "")
        if pointer[0] in starter:
            return starter[str(pointer[0])]
    return file.field.at(pointer).usual


@rule(FileRule, "warning", manifest(licence="MIT"), manifest(license="MIT"))
def misspelled_key(file: JsonFile) -> Iterator[Problem]:
    """A key looks mistyped, so the platform probably does not read it.

    It is unknown, and one slip away from a known key that is absent. A slip is letter case, a separator, or one
    wrong, missing, extra or swapped letter. A change in a digit or an axis letter, as in `offsetZ`, is no slip.

    Fix: a quick fix corrects the key.
    """
    for pointer, intended in file.survey.all(UnknownKey):
        if intended:
            is_required = intended in file.field.at(pointer[:-1]).required
            outcome = f"leaves the required {quote(intended)} missing" if is_required else "is probably not read"
            message = f"{name_of_value(pointer)} {outcome}: it is not a known key. {did_you_mean(intended)}"
            is_guess = _may_be_the_authors_own(file, (*pointer[:-1], intended))
            place, is_evident = At(pointer, on_key=True), not is_guess and _is_surely(file, pointer, intended)
            yield with_correction(file, place, message, intended, "hint" if is_guess else None, evident=is_evident)


def _is_surely(file: JsonFile, pointer: Pointer, intended: str) -> bool:
    """Whether a mistyped key can mean no other absent key, and has a value that suits the intended one."""
    absent = file.field.at(pointer[:-1]).properties.keys() - file.document.get(*pointer[:-1]).keys()
    value, types = file.document.get(*pointer), file.field.at((*pointer[:-1], intended)).python_types
    suits = value is None or not types or type(value) in types
    return suits and sure_slip_of(str(pointer[-1]), absent) == intended


@rule(FileRule, "hint", manifest(mascot="owl"), manifest(summary="With an owl"))
def unknown_key(file: JsonFile) -> Iterator[Problem]:
    """We have not seen this key in the documentation or in a published mod.

    The platform gains fields all the time, so it may well be right. Each name is reported once a file, and
    never in a map whose keys are yours to choose, such as `metadata`. A known key that merely looks alike is not
    suggested: it probably means something else.
    """
    seen = set()
    for pointer, intended in file.survey.all(UnknownKey):
        name = str(pointer[-1])
        if not intended and name not in seen:
            seen.add(name)
            message = f"{quote(name)} is not a key that we know here. Unless it is new to the platform, it is not read."
            yield Problem(file.path, file.key_span(pointer), message)


@rule(FileRule, "info", _OLDER_SETUP, scene({"objects": []}))
def older_setup(file: JsonFile) -> Iterator[Problem]:
    """The scene may be in an older format, since it has neither `sceneId` nor `environment`.

    The documentation implies an older format, and we have no sample of it. Rather than guess, we check only the file's
    syntax and its paths. If you are writing a new scene, add a `sceneId` to have all of it checked.
    """
    if file.is_older_setup:
        message = (
            'Only the syntax and the paths of this scene are checked. It has neither "sceneId" nor "environment", so it'
            ' may be in an older format that we do not know. If you are writing a new scene, add a "sceneId".'
        )
        yield Problem(file.path, file.span(()), message)
