"""The keys of `materialSlots`, each of which seems to be the name of a material inside the piece's model."""

from diceytable_ls.mod.file_index import FileIndex
from diceytable_ls.mod.index import Index
from diceytable_ls.mod.model_files import model_at
from diceytable_ls.schemas.conventions import MATERIAL_SLOTS, META
from diceytable_ls.schemas.kinds import FileKind
from diceytable_ls.syntax.nodes import Pointer


def model_with_slots(index: Index, file: FileIndex, pointer: Pointer) -> str | None:
    """The model whose slots the value at this pointer fills, if that value is a `materialSlots`."""
    if pointer[-1:] != (MATERIAL_SLOTS,):
        return None
    if file.kind is FileKind.META and len(pointer) == 1:
        stem = file.path.removesuffix(META)
        return index.tree.resolve(stem + ".glb") or index.tree.resolve(stem + ".gltf")
    return file.models_of_pieces.get(pointer[:-1])


def slot_names(index: Index, model_path: str | None) -> list[str]:
    """The names of the model's materials, each once. None are known of a model that cannot be read."""
    model = model_at(index, model_path) if model_path else None
    return list(dict.fromkeys(filter(None, model.materials))) if model else []
