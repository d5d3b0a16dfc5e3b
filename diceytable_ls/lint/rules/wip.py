"""The rule about hand edits to a mod that the platform's editor publishes from the branch `wip`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from diceytable_ls.files.snapshot import Source
from diceytable_ls.game.publish_risk import PublishRisk, publish_risk
from diceytable_ls.git.trial_merge import is_text_by_name
from diceytable_ls.lint.problem import At, Fix, Problem, Related
from diceytable_ls.lint.rule import Example, ModRule, rule
from diceytable_ls.lint.shared.examples import manifest
from diceytable_ls.mod.mod import Mod
from diceytable_ls.text.edits import Changes, difference
from diceytable_ls.text.encoding import UTF8, decode
from diceytable_ls.text.wording import listed

_WHOLE_FILE = At((), on_key=True)
_MOST_NAMES = 4


def _named_by_hand(name: str) -> Example:
    published, draft = manifest(name="Lanterns"), manifest(name="Lantern Race")
    return replace(manifest(name=name), in_git=True, published=published, draft=draft)


@rule(ModRule, "warning", _named_by_hand("Lantern Run"), _named_by_hand("Lanterns"), needs_no_structure=True)
def publish_conflict(mod: Mod) -> Iterator[Problem]:
    """A hand edit keeps git from merging the next publish, or may do so later.

    The platform's editor saves to the branch `wip`, and GitHub merges that into your default branch to publish.
    Nothing is merged back, so `wip` never gets an edit that you make elsewhere. Git stops where both have changed the
    same or neighbouring lines, and a scene is one line. What the platform does then is not known.

    It is an info while git can still merge, and the manifest, the scene or a sidecar differs from what that editor
    last published. The rule speaks only where `wip` has been merged before, and never on `wip`. It goes by the `wip`
    that you last fetched. Like GitHub, it uses no merge driver.

    Fix: a quick fix puts the text files back as they were last published, which discards your edits to them. Then
    make the change in the platform's editor. It is not offered if a new file conflicts, or if a picture or model
    conflicts, or was renamed or deleted: delete the new file, and restore the others yourself.
    """
    risk = publish_risk(mod)
    if risk is None:
        return
    json_paths = [path for path in risk.to_put_back if mod.json_file(path)]
    path = next(iter(json_paths), mod.manifest.path)
    related = [Related(other, _WHOLE_FILE, "This differs from the last publish too.") for other in json_paths[1:]]
    fixes = [fix] if (fix := _putting_back(mod, risk)) else []
    problem = Problem(path, _WHOLE_FILE, _message(risk), fixes, None if risk.conflicts else "info", related=related)
    # It is about the whole mod, even where it shows in a deck's file.
    yield problem._replace(subject_at=(mod.manifest.path, _WHOLE_FILE))


def _message(risk: PublishRisk) -> str:
    paths = risk.conflicts or risk.edited
    names = listed(paths, "and", _MOST_NAMES)
    it, was = ("it", "was") if len(paths) == 1 else ("them", "were")
    advice = f"put {it} back as last published, and make the change in that editor."
    if risk.gone:
        advice += f" Bring back what was renamed or deleted too: {listed(risk.gone, 'and', _MOST_NAMES)}."
    if risk.conflicts:
        return (
            f"Git cannot merge your next publish. {names} {was} changed both by hand and in the platform's editor,"
            f" which saves to the branch wip. To get past this, {advice}"
        )
    return (
        f"A hand edit may block a later publish. {names} {was} changed outside the platform's editor, and git cannot"
        f" merge if that editor changes the same place. If you still publish from there, {advice}"
    )


def _putting_back(mod: Mod, risk: PublishRisk) -> Fix | None:
    """The fix that puts every file back. None if text edits cannot: they restore no picture, and delete no file."""
    paths = risk.to_put_back
    # Half a way back would discard the author's edits, and leave the publish blocked or the mod without a file.
    if not all(path in risk.wip.published and is_text_by_name(path) for path in paths):
        return None
    present = [path for path in paths if path in mod.tree.files]
    deleted = [path for path in paths if path not in present]
    recoded = (path for path in present if isinstance(source := mod.source(path), Source) and source.encoding != UTF8)
    return Fix(
        f"Put {listed(paths, 'and', _MOST_NAMES)} back as last published, discarding the hand edits",
        partial(_edits_back, risk, present),
        recodes=next(recoded, None),
        creates=_published_texts(risk, deleted),
    )


def _edits_back(risk: PublishRisk, paths: list[str], mod: Mod) -> Changes:
    changes = {}
    for path, text in _published_texts(risk, paths).items():
        present = mod.text(path)
        has_checkouts_line_ends = path in mod.tree.stored_with_lf and "\r\n" in present and "\r" not in text
        changes[path] = difference(present, text.replace("\n", "\r\n") if has_checkouts_line_ends else text)
    return changes


def _published_texts(risk: PublishRisk, paths: list[str]) -> dict[str, str]:
    """Each file's text at the last publish. Empty if any cannot be read, as in a partial clone."""
    with suppress(OSError):
        return {path: decode(risk.wip.read(risk.wip.published[path]))[0] for path in paths}
    return {}
