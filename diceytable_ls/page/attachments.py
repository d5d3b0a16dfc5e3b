"""The pictures that a report shows, and the files that it offers. Each is read only when the page asks for it."""

from base64 import b64encode

from diceytable_ls.files.snapshot import object_id_of
from diceytable_ls.game.download import size_in_words
from diceytable_ls.page.checking import CheckedMod
from diceytable_ls.page.contents import Contents
from diceytable_ls.page.network import Steps
from diceytable_ls.page.shapes import NewFile, Picture
from diceytable_ls.schemas.conventions import extension_of, folder_of, name_of
from diceytable_ls.text.quoting import printable, quote

# No SVG, which can hold a script: someone might open a picture in a tab of its own.
_TYPES = {"jpg": "image/jpeg"} | {name: f"image/{name}" for name in ("jpeg", "png", "webp", "gif", "avif", "bmp")}
# Once a report's pictures add up to this, each further one waits for a click.
_BYTES_AT_ONCE = 2_000_000
_LARGEST_PICTURE = 50_000_000


class Attachments:
    """The attachments of one report. The key of each is its object id."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._sizes_loaded_at_once: dict[str, int] = {}
        self._mended: dict[str, bytes] = {}

    def picture(self, checked: CheckedMod, path: str | None) -> Picture | None:
        """The picture at this path of the mod. None if there is none that a browser can show."""
        file = checked.mod.tree.resolve(path) if path else None
        key = checked.object_id(file) if file else None
        size = self._contents.files[key].size if key else 0
        if not file or not key or extension_of(file) not in _TYPES or not 0 < size <= _LARGEST_PICTURE:
            return None
        at_once = self._sizes_loaded_at_once
        if sum(at_once.values()) + size <= _BYTES_AT_ONCE:
            at_once[key] = size
        return Picture(key, _TYPES[extension_of(file)], printable(file), size_in_words(size), key in at_once)

    def keep(self, data: bytes) -> str:
        """Keeps the content of a mended file, and gives its key."""
        self._mended[key := object_id_of(data)] = data
        return key

    def read(self, key: str) -> Steps[str]:
        """The attachment, in base64."""
        data = self._mended[key] if key in self._mended else (yield from self._contents.whole(key))
        return b64encode(data).decode()


def new_file(checked: CheckedMod, path: str, key: str) -> NewFile:
    """The download that is to replace the file at this path of the mod."""
    path, origin = checked.path_in_repository(path), checked.revision.origin
    where, url = f"the folder {quote(folder_of(path))}" if "/" in path else "the top folder", None
    if origin and origin.branch:
        where += f" of the branch {quote(origin.branch)}"
        url = origin.address.page_url("upload", origin.branch, folder_of(path))
    return NewFile(key, printable(name_of(path)), path, f"It goes in {where}, under exactly this name.", url)
