"""Rules about the files that make a folder a mod: its manifests and its entry."""

from collections.abc import Iterator
from functools import partial

from diceytable_ls.game.starter import entry_text
from diceytable_ls.lint.problem import At, Fix, Problem
from diceytable_ls.lint.rule import Example, IndexRule, ModRule, Stub, rule
from diceytable_ls.lint.shared.examples import CLEAN, files_of, manifest, scene
from diceytable_ls.lint.shared.fixes import edit_fix
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import LEGACY_MANIFEST, MANIFEST, MANIFESTS, USUAL_ENTRY, name_of
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.syntax.rewrite import put
from diceytable_ls.text.edits import difference
from diceytable_ls.text.encoding import UTF8
from diceytable_ls.text.lines import LineIndex
from diceytable_ls.text.quoting import quote

_COPY = Stub("a copy of the manifest", files_of(CLEAN)[MANIFEST])
_THE_MANIFEST = _COPY._replace(description="the manifest")
_OLD_COPY = Stub("a copy of an earlier manifest", files_of(manifest(version="0.0.9"))[MANIFEST])


@rule(ModRule, "warning", Example(files={LEGACY_MANIFEST: _OLD_COPY}), Example(files={LEGACY_MANIFEST: _COPY}))
def legacy_manifest_differs(mod: Mod) -> Iterator[Problem]:
    """The manifest's copy under its old name, `gametable.mod.json`, is not byte for byte the same.

    The platform falls back to it whenever fetching the manifest fails, even for a moment, and would then
    scan another mod than you published. If only the line ends differ, it is an info.

    Fix: a quick fix copies the manifest over it. Our other fixes keep an identical copy identical.
    """
    legacy, current = mod.legacy_manifest, mod.manifest
    if legacy is None or current.path != MANIFEST or current.path in mod.unreadable:
        return
    # Such a file holds only the link's target, and git would take any other text for a target too.
    if any(map(mod.saved.is_link_in_git_only, MANIFESTS)):
        return
    if legacy.text == current.text and legacy.encoding == current.encoding:
        return
    edits = difference(legacy.text, current.text)
    # Where the values differ, the author may have edited the copy by mistake.
    is_evident = legacy.document.value == current.document.value
    fix = edit_fix(f"Copy {MANIFEST} over this file", legacy, edits.copy, evident=is_evident)
    if legacy.encoding != current.encoding and current.encoding == UTF8:
        fix = fix._replace(recodes=legacy.path)
    fixes = [fix] if current.document.is_valid and (edits or fix.recodes) else []
    span = _line_without_indentation(legacy.text, edits[0].start if edits else 0)
    if edits and legacy.text.replace("\r\n", "\n") == current.text.replace("\r\n", "\n"):
        message = f"This file differs from {MANIFEST} in its line ends only. The documentation advises identical bytes."
        yield Problem(legacy.path, span, message, fixes, "info")
    else:
        message = (
            f"The platform may read this outdated copy of the manifest. It differs from {MANIFEST}"
            f"{', first on this line' if edits else ' in its encoding'}, and is read whenever fetching that fails."
            " Make it an exact copy, or delete it."
        )
        yield Problem(legacy.path, span, message, fixes)


def _line_without_indentation(text: str, offset: int) -> Span:
    lines = LineIndex(text)
    start, end = lines.line_span(lines.line_of(offset))
    return Span(end - len(text[start:end].lstrip()), end)


@rule(ModRule, "warning", Example(files={MANIFEST: None, LEGACY_MANIFEST: _THE_MANIFEST}), CLEAN)
def legacy_manifest_only(mod: Mod) -> Iterator[Problem]:
    """The only manifest has the legacy name `gametable.mod.json`.

    The platform reads that name only as a fallback. Rename the file to `diceytable.mod.json`. Until then, the mod is
    checked through the old one.
    """
    if mod.manifest.path == LEGACY_MANIFEST:
        message = f"The manifest has its old name, which is only a fallback. Rename or copy this file to {MANIFEST}."
        yield Problem(LEGACY_MANIFEST, mod.manifest.key_span(()), message)


@rule(
    IndexRule,
    "warning",
    Example(files={MANIFEST: None, f"lanterns-main/{MANIFEST}": _THE_MANIFEST}, in_git=True),
    Example(files={MANIFEST: _THE_MANIFEST}, in_git=True),
)
def nested_mod(index: Index) -> Iterator[Problem]:
    """The repository's only mod lies in a folder, so the platform sees no mod.

    The platform looks for the manifest at the top of the repository. This happens when a downloaded folder, such as
    `lanterns-main`, is uploaded in place of its contents. Move everything in that folder up one level. The paths
    inside the mod stay as they are. If you publish the folder through another repository, turn this rule off.
    """
    if (repository := index.tree.repository) and repository.is_nested_mod:
        folder = name_of(index.tree.walk.snapshot.root)
        message = (
            "The platform sees no mod in this repository. It looks for the manifest at the top, and the mod is in the"
            f" folder {quote(folder)}. Move everything in that folder up one level."
        )
        yield Problem(index.manifest.path, At((), on_key=True), message)


@rule(ModRule, "info", manifest(type="game-pack"), scene({}, type="game-pack"))
def inert_mod(mod: Mod) -> Iterator[Problem]:
    """A game has neither a scene nor a script, or the manifest does not name its `setup.json` or `scripts/main.js`.

    The platform loads only what `entry` names. Such a mod is legal and publishes, but does nothing at the
    table.

    Fix: a quick fix names the file in `entry`, and creates it if there is none.
    """
    file = mod.manifest
    if not file.is_whole or any(file.index.hides("entry", key) for key in USUAL_ENTRY):
        return
    unnamed = [key for key in USUAL_ENTRY if _has_unnamed_file(mod, key)]
    for key in unnamed:
        path = USUAL_ENTRY[key]
        what = file.field.at(("entry", key)).noun
        message = f'The platform never loads "{path}". Make it the mod\'s {what} (entry.{key} in the manifest).'
        fix = _entry_fix(mod, key, f'Set entry.{key} to "{path}"')._replace(evident=not mod.declarations.entry(key))
        yield Problem(file.path, file.key_span(("entry", key)), message, [fix], about=path)
    has_entry = any(map(mod.declarations.entry, USUAL_ENTRY))
    if file.document.get("type") == "game-pack" and not has_entry and not unnamed:
        message = 'This game puts nothing on the table. Name its scene in "entry.setup", or a script in "entry.script".'
        place = ("entry",) if file.document.find(("entry",)) else ("type",)
        yield Problem(file.path, file.key_span(place), message, [_creation(mod, key) for key in USUAL_ENTRY])


def _has_unnamed_file(mod: Mod, key: str) -> bool:
    """Whether a file has the usual name for this key of `entry`, and is not loaded."""
    path = USUAL_ENTRY[key]
    if path not in mod.tree.files:
        return False
    if not mod.declarations.entry(key):
        return True
    # An entry that names something unusable has its own finding, and that is the one cause.
    loaded = mod.setup if key == "setup" else mod.script
    return loaded is not None and loaded.path != path


def _entry_fix(mod: Mod, key: str, title: str) -> Fix:
    return edit_fix(title, mod.manifest, partial(put, mod.manifest.document, ("entry", key), USUAL_ENTRY[key]))


def _creation(mod: Mod, key: str) -> Fix:
    path = USUAL_ENTRY[key]
    fix = _entry_fix(mod, key, f'Create "{path}" and name it in entry.{key}')
    return fix._replace(creates={path: entry_text(mod, key)})
