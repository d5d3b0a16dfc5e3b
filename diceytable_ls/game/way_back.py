"""The way out of a publish risk: which files to put back to the platform editor's version."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from diceytable_ls.game.publish_risk import OwnFiles, PublishRisk
from diceytable_ls.git.line_conflicts import BYTES_THAT_TELL_BINARY, is_binary
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import MANIFESTS, extension_of
from diceytable_ls.text.encoding import UTF8, decode


class WayBack(NamedTuple):
    """The files to put back, and no others."""

    own: OwnFiles
    # Those at risk come first.
    paths: list[str]
    # The mod with the JSON files among them put back.
    after: Mod

    @property
    def to_restore(self) -> list[str]:
        return [path for path in self.paths if path in self.own.wip.base]

    @property
    def to_delete(self) -> list[str]:
        """The files that were added by hand, and so have no version to go back to."""
        return [path for path in self.paths if path not in self.own.wip.base]

    def text_to_restore(self, path: str) -> str | None:
        """The platform editor's version of a file, if it has one that is plain UTF-8 text."""
        wip = self.own.wip
        with suppress(OSError):
            # The first bytes spare the web page the download of a picture or a model.
            if path in wip.base and not is_binary(wip.read(wip.base[path], BYTES_THAT_TELL_BINARY)):
                text, encoding = decode(wip.read(wip.base[path], None))
                return text if encoding == UTF8 else None
        return None


def way_back(risk: PublishRisk) -> WayBack:
    """Chooses the files that are at risk, and those further ones without which the mod would gain an error."""
    own, paths = risk.own, risk.blocking or risk.edited
    while True:
        after = _with_files_put_back(own, paths)
        needed = own.wip.base.keys() & _needed_too(own, paths, after)
        if not (further := sorted(filter(own.is_changed, needed.difference(paths)))):
            return WayBack(own, paths, after)
        paths = paths + further


def _needed_too(own: OwnFiles, paths: list[str], after: Mod) -> Iterator[str]:
    """The files that would not fit those which are put back, since a path would be missing or undeclared.

    Paths are all that has to be looked at: any other disagreement between two files is a warning at most.
    """
    mod = own.mod
    yield from after.declarations.absent - mod.declarations.absent
    for deleted in set(paths).difference(own.wip.base):
        yield from (file.path for file, _ in mod.uses_of(deleted))
    undeclared = _undeclared(after) - _undeclared(mod)
    yield from (file.path for file in after.index.files_using(undeclared))
    # An error that the platform editor's version has too is no reason to discard the manifest's edits.
    needs_manifest = undeclared and undeclared & _with_files_put_back(own, MANIFESTS).declarations.declared
    # The manifest's two copies must stay alike.
    if needs_manifest or not set(paths).isdisjoint(MANIFESTS):
        yield from MANIFESTS


def _undeclared(mod: Mod) -> frozenset[str]:
    return mod.index.loaded - mod.declarations.declared


def _with_files_put_back(own: OwnFiles, paths: Collection[str]) -> Mod:
    """The mod with the platform editor's version of these files. Of a file that is not JSON, only the name counts."""
    wip, texts = own.wip, {}
    for path in wip.base.keys() & paths:
        if extension_of(path) == "json":
            with suppress(OSError):
                texts[path] = decode(wip.read(wip.base[path], None))[0]
        elif path not in own.paths:
            texts[path] = ""
    return own.mod.edited(texts)
