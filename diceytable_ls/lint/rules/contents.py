"""Rules about a file whose content does not suit its name or its use."""

from collections.abc import Iterator
from functools import lru_cache

from diceytable_ls.files.gltf import is_gltf
from diceytable_ls.files.snapshot import Content
from diceytable_ls.lint.problem import At, Problem
from diceytable_ls.lint.rule import Example, IndexRule, Stub, rule
from diceytable_ls.lint.shared.examples import IMAGE, MODEL, PAWN, declaring, picture, piece_using
from diceytable_ls.lint.shared.file_problems import about_files, capitalized, purpose_at
from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.index import Index
from diceytable_ls.schemas import signatures
from diceytable_ls.schemas.conventions import (
    FITTING_EXTENSIONS,
    IMAGE_EXTENSIONS,
    MEDIA_FOLDER,
    MODEL_EXTENSIONS,
    extension_of,
    is_asset_file,
    is_clutter,
)
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.quoting import quote

_LONGEST_SIDE = 8192
_MODEL_KEY = "customModelAssetId"
# An SVG is text, and has no certain beginning.
_PICTURES_WITH_SIGNATURE = IMAGE_EXTENSIONS - {"svg"}
# Those that promise a picture which browsers show. `asset-extension` speaks of the others.
_SHOWN_PICTURES = _PICTURES_WITH_SIGNATURE - {"tif", "tiff", "heic"}
# By the `kind` of a path field. A sky takes every kind of picture.
_MISFITTING_EXTENSIONS = {"model": FITTING_EXTENSIONS["sky"], "image": MODEL_EXTENSIONS, "sky": MODEL_EXTENSIONS}
_PICTURE_FOR_MODEL = "is a picture, and a 3D model belongs here. Choose a .glb file."
_MODEL_FOR_PICTURE = "is a 3D model, and a picture belongs here. Choose one, such as a .webp file."


@rule(IndexRule, "warning", declaring({PAWN: Stub("an empty file", b"")}), declaring({PAWN: MODEL}))
def file_content(index: Index) -> Iterator[Problem]:
    """A declared file is empty, cut short or damaged, or is not the picture or model that its name says.

    That is what a failed export or download leaves behind, or a file that was renamed in place of converted. A model
    must be glTF 2, and one that has no mesh is an info. A picture in another format than its extension says is no
    fault if browsers show that format. They do not show an iPhone's HEIC or a TIFF. Only the start of a file is read,
    so damage to pixels or geometry is not found.

    Under `* text` or `* eol=lf` in `.gitattributes`, git shortens pictures and models as it stores them. Yours stay
    whole, and players get damaged ones. Only under that setting is a whole file read, to see whether git changes it.
    """
    contents = index.saved.contents(index.declarations.declared_files)
    faults = {path: fault for path, content in contents.items() if (fault := _fault_of(path, content))}
    for path in (contents.keys() & index.tree.always_text) - faults.keys():
        if _is_binary(path, contents[path]) and index.saved.holds_crlf(path):
            faults[path] = (
                "is damaged when git stores it, since .gitattributes has git take it for text. Add the line"
                f" *.{path.rpartition('.')[2]} binary at its end, then run git add --renormalize . and commit."
            )
    # What git holds for a symbolic link is its target's path. `unpublishable-file` reports the link.
    links = index.tree.links
    yield from about_files(index, "{} will probably not load.", {path: faults[path] for path in faults.keys() - links})
    bare = {path for path, content in contents.items() if content.model and not content.model.has_mesh}
    fault = "holds no mesh. Export it again, and see that the object is among what is exported."
    yield from about_files(index, "{} may be invisible.", dict.fromkeys(bare - faults.keys(), fault), "info")


def _is_binary(path: str, content: Content) -> bool:
    """Whether the file is no text. JSON in UTF-16 only looks so, and is for `encoding` to report."""
    return bool(content.head and not signatures.begins_as_text(content.head)) and extension_of(path) != "json"


