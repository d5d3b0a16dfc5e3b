"""The rule about hand edits to a mod that the platform's editor publishes from the branch `wip`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from diceytable_ls.files.snapshot import Source
from diceytable_ls.game.publish_risk import PublishRisk, publish_risk
from diceytable_ls.game.way_back import WayBack, way_back
from diceytable_ls.lint.problem import At, Fix, Problem, Related
from diceytable_ls.lint.rule import Example, ModRule, rule
from diceytable_ls.lint.shared.examples import manifest
from diceytable_ls.mod.mod import Mod
from diceytable_ls.text.edits import Changes, difference
from diceytable_ls.text.encoding import UTF8
from diceytable_ls.text.quoting import clip, shell_word
from diceytable_ls.text.wording import counted, listed

_WHOLE_FILE = At((), on_key=True)
_MOST_EDITS_LISTED = 100
_MOST_NAMES = 4
_LONGEST_CHANGE_IN_TITLE = 80
_HASH_DIGITS = 12


def _named_by_hand(name: str) -> Example:
    published, draft = manifest(name="Lanterns"), manifest(name="Lantern Race")
    return replace(manifest(name=name), in_git=True, published=published, draft=draft)


@rule(ModRule, "warning", _named_by_hand("Lantern Run"), _named_by_hand("Lanterns"), needs_no_structure=True)
def publish_conflict(mod: Mod) -> Iterator[Problem]:
    """A hand edit keeps git from merging the next publish, or may do so later.

    The platform's editor saves to the branch `wip`, and GitHub merges that into your default branch to publish.
    Nothing is merged back, so `wip` never gets an edit that you make elsewhere. Git stops where both have changed the
    same or neighbouring lines, and a scene is one line. It may also stop where one has moved or deleted a file that
    the other has changed. What the platform does then is not known.

    It is an info while git can still merge, `wip` has been merged before, and the manifest, the scene or a sidecar
    differs from the platform editor's version. That is the version which `wip` had when it was last merged. The rule
    goes by the `wip` that you last fetched, and like GitHub it uses no merge driver. It never speaks on `wip`. On any
    other branch it tells what would happen once that version is on your default branch.

    Fix: put back the files that the message names, and make your change again in the platform's editor. They are the
    files at risk, and any other without which the mod would gain an error. This discards your edits to them, which are
    listed with the finding. A quick fix does it for text files, and the `git restore` command that comes with the
    finding does it for any file.
    """
    risk = publish_risk(mod)
    if risk is None:
        return
    way = way_back(risk)
    shown_in = next(filter(mod.json_file, way.paths), mod.manifest.path)
    undone = _undone(way)
    fixes = list(_putting_back(way, [sentence for _, sentence in undone]))
    message = f"{_cause(risk)} {_advice(way)}"
    related = [
        Related(path if mod.json_file(path) else shown_in, _WHOLE_FILE, f"Putting it back undoes this: {sentence}")
        for path, sentence in undone[:_MOST_EDITS_LISTED]
    ]
    # Most authors have no use for the command, so it stands in the message only where no quick fix can do it.
    if (with_git := _way_with_git(way)) and fixes:
        related.insert(0, Related(shown_in, _WHOLE_FILE, with_git))
    elif with_git:
        message += f" {with_git}"
    yield Problem(
        shown_in,
        _WHOLE_FILE,
        message,
        fixes,
        severity=None if risk.blocking else "info",
        related=related,
        # It is about the whole mod, even where it shows in a deck's file.
        subject_at=(mod.manifest.path, _WHOLE_FILE),
    )


def _undone(way: WayBack) -> list[tuple[str, str]]:
    """Each hand edit that the way back undoes, as its file's path and a sentence."""
    # Imported here, since it would add a fifth to the start of every check.
    from diceytable_ls.compare.hand_edits import hand_edits

    return [(path, bullet.sentence) for path, section in hand_edits(way).items() for bullet in section.bullets]


def _cause(risk: PublishRisk) -> str:
    """The start of the message: the harm, and the files that cause it."""
    paths = risk.conflicts or risk.likely_conflicts or risk.edited
    changed = f"{listed(paths, 'and', _MOST_NAMES)} {'was' if len(paths) == 1 else 'were'} changed"
    on_both_sides = "both by hand and in the platform's editor, which saves to the branch wip. To get past this,"
    if risk.conflicts:
        return f"Git cannot merge your next publish into this version of the mod. {changed} {on_both_sides}"
    if risk.likely_conflicts:
        return f"Your next publish may be blocked. {changed}, moved or deleted {on_both_sides}"
    return (
        f"A hand edit may block a later publish. {changed} outside the platform's editor, which never gets such an"
        " edit, and git cannot merge once that editor changes the same lines. If you still publish from there,"
    )


def _advice(way: WayBack) -> str:
    """The rest of the message. It names every file that has to go back, and no other."""
    steps = [f"delete {listed(way.to_delete, 'and', len(way.paths))}"] if way.to_delete else []
    if way.to_restore:
        steps.append(f"put {listed(way.to_restore, 'and', len(way.paths))} back to the platform editor's version")
    return f"{', '.join(steps)}, and make the change in that editor."


def _way_with_git(way: WayBack) -> str | None:
    """The sentence that gives the git command. None if git knows none of the files."""
    wip = way.own.wip
    # Git deletes a file that the source lacks, but refuses one that it has never been told of.
    paths = " ".join(shell_word(path) for path in way.paths if path in wip.base or path in wip.own)
    command = f"git restore --source={wip.base_commit[:_HASH_DIGITS]} --staged --worktree -- {paths}"
    return f"To go back with git, run `{command}` in the mod's folder." if paths else None


def _putting_back(way: WayBack, undone: list[str]) -> Iterator[Fix]:
    """The fix that puts every file back, if text edits can. They restore no picture, and delete no file."""
    mod, texts = way.own.mod, {}
    for path in way.paths:
        # Half a way back would discard the author's edits, and leave the publish blocked or the mod without a file.
        if (text := way.text_to_restore(path)) is None:
            return
        texts[path] = text
    present = {path: text for path, text in texts.items() if path in way.own.paths}
    recoded = (path for path in present if isinstance(source := mod.source(path), Source) and source.encoding != UTF8)
    others = f", and {counted(len(undone) - 1, 'more change')}" if undone[1:] else ""
    yield Fix(
        f"Put {listed(way.paths, 'and', len(way.paths))} back to the platform editor's version."
        f" That undoes: {clip(undone[0], _LONGEST_CHANGE_IN_TITLE)}{others}",
        partial(_edits_to, present),
        recodes=next(recoded, None),
        creates={path: text for path, text in texts.items() if path not in present},
    )


def _edits_to(texts: dict[str, str], mod: Mod) -> Changes:
    """The edits that give the files these texts, with the line ends that git would check out."""
    changes = {}
    for path, text in texts.items():
        present = mod.text(path)
        has_checkouts_line_ends = path in mod.tree.stored_with_lf and "\r\n" in present and "\r" not in text
        changes[path] = difference(present, text.replace("\n", "\r\n") if has_checkouts_line_ends else text)
    return changes
