"""What is kept from one version of a mod to the next never changes a finding, nor the version before."""

from random import Random

import pytest

from diceytable_ls.lint.catalog import RULES
from diceytable_ls.lint.checker import Results, check
from diceytable_ls.lint.shared.examples import CLEAN, files_of
from diceytable_ls.mod.mod import Mod
from tests.support.findings import in_memory
from tests.support.mods import MANIFEST, manifest, png, pretty, setup


def summary(mod, results=None):
    findings = check(mod, results=results)
    return [(code, severity, span, problem.path, problem.message) for code, severity, span, problem in findings]


def fresh(host):
    return Mod.load(host, "/mod", RULES)


@pytest.mark.parametrize("code", [code for code, rule in RULES.items() if MANIFEST in files_of(rule.bad)])
def test_retyping_the_manifest(code):
    host = in_memory(files_of(RULES[code].bad))
    bad, good, clean = (files_of(one)[MANIFEST].decode() for one in (RULES[code].bad, RULES[code].good, CLEAN))
    mod, results = fresh(host), Results()
    for text in (clean, bad, "\n " + bad, good, "\ufeff" + good, good, bad[:-2], bad):
        mod = mod.with_buffers({MANIFEST: text})
        assert summary(mod, results) == summary(fresh(host).with_buffers({MANIFEST: text}))


def test_going_from_example_to_example_a_file_at_a_time():
    """Each step saves, deletes, opens or closes one file, so that all the rest is taken over."""
    chance, host = Random(0), in_memory({"keep": b""})
    mod, results, saved, buffers = fresh(host), Results(), set(), {}
    examples = [files_of(example) for rule in RULES.values() for example in (rule.bad, rule.good, rule.bad)]
    for files in examples:
        for path in chance.sample(sorted(saved | files.keys()), k=len(saved | files.keys())):
            buffers.pop(path, None)
            if path not in files:
                host.files.remove(f"/mod/{path}")
            elif path in saved and path.endswith((".json", ".js", ".toml")) and chance.random() < 0.5:
                buffers[path] = " " * chance.randrange(3) + files[path].decode("latin-1")
            else:
                host.files.write(f"/mod/{path}", files[path])
            mod = mod.refreshed().with_buffers(dict(buffers))
            assert summary(mod, results) == summary(fresh(host).with_buffers(dict(buffers)))
        saved = set(files)


@pytest.mark.parametrize(
    ("path", "naming", "silent"),
    [("main.js", 'api.log("sky.png");', 'api.log("");'), ("data.json", '{"sky": "sky.png"}', '{"sky": ""}')],
)
def test_typing_a_path_in_the_script_or_a_data_file_puts_that_asset_to_use(path, naming, silent):
    head = manifest(entry={"setup": "setup.json", "script": "main.js"}, assets=["data.json", "sky.png"])
    texts = {MANIFEST: pretty(head), "setup.json": pretty(setup()), "main.js": "", "data.json": "{}"}
    mod = fresh(in_memory({name: text.encode() for name, text in texts.items()} | {"sky.png": png()}))
    results = Results()
    for text in (silent, naming, silent):
        mod = mod.with_buffers({path: text})
        assert ("unused-asset" in [code for code, *_ in summary(mod, results)]) == (text == silent)


def test_a_mod_does_not_change_once_it_is_made():
    host = in_memory(files_of(RULES["undeclared-asset"].bad))
    mod = fresh(host)
    before = summary(mod), mod.text("setup.json"), mod.tree.files
    assert mod.refreshed() is mod
    host.files.write("/mod/setup.json", b"{")
    host.files.remove("/mod/textures/felt.webp")
    assert [code for code, *_ in summary(mod.refreshed())] == ["syntax"]
    assert (summary(mod), mod.text("setup.json"), mod.tree.files) == before
