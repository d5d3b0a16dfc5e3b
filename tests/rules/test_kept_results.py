"""What is kept from one snapshot to the next never changes a finding."""

import pytest

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import check
from diceytable_ls.lint.examples import CLEAN, files_of
from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.mod.store import Store
from tests.support.mods import MANIFEST, write_files


def summary(store, text):
    findings = check(Mod(store, {MANIFEST: text}))
    return [(code, severity, problem.path, problem.span, problem.message) for code, severity, problem in findings]


@pytest.mark.parametrize("code", [code for code, rule in RULES.items() if MANIFEST in files_of(rule.bad)])
def test_retyping_the_manifest(tmp_path, code):
    root = str(write_files(tmp_path, files_of(RULES[code].bad)))
    bad, good, clean = (files_of(one)[MANIFEST].decode() for one in (RULES[code].bad, RULES[code].good, CLEAN))
    store = Store(root, RULES)
    for text in (clean, bad, "\n " + bad, good, "\ufeff" + good, good, bad[:-2], bad):
        assert summary(store, text) == summary(Store(root, RULES), text)
