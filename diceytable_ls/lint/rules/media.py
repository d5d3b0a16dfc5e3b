"""Rules about the store page's pictures."""

from collections.abc import Iterator

from diceytable_ls.lint.problem import At, Problem, Severity
from diceytable_ls.lint.rule import Example, IndexRule, ModRule, Stub, rule
from diceytable_ls.lint.shared.examples import IMAGE, picture
from diceytable_ls.lint.shared.file_problems import places_for_files
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import (
    IMAGE_EXTENSIONS,
    MEDIA_EXTENSIONS,
    MEDIA_FOLDER,
    extension_of,
    is_clutter,
    stem_of,
)
from diceytable_ls.schemas.paths import Role
from diceytable_ls.text.quoting import quote

_VIDEO = Stub("a video")
_WHOLE_PICTURE = {"x": 0, "y": 0, "w": 1, "h": 1}
_SIZES = {"cover": (512, 512), "cover thumbnail": (256, 256), "screenshot": (1280, 720)}


@rule(IndexRule, "error", Example(files={"media/trailer.mp4": _VIDEO}), Example(files={"media/trailer.webp": IMAGE}))
def media_format(index: Index) -> Iterator[Problem]:
    """A file under `media/`, the folder for the cover and the screenshots, is no picture.

    The platform takes only four image formats there, declared or not, and does not say which. We take WebP,
    PNG and JPEG for certain; another image format is a warning. So is a hidden file such as `Thumbs.db` or
    `.DS_Store`, once git holds it.
    """
    tree = index.tree
    tracked = tree.repository.tracked if tree.repository else {}
    hidden = {path for path in tree.files - tree.own_files if path.startswith(MEDIA_FOLDER) and path in tracked}
    unusual = tree.media_files - tree.with_extensions(MEDIA_EXTENSIONS) - tree.ignored
    for path, place in places_for_files(index, unusual.union(filter(is_clutter, hidden))).items():
        severity: Severity | None = "warning"
        if is_clutter(path):
            message = (
                f"The platform may refuse the hidden file {quote(path)}. It takes only pictures in media/."
                " Delete the file, commit that, and add its name to .gitignore."
            )
        elif extension_of(path) in IMAGE_EXTENSIONS:
            message = (
                f"The platform may refuse {quote(path)}. It takes only four picture formats in media/, and this may"
                " not be one. Save it as .webp."
            )
        else:
            message = f"The platform refuses {quote(path)}: it takes only pictures in media/. Move it elsewhere."
            severity = None
        yield Problem(index.manifest.path, place, message, severity=severity, about=path)


def _cover_of(width: int, height: int) -> Example:
    return Example({"coverImage": "media/cover.png"}, {"media/cover.png": picture(width, height)})


@rule(ModRule, "info", _cover_of(800, 600), _cover_of(512, 512))
def media_size(mod: Mod) -> Iterator[Problem]:
    """The cover, its thumbnail or a screenshot is not the documented size.

    The cover is 512×512 pixels, its thumbnail 256×256, and a screenshot without a crop 1280×720. Other
    sizes may well be accepted.
    """
    kinds = {path: "cover thumbnail" for path in mod.tree.media_files if stem_of(path) == "media/cover-thumb"}
    pointers = {}
    for use in mod.manifest.survey.paths(Role.EXISTS):
        crop = mod.manifest.document.get(*use.pointer[:-1], "crop")
        is_screenshot = use.pointer[0] == "screenshots" and crop in (None, _WHOLE_PICTURE)
        if (use.pointer == ("coverImage",) or is_screenshot) and use.path.target not in kinds:
            kinds[use.path.target] = "screenshot" if is_screenshot else "cover"
            pointers[use.path.target] = use.pointer
    sizes = {path: mod.image_size(path) for path in kinds}
    odd = {path: size for path, size in sizes.items() if size and size != _SIZES[kinds[path]]}
    for path, entry in places_for_files(mod.index, odd.keys()).items():
        (width, height), (usual_width, usual_height) = odd[path], _SIZES[kinds[path]]
        message = (
            f"The {kinds[path]} is {width}×{height} pixels, and the documented size is {usual_width}×{usual_height}."
            f" Resize {quote(path)} if it looks wrong."
        )
        yield Problem(mod.manifest.path, At(pointers[path]) if path in pointers else entry, message, about=path)
