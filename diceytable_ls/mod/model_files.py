"""The files outside themselves that a mod's models name, such as a picture or a `.bin`."""

import posixpath
from typing import NamedTuple
from urllib.parse import unquote

from diceytable_ls.files.gltf import GLTF_EXTENSIONS, Model
from diceytable_ls.mod.index import Index
from diceytable_ls.schemas.conventions import folder_of
from diceytable_ls.schemas.paths import Flaw, Role, read_path


class NamedFile(NamedTuple):
    """A file that a model needs."""

    # As the model writes it.
    uri: str
    # Where that leads in the mod, whether or not there is such a file. None if it leads out of the mod.
    path: str | None


def model_at(index: Index, path: str) -> Model | None:
    """What the model says of itself. None if it is no glTF model, or its JSON cannot be had."""
    content = index.saved.content(path)
    return content.model if content else None


def files_named_by_models(index: Index) -> dict[str, list[NamedFile]]:
    """The files that each model in play needs. An address on the web is left out, since players may well get that."""
    return {
        path: [file for uri in content.model.uris if (file := _named_file(index, folder_of(path), uri))]
        for path, content in index.saved.contents(_models_in_play(index)).items()
        if content.model and content.model.uris
    }


def paths_named_by_models(index: Index) -> set[str]:
    """The paths that any model in play names."""
    return {file.path for files in files_named_by_models(index).values() for file in files if file.path}


def folders_of_unread_models(index: Index) -> set[str]:
    """Where models lie that may name any file, since their bytes cannot be had or are past the limit."""
    contents = {path: index.saved.content(path) for path in _models_in_play(index)}
    return {folder_of(path) for path, content in contents.items() if not content or content.hides_model}


def _models_in_play(index: Index) -> list[str]:
    """The glTF models that are declared, or that players are meant to load."""
    return sorted((index.declarations.declared_files | index.loaded) & index.tree.with_extensions(GLTF_EXTENSIONS))


def _named_file(index: Index, folder: str, uri: str) -> NamedFile | None:
    # A browser takes a backslash in an address for a slash.
    slashed = uri.replace("\\", "/")
    written = read_path(slashed, Role.DECLARATION)
    flaw = written.flaw if written else None
    if flaw is Flaw.URL or uri.startswith("//"):
        return None
    if flaw in (Flaw.DRIVE, Flaw.LEADING_SLASH):
        return NamedFile(uri, None)
    # By the standard it is a URI, but many exporters write the file's name as it is.
    as_uri = unquote(slashed.partition("#")[0].partition("?")[0])
    readings = [posixpath.normpath(posixpath.join(folder, one)) for one in (as_uri, slashed)]
    path = next((one for one in readings if index.tree.resolve(one)), readings[0])
    return NamedFile(uri, None if path.partition("/")[0] in ("..", "") else path)