# Typing a path in the manifest has every asset judged again.
@lru_cache(maxsize=1024)
def _fault_of(path: str, content: Content) -> str | None:
    """What is wrong with the file, and what to do, as words that follow its path."""
    head, extension = content.head, extension_of(path)
    # `unpublishable-file` reports an LFS pointer, and `syntax` an empty JSON file.
    if head is None or content.is_lfs_pointer or extension == "json" or is_clutter(path):
        return None
    if content.size == 0 and (is_asset_file(path) or extension == "bin"):
        return "is empty. Export or copy it again."
    if extension == "glb" and not signatures.begins_as_glb(head):
        return f"{_what_it_is(head, 'a .glb model')}. Export the model again, as binary glTF."
    if extension == "gltf" and not (signatures.begins_as_glb(head) or signatures.begins_as_json_object(head)):
        return f"{_what_it_is(head, 'a .gltf model')}. Export the model again, as binary glTF (.glb)."
    if extension in _PICTURES_WITH_SIGNATURE and not signatures.begins_as_picture(head):
        return f"{_what_it_is(head, 'a picture')}. Save the picture again."
    if extension in _SHOWN_PICTURES and (real_format := signatures.format_not_shown(head)):
        return (
            f"is a {real_format} picture under another name, which most browsers cannot show."
            " Convert it to WebP, PNG or JPEG: renaming is not enough."
        )
    size = signatures.stated_size(head)
    if size and size > content.size:
        return (
            f"is cut short: it has {content.size:,} of its {size:,} bytes."
            f" Export or copy it again. If git shortened it, first add the line *.{extension} binary to .gitattributes."
        )
    return _fault_of_model(content, head) if is_gltf(path) else None


def _fault_of_model(content: Content, head: bytes) -> str | None:
    """What is wrong inside a file that begins as a glTF model."""
    if signatures.glb_version(head) == 1 or (content.model and not content.model.is_version_2):
        return "is not a model in glTF 2.0. Export it again in that format."
    has_json = signatures.glb_version(head) == 2 or signatures.begins_as_json_object(head)
    if has_json and not content.model and not content.hides_model:
        return "is damaged or cut short: the JSON in it cannot be read. Export or copy it again."
    return None


def _what_it_is(head: bytes, expected: str) -> str:
    if signatures.begins_as_web_page(head):
        return f"is a saved web page and not {expected}"
    if signatures.begins_as_glb(head):
        return f"is a model and not {expected}"
    if signatures.begins_as_text(head):
        return f"is text and not {expected}"
    if signatures.begins_as_picture(head):
        return f"is a picture and not {expected}"
    return f"does not begin as {expected} does"


def _board_of(width: int, height: int) -> Example:
    return piece_using("boardImageUrl", "board.png", picture(width, height))


@rule(IndexRule, "info", _board_of(7500, 9450), _board_of(3750, 4725))
def large_picture(index: Index) -> Iterator[Problem]:
    """A picture that players load has a side of more than 8,192 pixels, which many devices cannot draw.

    The mod can then look right for its author and not for every player. A sheet of cards that was made for print is
    often that large. Scale the picture down, or spread the cards over more sheets (`extraFaceSheets`).
    """
    contents = index.saved.contents(index.loaded & index.tree.with_extensions(_PICTURES_WITH_SIGNATURE))
    large = {path: one.pixels for path, one in contents.items() if one.pixels and max(one.pixels) > _LONGEST_SIDE}
    return about_files(index, "Some players may not see {}.", {path: _too_large(*large[path]) for path in large})


def _too_large(width: int, height: int) -> str:
    smaller = "×".join(str(max(1, side * _LONGEST_SIDE // max(width, height))) for side in (width, height))
    return (
        f"is {width}×{height} pixels, and many devices cannot draw a side over {_LONGEST_SIDE}."
        f" Scale it down to {smaller} or less."
    )


@rule(IndexRule, "warning", piece_using(_MODEL_KEY, "models/pawn.png", IMAGE), piece_using(_MODEL_KEY, PAWN, MODEL))
def wrong_file_kind(index: Index) -> Iterator[Problem]:
    """A picture is used where a model belongs, or a model where a picture belongs.

    The extension decides. Any other kind of file gets no finding, since the platform may take more than we have seen.
    """
    # A path that names no file has its finding already, and may be wrong in just its extension.
    misfits = {kind: index.tree.with_extensions(extensions) for kind, extensions in _MISFITTING_EXTENSIONS.items()}
    for file in index.files_in_play:
        for kind, targets in file.targets_by_kind.items():
            if kind in misfits and (paths := targets & misfits[kind]):
                yield from _misfit_problems(file, kind, paths)


def _misfit_problems(file: FileIndex, kind: str, paths: set[str]) -> Iterator[Problem]:
    """A problem for each field that takes this kind of file, and names one of these paths."""
    # Whatever lies in media/ is for `media-format` to judge.
    store_files = [use for use in file.survey.paths(Role.EXISTS) if not use.path.target.startswith(MEDIA_FOLDER)]
    fault = _PICTURE_FOR_MODEL if kind == "model" else _MODEL_FOR_PICTURE
    for use in (*file.survey.paths(Role.LOADED), *store_files):
        path = use.path.target
        if use.kind == kind and path in paths:
            message = capitalized(f"{purpose_at(file, use).what} will not load. {quote(path)} {fault}")
            yield Problem(file.path, At(use.pointer), message, about=path)
