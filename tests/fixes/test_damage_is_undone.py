"""An author who takes every preferred fix unread gets the mod that was meant, or no fix at all."""

from collections import Counter
from random import Random

from diceytable_ls.lint.checker import check
from tests.fixes.damage import LOSSES, SLIPS
from tests.fixes.harbour import Folder, harbour, values_of

_TRIALS_OF_EACH_KIND = 3


def test_the_mod_is_clean_to_begin_with():
    assert check(Folder(harbour()).mod) == []


def test_no_damage_ends_as_something_else_and_most_slips_are_undone():
    clean, restored = harbour(), Counter()
    for kind, do_damage in (SLIPS | LOSSES).items():
        for trial in range(_TRIALS_OF_EACH_KIND):
            damage = do_damage(clean, Random(f"{kind} {trial}"))
            # Half of the time, the editor is opened only afterwards.
            folder = Folder(clean if trial % 2 else damage.files)
            folder.change_to(damage.files)
            if titles := folder.take_preferred_fixes():
                assert values_of(folder.files) in map(values_of, (clean, damage.meant or clean)), (kind, trial, titles)
                restored[kind] += 1
    assert sum(restored[kind] for kind in SLIPS) >= 0.85 * len(SLIPS) * _TRIALS_OF_EACH_KIND, restored
