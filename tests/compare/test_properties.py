"""What holds for any edits. To judge a merge without its own code, a scene is modelled as a flat table of facts."""

import json
from copy import deepcopy
from random import Random

import pytest

from diceytable_ls.compare.conflicted import merge_conflicted
from diceytable_ls.compare.diff import changes_between
from diceytable_ls.git.merging import Unmerged
from diceytable_ls.schemas.field import root_field
from tests.compare.versions import CONFLICT, at, merge, resolved
from tests.support.mods import minified, pretty, setup

LAYOUTS = [minified, pretty, json.dumps, lambda value: pretty(value, "\t").replace("\n", "\r\n") + "\r\n"]
SCALARS = [0, 1, True, False, None, 0.5, 1e-7, "", "a", 'quote " , ]', "=======", "🎲"]
SEEDS, ROUNDS = range(4), 100


def new_piece(random, name):
    return {"id": name, "position": at(random.random()), "color": "#ffffff", "tags": ["m"], "metadata": {"k": 0}}


def new_scene(random):
    return setup(objects=[new_piece(random, f"p{index}") for index in range(random.randrange(1, 7))])


def edited(random, scene, names, *, may_reorder):
    """Edits only the pieces with these names, and adds those that are missing."""
    scene = deepcopy(scene)
    pieces = scene["objects"]
    removed = set()
    for name in random.choices(names, k=random.randrange(1, 5)):
        if name in removed:
            continue
        piece = next((one for one in pieces if one["id"] == name), None)
        if piece is None:
            pieces.insert(random.randrange(len(pieces) + 1), new_piece(random, name))
            continue
        match random.randrange(6):
            case 0:
                pieces.remove(piece)
                removed.add(name)
            case 1:
                piece["position"][random.choice("xyz")] = random.random()
            case 2:
                piece["metadata"][random.choice("kl")] = random.choice(SCALARS)
            case 3:
                piece["metadata"].pop("k", None)
            case 4:
                piece["tags"] = sorted({*piece["tags"]} ^ {random.choice("amz")})
            case 5:
                piece["color"] = random.choice(["#000000", "#ff0000"])
    if may_reorder and random.random() < 0.3:
        random.shuffle(pieces)
    return scene


def facts(scene):
    found = {}
    for piece in scene["objects"]:
        name = piece["id"]
        assert (name,) not in found
        found |= {(name,): "there", (name, "position"): repr(piece["position"]), (name, "color"): piece["color"]}
        found |= {(name, "tag", tag): "there" for tag in piece["tags"]}
        found |= {(name, "metadata", key): repr(value) for key, value in piece["metadata"].items()}
    return found


def changed_facts(base, side):
    before, after = facts(base), facts(side)
    return {name: after.get(name) for name in before | after if before.get(name) != after.get(name)}


def order(scene, among):
    return [piece["id"] for piece in scene["objects"] if piece["id"] in among]


def merged_in_any_layout(random, *versions):
    return merge(*(random.choice(LAYOUTS)(version) for version in versions))


@pytest.mark.parametrize("seed", SEEDS)
def test_disjoint_edits_merge_to_the_same_value_in_either_order(seed):
    random = Random(seed)
    for _ in range(ROUNDS):
        base = new_scene(random)
        names = random.sample([f"p{index}" for index in range(10)], 10)
        ours = edited(random, base, names[:5], may_reorder=True)
        theirs = edited(random, base, names[5:], may_reorder=False)
        one_way = merged_in_any_layout(random, base, ours, theirs)
        other_way = merged_in_any_layout(random, base, theirs, ours)
        assert one_way.clashes == other_way.clashes == []
        assert json.loads(one_way.text) == json.loads(other_way.text)
        assert changed_facts(base, json.loads(one_way.text)) == changed_facts(base, ours) | changed_facts(base, theirs)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_change_of_either_side_vanishes(seed):
    random = Random(seed)
    outcomes = set()
    for _ in range(ROUNDS):
        base = new_scene(random)
        sides = [edited(random, base, [f"p{index}" for index in range(6)], may_reorder=True) for _ in range(2)]
        text, clashes = merged_in_any_layout(random, base, *sides)
        count = len(CONFLICT.findall(text))
        assert bool(count) == bool(clashes)
        outcomes.add(bool(clashes))
        everywhere = set.intersection(*({piece["id"] for piece in scene["objects"]} for scene in (base, *sides)))
        for index, side in enumerate(sides):
            result = json.loads(resolved(text, [index] * count))
            assert changed_facts(base, side).items() <= changed_facts(base, result).items()
            assert facts(result).items() <= facts(sides[0]).items() | facts(sides[1]).items()
            if order(side, everywhere) != order(base, everywhere):
                assert order(result, everywhere) == order(side, everywhere)
    assert outcomes == {True, False}


