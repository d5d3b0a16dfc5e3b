"""Whatever parts a model from its paths or its companions, the author is told, and one fix finishes the job."""

import pytest

from diceytable_ls.edit.offers import offers
from diceytable_ls.edit.plan import Planner
from diceytable_ls.lint.checker import check
from tests.fixes.damage import family_moves, with_files, with_paths
from tests.fixes.harbour import SETUP, Folder, harbour, values_of
from tests.fixes.test_actions import fixes_for, perform
from tests.support.findings import load
from tests.support.git import commit_all
from tests.support.mods import MANIFEST, write_files

MODEL, SIDECAR, LINK = "models/lighthouse.glb", "models/lighthouse.meta.json", "models/lighthouse.glb.link.json"
# The files that have their new names, and the files whose paths have theirs. None stands for all.
STATES = {
    "only the model": ([MODEL], []),
    "only the sidecar": ([SIDECAR], []),
    "only the companions": ([SIDECAR, LINK], []),
    "only the files": ([MODEL, SIDECAR, LINK], []),
    "only the paths": ([], None),
    "only the manifest": ([], [MANIFEST]),
    "only the setup": ([], [SETUP]),
    "all but the model": ([SIDECAR, LINK], None),
    "all but the companions": ([MODEL], None),
}
NEW_NAMES = ["models/lighthouse-v2.glb", "models/tower.glb", "models/Lighthouse.glb", "props/lighthouse.glb"]


def half_moved(state, new):
    """The mod's files in that state, and the two ways in which it can be whole again."""
    clean, (moved, rewritten) = harbour(), STATES[state]
    moves = family_moves(clean, MODEL, new)
    start = clean if rewritten == [] else with_paths(clean, moves, rewritten)
    whole = [values_of(clean), values_of(with_files(with_paths(clean, moves), moves))]
    return with_files(start, {old: moves[old] for old in moved}), whole


@pytest.mark.parametrize("new", NEW_NAMES)
@pytest.mark.parametrize("state", STATES)
def test_without_git_while_the_editor_is_open(state, new):
    files, whole = half_moved(state, new)
    folder = Folder(harbour())
    folder.change_to(files)
    assert any(finding.severity in ("error", "warning") for finding in check(folder.mod))
    assert len(folder.take_preferred_fixes()) == 1
    assert values_of(folder.files) in whole and check(folder.mod) == []


def files_in(root):
    paths = (path for path in root.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.parametrize("new", ["models/tower.glb", "models/Lighthouse.glb"])
@pytest.mark.parametrize("state", ["only the model", "only the sidecar", "only the files", "all but the model"])
def test_with_git_and_an_editor_that_is_opened_afterwards(tmp_path, state, new):
    files, whole = half_moved(state, new)
    commit_all(write_files(tmp_path, harbour()))
    for path in harbour().keys() - files.keys():
        (tmp_path / path).unlink()
    mod = load(write_files(tmp_path, files))
    plan = next(one.plan for finding in check(mod) for one in offers(Planner(mod), finding) if one.is_preferred)
    write_files(tmp_path, {mod.tree.on_disk(path): text for path, text in plan.texts.items()})
    for old, place in plan.moves.items():
        (tmp_path / old).rename(tmp_path / place)
    assert values_of(files_in(tmp_path)) in whole
    assert [finding.code for finding in check(load(tmp_path)) if finding.severity in ("error", "warning")] == []


def test_the_editor_renames_the_companions(tmp_path, join):
    files, (_, moved) = half_moved("only the model", "models/lighthouse-v2.glb")
    write_files(tmp_path, files)
    editor = join()
    editor.open(MANIFEST)
    first, *_ = fixes_for(editor, MANIFEST, "missing-file")
    assert first["isPreferred"]
    perform(editor, first)
    editor.save(MANIFEST)
    assert values_of(files_in(tmp_path)) == moved and editor.codes(MANIFEST) == []


def test_an_editor_that_cannot_rename_is_told_what_stays_behind(tmp_path, join):
    write_files(tmp_path, half_moved("only the model", "models/lighthouse-v2.glb")[0])
    editor = join("emacs")
    editor.open(MANIFEST)
    first, *_ = fixes_for(editor, MANIFEST, "missing-file")
    assert first["title"].endswith(" behind") and not first.get("isPreferred")
    perform(editor, first)
    (left,) = editor.diagnostics(MANIFEST)
    assert 'Rename it to "models/lighthouse-v2.meta.json"' in left["message"]
