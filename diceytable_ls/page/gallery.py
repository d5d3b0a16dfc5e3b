"""The pictures that a report shows. Each is read only when the page asks for it."""

from base64 import b64encode

from diceytable_ls.game.download import size_in_words
from diceytable_ls.page.checking import CheckedMod
from diceytable_ls.page.network import Steps
from diceytable_ls.page.revision import Contents
from diceytable_ls.page.shapes import Picture, PictureData
from diceytable_ls.schemas.conventions import extension_of
from diceytable_ls.text.quoting import printable

# No SVG, which can hold a script: someone might open a picture in a tab of its own.
_TYPES = {"jpg": "image/jpeg"} | {name: f"image/{name}" for name in ("jpeg", "png", "webp", "gif", "avif", "bmp")}
# Once a report's pictures add up to this, each further one waits for a click.
_BYTES_AT_ONCE = 2_000_000
_LARGEST_PICTURE = 50_000_000


class Gallery:
    def __init__(self) -> None:
        self._room = _BYTES_AT_ONCE
        self._by_object: dict[str, Picture] = {}
        # By a picture's key: where it is, its object, and its content type.
        self._sources: list[tuple[Contents, str, str]] = []

    def picture(self, checked: CheckedMod, path: str | None) -> Picture | None:
        """The picture at this path of the mod. None if there is none that a browser can show."""
        file = checked.mod.tree.resolve(path) if path else None
        object_id = checked.object_id(file) if file else None
        if not file or not object_id or extension_of(file) not in _TYPES:
            return None
        contents = checked.revision.contents
        size = contents.size(object_id)
        if not 0 < size <= _LARGEST_PICTURE:
            return None
        if object_id not in self._by_object:
            fits = size <= self._room
            self._room -= size if fits else 0
            self._by_object[object_id] = Picture(len(self._sources), "", size_in_words(size), loads_at_once=fits)
            self._sources.append((contents, object_id, _TYPES[extension_of(file)]))
        return self._by_object[object_id]._replace(path=printable(file))

    def read(self, key: int) -> Steps[PictureData]:
        contents, object_id, content_type = self._sources[key]
        data = yield from contents.whole(object_id)
        return PictureData(content_type, b64encode(data).decode())
