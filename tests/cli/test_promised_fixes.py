"""A report promises only the fixes that --fix makes."""

import pytest

from tests.support.git import commit_all, git
from tests.support.mods import MANIFEST, check, manifest, png, run, setup, write_mod


@pytest.mark.parametrize(("old", "new"), [("a.png", "a{1}.png"), ("m.js", "m.ts")], ids=["planner", "guard"])
def test_a_safe_fix_that_is_refused_is_not_promised(tmp_path, old, new):
    head = manifest(entry={"setup": "setup.json", "script": "m.js"}, assets=["a.png", "rules.json"])
    scene = setup(uiLayouts=[{"id": "hud", "widgets": [{"id": "turn", "theme": {"iconImage": "{turn|a.png}"}}]}])
    files = {MANIFEST: head, "setup.json": scene, "m.js": "// Mine", "a.png": png(), "rules.json": "{}"}
    mod = commit_all(write_mod(tmp_path / "mod", files))
    git(mod, "mv", old, new)
    git(mod, "mv", "rules.json", "help.json")

    def lost_files():
        findings = [finding for finding in check(mod) if finding["code"] == "missing-file"]
        return {old if old in finding["message"] else "rules.json": finding["fixable"] for finding in findings}

    assert lost_files() == {old: False, "rules.json": True}
    assert "--fix mends 1." in run(mod, "check").stdout
    assert "--fix mends" not in run(mod, "check", "--fix").stdout
    assert lost_files() == {old: False}
