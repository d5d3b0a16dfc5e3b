import difflib
import re
from random import Random

import pytest

from diceytable_ls.compare.excerpts import unified_diff


def patched(old, diff):
    new, position = [], 0
    for line in diff:
        if heading := re.match(r"@@ -(\d+)(,0)?", line):
            start = int(heading[1]) - (not heading[2])
            new, position = new + old[position:start], start
            continue
        if line[0] != "+":
            assert old[position] == line[1:]
            position += 1
        if line[0] != "-":
            new.append(line[1:])
    return new + old[position:]


@pytest.mark.parametrize(("kinds", "length"), [(3, 8), (3, 300), (500, 300)])
def test_the_diff_turns_the_old_lines_into_the_new(kinds, length):
    chance = Random(0)
    for _ in range(60):
        old = [str(chance.randrange(kinds)) for _ in range(chance.randrange(length))]
        new = list(old)
        for _ in range(chance.randrange(6)):
            at = chance.randint(0, len(new))
            new[at : at + chance.randrange(3)] = [str(chance.randrange(kinds))] * chance.randrange(3)
        assert patched(old, unified_diff(old, new)) == new


def test_changes_on_alternate_lines_read_as_in_difflib():
    old = [f"{number}{',' * (number % 2)}" for number in range(40)]
    new = [line.rstrip(",") for line in old]
    assert list(unified_diff(old, new)) == list(difflib.unified_diff(old, new, lineterm=""))[2:]


def test_a_long_text_keeps_a_small_hunk_and_its_line_numbers():
    old = [str(number) for number in range(20_000)]
    new = [*old[:15_000], "new", *old[15_001:]]
    assert list(unified_diff(old, new))[:6] == [
        "@@ -14998,7 +14998,7 @@",
        " 14997",
        " 14998",
        " 14999",
        "-15000",
        "+new",
    ]


def test_changes_all_over_a_long_text_are_one_hunk_that_still_applies():
    old = [f"{number}{',' * (number > 9 and number % 2)}" for number in range(6000)]
    new = [line.rstrip(",") for line in old]
    diff = list(unified_diff(old, new))
    assert (patched(old, diff), [line for line in diff if line[0] in "@ "]) == (new, ["@@ -9,5992 +9,5992 @@"])
