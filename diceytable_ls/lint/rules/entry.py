"""Rules about the files that make a folder a mod: its manifests and its entry."""

from collections.abc import Iterator
from functools import partial

from diceytable_ls.lint.examples import CLEAN, files_of, manifest, scene
from diceytable_ls.lint.fixes import edit_fix
from diceytable_ls.lint.problem import Problem
from diceytable_ls.lint.rule import Example, ModRule, Stub, rule
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import LEGACY_MANIFEST, MANIFEST, USUAL_ENTRY
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.syntax.rewrite import put
from diceytable_ls.text.edits import difference
from diceytable_ls.text.encoding import UTF8
from diceytable_ls.text.lines import LineIndex

_COPY = Stub("a copy of the manifest", files_of(CLEAN)[MANIFEST])
_OLD_COPY = Stub("a copy of an earlier manifest", files_of(manifest(version="0.0.9"))[MANIFEST])


@rule(ModRule, "warning", Example(files={LEGACY_MANIFEST: _OLD_COPY}), Example(files={LEGACY_MANIFEST: _COPY}))
def legacy_manifest_differs(mod: Mod) -> Iterator[Problem]:
    """`gametable.mod.json` is not byte for byte the same as the manifest.

    The platform falls back to it whenever fetching the manifest fails, even for a moment, and would then
    scan another mod than you published. If only the line ends differ, it is an info.

    Fix: a quick fix copies the manifest over it. Our other fixes keep an identical copy identical.
    """
    legacy, current = mod.legacy_manifest, mod.manifest
    if (
        not legacy
        or current.path in mod.unreadable
        or (legacy.text, legacy.encoding) == (current.text, current.encoding)
    ):
        return
    edits = difference(legacy.text, current.text)
    fix = edit_fix(f"Copy {MANIFEST} over this file", legacy, edits.copy)
    if legacy.encoding != current.encoding:
        fix = fix._replace(recodes=legacy.path if current.encoding == UTF8 else None)
    fixes = [fix] if current.document.is_valid and (edits or fix.recodes) else []
    start, end = LineIndex(legacy.text).line_span(LineIndex(legacy.text).line_of(edits[0].start if edits else 0))
    span = Span(end - len(legacy.text[start:end].lstrip()), end)
    if edits and legacy.text.replace("\r\n", "\n") == current.text.replace("\r\n", "\n"):
        message = f"This file differs from {MANIFEST} in its line ends only. The documentation advises identical bytes."
        yield Problem(legacy.path, span, message, fixes, "info")
    else:
        message = (
            f"This file differs from {MANIFEST}{', first on this line' if edits else ' in its encoding'}. The platform"
            " reads it whenever fetching the manifest fails. Make it an exact copy, or delete it."
        )
        yield Problem(legacy.path, span, message, fixes)


@rule(
    ModRule,
    "warning",
    Example(files={MANIFEST: None, LEGACY_MANIFEST: _COPY._replace(description="the manifest")}),
    CLEAN,
)
def legacy_manifest_only(mod: Mod) -> Iterator[Problem]:
    """The only manifest has the legacy name `gametable.mod.json`.

    The platform reads that name only as a fallback. The mod is checked through it all the same.
    """
    if mod.manifest.path == LEGACY_MANIFEST:
        message = f"The platform reads {LEGACY_MANIFEST} only as a fallback. Rename or copy this file to {MANIFEST}."
        yield Problem(LEGACY_MANIFEST, mod.manifest.key_span(()), message)


@rule(ModRule, "info", manifest(type="game-pack"), scene({}, type="game-pack"))
def inert_mod(mod: Mod) -> Iterator[Problem]:
    """A game pack has no entry, or there is a `setup.json` or `scripts/main.js` that `entry` does not name.

    The platform loads only what `entry` names. Such a mod is legal and publishes, but does nothing at the
    table.

    Fix: a quick fix names the file in `entry`.
    """
    file = mod.manifest
    if not file.is_whole or any(file.index.hides("entry", key) for key in USUAL_ENTRY):
        return
    loaded = {"setup": mod.setup, "script": mod.script}
    # An entry that names something unusable has its own finding, and that is the one cause.
    unnamed = {
        key: path
        for key, path in USUAL_ENTRY.items()
        if path in mod.tree.files
        and ((named := loaded[key]) or not mod.declarations.entry(key))
        and (not named or named.path != path)
    }
    for key, path in unnamed.items():
        message = f'"{path}" exists, but entry.{key} does not name it, so the platform never loads it.'
        fix = edit_fix(f'Set entry.{key} to "{path}"', file, partial(put, file.document, ("entry", key), path))
        yield Problem(file.path, mod.manifest.key_span(("entry", key)), message, [fix], about=path)
    if not unnamed and file.document.get("type") == "game-pack" and not any(map(mod.declarations.entry, USUAL_ENTRY)):
        message = "This game pack has neither entry.setup nor entry.script, so it puts nothing on the table."
        yield Problem(
            file.path, mod.manifest.key_span(("entry",) if file.document.find(("entry",)) else ("type",)), message
        )
