"""The part of `invalid-value` for things that are their own ancestors, as two sound edits can make them in a merge."""

from collections import Counter
from collections.abc import Iterator, Mapping

from diceytable_ls.lint.problem import At, Problem, Related
from diceytable_ls.lint.shared.fixes import value_fix
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.mod.ids import human_name
from diceytable_ls.schemas.facts import IdDefinition, IdUse
from diceytable_ls.syntax.nodes import Pointer
from diceytable_ls.text.wording import listed

_MOST_RELATED = 20


def parents_in_a_circle(file: JsonFile) -> Iterator[Problem]:
    """One problem for each circle, at its first member."""
    links = {use.pointer[:-1]: use for use in file.survey.all(IdUse) if use.reference.is_parent}
    if not links:
        return
    # An item is known by its list and its id. An id that its list has twice may mean either item.
    keys = {one.pointer[:-1]: (one.pointer[:-2], one.name) for one in file.survey.all(IdDefinition)}
    counts = Counter(keys.values())
    items = {key: item for item, key in keys.items() if counts[key] == 1}
    parents = {item: items[key] for item, link in links.items() if (key := (item[:-1], link.name)) in items}
    for circle in _circles(parents):
        yield _problem(file, [links[item] for item in sorted(circle)])


def _circles(parents: Mapping[Pointer, Pointer]) -> Iterator[list[Pointer]]:
    seen: set[Pointer] = set()
    for item in parents:
        chain = []
        while item in parents and item not in seen:
            seen.add(item)
            chain.append(item)
            item = parents[item]
        if item in chain:
            yield chain[chain.index(item) :]


def _problem(file: JsonFile, links: list[IdUse]) -> Problem:
    first, *others = links
    if others:
        items = (file.document.get(*link.pointer[:-1]) for link in others)
        names = listed([human_name(item) or item["id"] for item in items], "and", most=3)
        message = f'It is inside itself, by way of {names}. Set "parentId" of one of them to null.'
    else:
        message = 'It is its own parent, which cannot be. Set "parentId" to another id, or to null.'
    fix = value_fix(file.path, At(first.pointer), None)._replace(title="Take it out of its parent")
    related = [Related(file.path, At(link.pointer), "Also in the circle") for link in others[:_MOST_RELATED]]
    return Problem(file.path, At(first.pointer), message, [fix], related=related)
