"""Which files a mod names, in a field, under an unknown key, or in a script."""

from collections.abc import Iterator, Set

from diceytable_ls.mod.snapshot import Mod
from diceytable_ls.schemas.conventions import fold
from diceytable_ls.schemas.facts import ScriptMention


def unnamed(mod: Mod, paths: Set[str]) -> set[str]:
    """Those of the paths that nothing uses. Each step is taken only if the cheaper ones leave some over."""
    left = set(paths)
    described = [file for file in mod.json_files if file.schema]
    for files in (described, [file for file in mod.json_files if not file.schema]):
        for file in files:
            if left and file.used_paths:
                left -= file.used_paths
        folded = {fold(path): path for path in left}
        for file in files if left else ():
            left.difference_update(map(folded.get, file.folded_used_paths.intersection(folded)))
    strings = frozenset(text for _, text in _script_strings(mod)) if left else frozenset()
    folders = tuple(
        text.removeprefix("./") for text in strings if "/" in text[1:] and "." not in text.rpartition("/")[2]
    )
    return {path for path in left - strings if "./" + path not in strings and not path.startswith(folders)}


def scripts_naming(mod: Mod, path: str) -> list[str]:
    """The scripts that hold this path, or one below it, as a string."""
    found = (name for name, text in _script_strings(mod) if (text.removeprefix("./") + "/").startswith(path + "/"))
    return list(dict.fromkeys(found))


def _script_strings(mod: Mod) -> Iterator[tuple[str, str]]:
    """Each string with the name of its script."""
    if mod.script:
        yield from ((mod.script.path, text) for text in mod.script.script.strings)
    if mod.setup:
        for mention in mod.setup.survey.all(ScriptMention):
            name = mod.setup.document.get(*mention.pointer[:-1], "name") or "a script"
            yield f"{name} in {mod.setup.path}", mention.text
