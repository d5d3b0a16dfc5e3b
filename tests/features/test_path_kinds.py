"""A schema may give a path any kind that is known, whether or not a field has it yet."""

import pytest

from diceytable_ls.features.suggestions import values_for
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.schemas.conventions import FITTING_EXTENSIONS
from diceytable_ls.schemas.field import Field
from tests.support.findings import load
from tests.support.mods import write_mod


@pytest.mark.parametrize("kind", FITTING_EXTENSIONS)
def test_a_path_of_each_kind_completes(tmp_path, monkeypatch, kind):
    fitting = f"a.{min(FITTING_EXTENSIONS[kind])}"
    mod = load(write_mod(tmp_path, {fitting: "", "notes.txt": ""}))
    field = Field({"properties": {"new": {"x-path": {"role": "loaded", "kind": kind}}}}, optional=False)
    monkeypatch.setattr(JsonFile, "field", field)
    offered = [suggestion.value for suggestion in values_for(mod, mod.setup, ("new",), "")]
    assert fitting in offered and "notes.txt" not in offered