def any_value(random, depth):
    match random.randrange(4) if depth else 0:
        case 0:
            return random.choice(SCALARS)
        case 1:
            return [any_value(random, depth - 1) for _ in range(random.randrange(4))]
        case 2:
            return [
                {"id": random.choice("abcd"), "v": any_value(random, depth - 1)} for _ in range(random.randrange(4))
            ]
    keys = random.sample(["id", "objects", "tags", "scripts", "source", "compiled", "x", "y"], random.randrange(5))
    return {key: any_value(random, depth - 1) for key in keys}


def mutated(random, value):
    if random.random() < 0.1:
        return any_value(random, 2)
    if isinstance(value, dict):
        return {key: mutated(random, member) for key, member in value.items() if random.random() > 0.1}
    if isinstance(value, list):
        items = [mutated(random, item) for item in value if random.random() > 0.1]
        return random.sample(items, len(items)) if random.random() < 0.2 else items
    return value


def no_repeated_key(pairs):
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_result_parses_whatever_the_json_and_the_choices(seed):
    random = Random(seed)
    for _ in range(3 * ROUNDS):
        base = {key: any_value(random, 3) for key in ("objects", "scripts", "other")}
        text, _ = merged_in_any_layout(random, base, mutated(random, base), mutated(random, base))
        for _ in range(4):
            sides = [random.randrange(2) for _ in CONFLICT.findall(text)]
            json.loads(resolved(text, sides), object_pairs_hook=no_repeated_key)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_side_that_only_changed_the_layout_takes_on_the_other(seed):
    random = Random(seed)
    for _ in range(3 * ROUNDS):
        base = {"other": any_value(random, 3)}
        theirs = {"other": mutated(random, base["other"])}
        text, _ = merged_in_any_layout(random, base, base, theirs)
        assert json.dumps(json.loads(text), sort_keys=True) == json.dumps(theirs, sort_keys=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_diff_finds_a_change_exactly_if_there_is_one_and_points_at_it(seed):
    def value_at(value, pointer):
        for step in pointer:
            value = value[step]
        return value

    random = Random(seed)
    for _ in range(3 * ROUNDS):
        old = {"other": any_value(random, 3)}
        new = {"other": mutated(random, old["other"])}
        changes = changes_between(old, new, root_field("setup"))
        assert bool(changes) == (json.dumps(old, sort_keys=True) != json.dumps(new, sort_keys=True))
        for change in changes:
            if change.kind in ("removed", "changed"):
                assert value_at(old, change.place.old_pointer) is change.old
            if change.kind in ("added", "changed"):
                assert value_at(new, change.pointer) is change.new


@pytest.mark.parametrize("seed", SEEDS)
def test_merging_a_half_resolved_file_again_keeps_the_choice_that_was_made(seed):
    random, tried = Random(seed), 0
    for _ in range(ROUNDS):
        base = new_scene(random)
        versions = [base, *(edited(random, base, ["p0", "p1"], may_reorder=False) for _ in range(2))]
        text = merge(*versions).text
        if len(CONFLICT.findall(text)) > 1:
            tried += 1
            half_resolved = CONFLICT.sub(lambda conflict: conflict[1 + random.randrange(2)], text, count=1)
            in_git = Unmerged(*(minified(version).encode() for version in versions), as_left=text.encode())
            again = merge_conflicted(half_resolved, in_git, root_field("setup")).text
            for side in (0, 1):
                assert json.loads(resolved(again, [side] * 9)) == json.loads(resolved(half_resolved, [side] * 9))
    assert tried
