from diceytable_ls.lint.catalog import RULES
from tests.support.mods import run


def test_without_a_code_it_lists_every_rule(tmp_path):
    assert [line.split()[0] for line in run(tmp_path, "explain").stdout.splitlines()] == list(RULES)


def test_a_rule_comes_with_both_examples(tmp_path):
    heading, _, examples = run(tmp_path, "explain", "engine-unchecked").stdout.partition("Bad:")
    bad, _, good = examples.partition("Good:")
    assert heading.startswith("engine-unchecked (warning)")
    assert '"^0.1"' in bad and '">=0.1 <' in good


def test_an_unknown_code_gets_the_nearest(tmp_path):
    result = run(tmp_path, "explain", "undeclared-assets")
    assert result.returncode == 2
    assert 'Did you mean "undeclared-asset"?' in result.stderr
