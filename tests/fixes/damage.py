"""The ways in which authors damage a mod. Each takes a mod's files and a source of chance, and gives a Damage."""

import json
import re
from typing import NamedTuple

from diceytable_ls.schemas.conventions import companion_names, folder_of, name_of, stem_of
from tests.support.mods import MANIFEST, minified, pretty


class Damage(NamedTuple):
    files: dict
    # What the author was after, if that is not the mod as it was: the same mod with a file under its new name.
    meant: dict | None = None


# After a slip, the mod shows what was meant. After a loss, something is gone, or the text can be read in two ways.
SLIPS, LOSSES = {}, {}


def _entered_in(kinds):
    def enter(damage):
        kinds[damage.__name__] = damage
        return damage

    return enter


slip, loss = _entered_in(SLIPS), _entered_in(LOSSES)

_STRING, _KEY = r'"(?:[^"\\]|\\.)*"', r'"\w+"(?=:)'
_TEXT = r'(?:(?<=":)|(?<=": ))"[^"\\]+"'
_FRACTION = r'(?:(?<=":)|(?<=": ))-?[0-9]+\.[0-9]+(?=[,}\n])'
_COMMA_BEFORE_KEY = r'(?<=["\]}el0-9]),(?=\s*"\w+":)'
_REFERENCES = ("parentId", "definitionId", "materialId", "scriptId")


def _assets(files):
    return json.loads(files[MANIFEST])["assets"]


def _json_paths(files):
    """The files that an author edits by hand."""
    head = json.loads(files[MANIFEST])
    sidecars = [path for path in head["assets"] if path.endswith((".meta.json", ".deck.json"))]
    return [MANIFEST, *([head["entry"]["setup"]] if "setup" in head["entry"] else []), *sidecars]


def _in_text(files, chance, pattern, change):
    """Changes one match of the pattern that lies in no string, or starts one. Larger files get more."""
    matches = [
        (path, match)
        for path in _json_paths(files)
        for match in re.finditer(f"(?P<wanted>{pattern})|{_STRING}", files[path].decode())
        if match["wanted"] is not None
    ]
    path, match = chance.choice(matches)
    text = match.string[: match.start()] + change(match[0]) + match.string[match.end() :]
    return Damage(files | {path: text.encode()})


def _members(value, steps=()):
    """Each container inside a value, with one of its keys or indexes, after the steps that lead to that."""
    for step, child in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*steps, step), value, step
        if isinstance(child, dict | list):
            yield from _members(child, (*steps, step))


def _in_value(files, chance, is_wanted, change):
    """Calls `change(container, step)` for one member for which `is_wanted(steps, value)` holds."""
    values = {path: json.loads(files[path]) for path in _json_paths(files)}
    members = [
        (path, container, step)
        for path, value in values.items()
        for steps, container, step in _members(value)
        if is_wanted(steps, container[step])
    ]
    path, container, step = chance.choice(members)
    change(container, step)
    return Damage(files | {path: (pretty if b"\n" in files[path].strip() else minified)(values[path]).encode()})


def _replacing(files, chance, is_wanted, change):
    def replace(container, step):
        container[step] = change(container[step])

    return _in_value(files, chance, is_wanted, replace)


def _in_path(files, chance, change):
    """Changes one path that must lead to a file."""

    def is_path(steps, value):
        is_record = steps[0] in ("credits", "excludedAssets", "textures") or steps[-1] in ("label", "name", "assetPath")
        return isinstance(value, str) and "/" in value and value in files and not is_record

    return _replacing(files, chance, is_path, change)


def _mistyped(word, chance):
    """The word with one letter dropped, doubled, swapped with the next, or replaced."""
    at = chance.choice([at for at in range(len(word) - 1) if word[at : at + 2].isalpha() and word[at] != word[at + 1]])
    before, letter, after = word[:at], word[at], word[at + 1 :]
    other = chance.choice("aeinrst".replace(letter.lower(), ""))
    return before + chance.choice([after, letter * 2 + after, after[0] + letter + after[1:], other + after])


def _is_number(value):
    return type(value) in (int, float)


def _is_reference(steps, value):
    is_listed = steps[-2:-1] in [("members",), ("materialSlots",)]
    is_stacked = steps[-4:-2] == ("metadata", "cards") and steps[-1] == "cardId"
    return isinstance(value, str) and ":" not in value and (steps[-1] in _REFERENCES or is_listed or is_stacked)


def _text_slip(name, pattern, change, kinds=SLIPS):
    kinds[name] = lambda files, chance: _in_text(files, chance, pattern, change)


_text_slip("trailing_comma", r'(?<=["el0-9])(?=\s*[}\]])', lambda _: ",")
_text_slip("lost_comma", _COMMA_BEFORE_KEY, lambda _: "")
_text_slip("doubled_comma", _COMMA_BEFORE_KEY, lambda _: ",,")
_text_slip("semicolon_for_comma", _COMMA_BEFORE_KEY, lambda _: ";")
_text_slip("full_stop_for_comma", _COMMA_BEFORE_KEY, lambda _: ".")
_text_slip("lost_colon", '(?<="):', lambda _: " ")
_text_slip("semicolon_for_colon", '(?<="):', lambda _: ";")
_text_slip("equals_for_colon", '(?<="):', lambda _: " =")
_text_slip("doubled_colon", '(?<="):', lambda _: "::")
_text_slip("decimal_comma", _FRACTION, lambda number: number.replace(".", ","))
_text_slip("no_leading_zero", r'(?:(?<=":)|(?<=": ))0\.[0-9]+', lambda number: number[1:])
_text_slip("python_literal", "true|false|null", lambda word: {"null": "None"}.get(word, word.title()))
_text_slip("mistyped_literal", "true|false|null", lambda word: word[0] + word[2] + word[1] + word[3:])
_text_slip("curly_quotes", _TEXT, lambda text: f"“{text[1:-1]}”")
_text_slip("single_quotes", _TEXT, lambda text: f"'{text[1:-1]}'")
_text_slip("key_without_quotes", _KEY, lambda key: key[1:-1])
_text_slip("text_without_quotes", _TEXT, lambda text: text[1:-1])
_text_slip("lost_opening_quote", f"{_KEY}|{_TEXT}", lambda text: text[1:])
_text_slip("lost_closing_quote", f"{_KEY}|{_TEXT}", lambda text: text[:-1])
_text_slip("doubled_closing_quote", _TEXT, lambda text: text + '"')
_text_slip("comment", _COMMA_BEFORE_KEY, lambda _: ", /* to do */")
_text_slip("no_break_space", '(?<="):', lambda _: ":\u00a0")
_text_slip("lost_bracket", r"[}\]]", lambda _: "")
_text_slip("doubled_member", r'"\w+": ?(?:"[^"\\]*"|[0-9.]+),', lambda member: member * 2)
_text_slip("apostrophe_for_quote", _TEXT, lambda text: "'" + text[1:])
_text_slip("single_backslashes", r'"[\w/-]+/[\w-]+\.\w+"', lambda path: path.replace("/", "\\"))
_text_slip("lost_comma_in_list", r',(?=\s*"[^"]+"\s*[,\]])', lambda _: "")

_text_slip("colon_inside_the_key", r'"\w+":', lambda key: key[:-2] + ':"', LOSSES)
_text_slip("comma_inside_the_text", _TEXT + ",", lambda text: text[:-2] + ',"', LOSSES)
_text_slip("comma_inside_the_next_key", ',"', lambda _: '",', LOSSES)
_text_slip("opening_quote_too_late", f"{_KEY}|{_TEXT}", lambda text: f'{text[1]}"{text[2:]}', LOSSES)
_text_slip("closing_quote_too_soon", _TEXT, lambda text: f'{text[:-2]}"{text[-2]}', LOSSES)
_text_slip("doubled_opening_quote", _TEXT, lambda text: '"' + text, LOSSES)
_text_slip("stray_quote", _TEXT, lambda text: f'{text[:2]}"{text[2:]}', LOSSES)
_text_slip("quotes_in_curly_quotes", _TEXT, lambda text: f"“{text}”", LOSSES)
_text_slip("guillemets", _TEXT, lambda text: f"«{text[1:-1]}»", LOSSES)
_text_slip("escaped_quotes", f"{_KEY}|{_TEXT}", lambda text: text.replace('"', '\\"'), LOSSES)
_text_slip("quotes_from_html", _TEXT, lambda text: text.replace('"', "&quot;"), LOSSES)
_text_slip("backslash_before_the_quote", _TEXT, lambda text: text[:-1] + '\\"', LOSSES)
_text_slip("line_wrapped_in_a_text", _TEXT, lambda text: f"{text[:2]}\n{text[2:]}", LOSSES)
_text_slip("lost_fraction", _FRACTION, lambda number: number.rstrip("0123456789"), LOSSES)
_text_slip("number_with_a_unit", _FRACTION, lambda number: number + "cm", LOSSES)


@slip
def inner_quote(files, chance):
    meant = _replacing(files, chance, lambda steps, _: steps == ("name",), lambda name: f'12" {name}').files
    return Damage({path: data.replace(b'12\\" ', b'12" ') for path, data in meant.items()}, meant)


@slip
def pasted_from_a_word_processor(files, chance):
    return Damage(files | {MANIFEST: re.sub('"([^"]*)"', r"“\1”", files[MANIFEST].decode(), count=8).encode()})


@slip
def other_encoding(files, chance):
    path = chance.choice(_json_paths(files))
    return Damage(files | {path: files[path].decode().encode(chance.choice(["utf-16", "utf-8-sig"]))})


@slip
def mistyped_key(files, chance):
    def is_key(steps, _):
        return isinstance(steps[-1], str) and len(steps[-1]) > 3 and steps[-1].isalpha()

    return _in_value(
        files, chance, is_key, lambda members, key: members.update({_mistyped(key, chance): members.pop(key)})
    )


@slip
def key_in_lower_case(files, chance):
    def is_key(steps, _):
        return isinstance(steps[-1], str) and re.fullmatch("[a-z]+[A-Z][a-z]+", steps[-1])

    return _in_value(files, chance, is_key, lambda members, key: members.update({key.lower(): members.pop(key)}))


@slip
def mistyped_value(files, chance):
    def is_choice(steps, value):
        return isinstance(value, str) and (steps[-1] in ("kind", "type") or "allowed" in steps)

    return _replacing(files, chance, is_choice, lambda value: _mistyped(value, chance))


@slip
def number_in_quotes(files, chance):
    return _replacing(files, chance, lambda _, value: _is_number(value), json.dumps)


@slip
def switch_in_quotes(files, chance):
    return _replacing(files, chance, lambda _, value: isinstance(value, bool), json.dumps)


@slip
def colour_without_its_mark(files, chance):
    return _replacing(files, chance, lambda _, value: re.fullmatch("#[0-9a-f]{6}", str(value)), lambda one: one[1:])


@slip
def short_version(files, chance):
    return _replacing(files, chance, lambda steps, _: steps == ("version",), lambda one: f"v{one.removesuffix('.0')}")


@slip
def engine_as_semver(files, chance):
    return _replacing(files, chance, lambda steps, _: steps[-1] == "engine", lambda _: chance.choice(["^0.1", ">=0.1"]))


@slip
def mistyped_reference(files, chance):
    return _replacing(files, chance, _is_reference, lambda name: _mistyped(name, chance))


@slip
def mistyped_path(files, chance):
    return _in_path(files, chance, lambda path: _mistyped(path, chance))


@slip
def path_with_backslashes(files, chance):
    return _in_path(files, chance, lambda path: path.replace("/", "\\"))


@slip
def path_in_other_case(files, chance):
    return _in_path(files, chance, chance.choice([str.title, str.upper]))


@slip
def path_from_another_start(files, chance):
    return _in_path(files, chance, lambda path: chance.choice(["./", "C:/Users/me/mod/", "../mod/"]) + path)


@slip
def path_without_folder_or_extension(files, chance):
    return _in_path(files, chance, chance.choice([name_of, stem_of]))


@slip
def path_with_other_extension(files, chance):
    others = {"glb": "gltf", "png": "jpg", "webp": "png", "jpg": "jpeg"}
    path = chance.choice([path for path in _assets(files) if path.rpartition(".")[2] in others])
    new = f"{stem_of(path)}.{others[path.rpartition('.')[2]]}"
    return _replacing(files, chance, lambda steps, value: value == path and steps[0] != "credits", lambda _: new)


@slip
def thumbnail_for_picture(files, chance):
    def is_picture(steps, value):
        return str(steps[-1]).endswith(("Map", "Url", "texturePath")) and f"thumbnails/{value}.webp" in files

    return _replacing(files, chance, is_picture, lambda path: f"thumbnails/{path}.webp")


@slip
def lost_entry(files, chance):
    return _in_value(files, chance, lambda steps, _: steps[:-1] == ("assets",), list.pop)


@slip
def doubled_entry(files, chance):
    return _in_value(
        files, chance, lambda steps, _: steps[:-1] == ("assets",), lambda items, at: items.append(items[at])
    )


@slip
def lost_capability(files, chance):
    def is_last(steps, _):
        return steps[-2:] == ("allowed", len(json.loads(files[MANIFEST])["capabilities"]["allowed"]) - 1)

    return _in_value(files, chance, is_last, list.pop)


@slip
def wrong_stack_count(files, chance):
    return _replacing(files, chance, lambda steps, count: steps[-1] == "stackCount" and count > 1, lambda n: n + 1)


@slip
def mistyped_method(files, chance):
    path = json.loads(files[MANIFEST])["entry"]["script"]
    text, method = files[path].decode(), chance.choice(re.findall(r"api\.(\w+)", files[path].decode()))
    return Damage(files | {path: text.replace(f"api.{method}", f"api.{_mistyped(method, chance)}", 1).encode()})


def with_paths(files, moves, paths=None):
    """The files, with these moves made in the text of the JSON files at `paths`, or of all."""
    rewritten = dict(files)
    for path in paths or [path for path in files if path.endswith(".json") and not path.startswith("thumbnails/")]:
        for old, new in moves.items():
            rewritten[path] = rewritten[path].replace(f'"{old}"'.encode(), f'"{new}"'.encode())
    return rewritten


def with_files(files, moves):
    return {moves.get(path, path): data for path, data in files.items()}


def family_moves(files, old, new):
    """The moves of a file and of its companions."""
    pairs = zip([old, *companion_names(old)], [new, *companion_names(new)], strict=True)
    return {was: now for was, now in pairs if was in files}


def _asset(files, chance, endings=(".glb", ".png", ".webp", ".jpg")):
    return chance.choice([path for path in _assets(files) if path.endswith(endings) and not path.startswith("media/")])


def _model_with_sidecar(files, chance):
    return chance.choice([one for one in _assets(files) if one.endswith(".glb") and f"{one[:-4]}.meta.json" in files])


def _new_name(path, chance):
    stem, extension = stem_of(path), path.removeprefix(stem_of(path))
    names = [f"{stem}-v2", f"{stem} (1)", f"{stem}_big", f"{folder_of(path)}/gull".lstrip("/"), f"new/{name_of(stem)}"]
    return chance.choice([*names, stem.removesuffix(name_of(stem)) + name_of(stem).upper()]) + extension


def _half_move(files, moves, *, moved, with_new_paths=False):
    """A move of which only the files in `moved` were made, and all of the paths or none."""
    start = with_paths(files, moves) if with_new_paths else files
    return Damage(with_files(start, {old: moves[old] for old in moved}), with_files(with_paths(files, moves), moves))


@slip
def file_renamed(files, chance):
    old = _asset(files, chance)
    return _half_move(files, family_moves(files, old, _new_name(old, chance)), moved=[old])


@slip
def model_renamed_with_its_sidecar(files, chance):
    old = _model_with_sidecar(files, chance)
    moves = family_moves(files, old, _new_name(old, chance))
    return _half_move(files, moves, moved=moves)


@slip
def model_and_paths_renamed(files, chance):
    old = _model_with_sidecar(files, chance)
    moves = family_moves(files, old, _new_name(old, chance))
    damaged = with_files(with_paths(files, {old: moves[old]}), {old: moves[old]})
    return Damage(damaged, with_files(with_paths(files, moves), moves))


@slip
def only_the_sidecar_renamed(files, chance):
    model = _model_with_sidecar(files, chance)
    return Damage(with_files(files, {f"{stem_of(model)}.meta.json": f"{stem_of(_new_name(model, chance))}.meta.json"}))


@slip
def move_undone_but_for_the_paths(files, chance):
    old = _asset(files, chance)
    return Damage(with_paths(files, family_moves(files, old, _new_name(old, chance))))


@slip
def move_undone_for_the_model_alone(files, chance):
    old = _model_with_sidecar(files, chance)
    moves = family_moves(files, old, _new_name(old, chance))
    return Damage(with_files(with_paths(files, moves), {was: now for was, now in moves.items() if was != old}))


@slip
def folder_renamed(files, chance):
    folder = chance.choice([path for path in _assets(files) if "/" in path]).partition("/")[0] + "/"
    new = chance.choice(["art/", f"game/{folder}"])
    moves = {path: new + path.removeprefix(folder) for path in files if path.startswith(folder)}
    return _half_move(files, moves, moved=moves)


@loss
def file_deleted(files, chance):
    lost = chance.choice(_assets(files))
    return Damage({path: data for path, data in files.items() if path != lost})


@loss
def file_and_entry_deleted(files, chance):
    lost = _asset(files, chance)
    damaged = _in_value(files, chance, lambda steps, value: steps[0] == "assets" and value == lost, list.pop).files
    return Damage({path: data for path, data in damaged.items() if path != lost})


@loss
def file_deleted_beside_a_spare(files, chance):
    lost = _asset(files, chance)
    stem, extension = stem_of(lost), lost.removeprefix(stem_of(lost))
    spare = chance.choice([f"{stem}0", f"{stem}-back", f"{folder_of(lost)}/gull".lstrip("/")]) + extension
    return Damage({spare: files[lost] + b"\0\0\0\0"} | {path: data for path, data in files.items() if path != lost})


@loss
def folder_deleted(files, chance):
    folder = folder_of(_asset(files, chance)) + "/"
    return Damage({path: data for path, data in files.items() if not path.startswith(folder)})


@loss
def item_deleted(files, chance):
    return _in_value(
        files, chance, lambda steps, value: isinstance(steps[-1], int) and isinstance(value, dict), list.pop
    )


@loss
def key_deleted(files, chance):
    return _in_value(files, chance, lambda steps, _: isinstance(steps[-1], str) and len(steps) < 3, dict.pop)


@loss
def item_doubled(files, chance):
    def is_item(steps, value):
        return isinstance(steps[-1], int) and isinstance(value, dict)

    return _in_value(files, chance, is_item, lambda items, at: items.append(items[at]))


@loss
def path_emptied(files, chance):
    return _in_path(files, chance, lambda _: "")


@loss
def path_of_a_sibling(files, chance):
    def sibling(path):
        alike = [one for one in _assets(files) if one != path and one[-4:] == path[-4:]]
        return min(alike or [path], key=lambda one: (one[:12] != path[:12], one))

    return _in_path(files, chance, sibling)


@loss
def path_with_another_number(files, chance):
    damaged = _in_path(files, chance, lambda path: stem_of(path) + "0" + path.removeprefix(stem_of(path))).files
    # A changed entry may be meant for a file that is yet to come. It stays, and the old file is declared again.
    head = json.loads(damaged[MANIFEST]) | {"assets": [*{*_assets(damaged), *_assets(files)}]}
    return Damage(damaged, damaged | {MANIFEST: pretty(head).encode()})


@loss
def reference_to_a_sibling_that_is_not_there(files, chance):
    return _replacing(files, chance, _is_reference, lambda name: name + chance.choice(["0", "-c", "-old"]))


@loss
def mistyped_id(files, chance):
    return _replacing(files, chance, lambda steps, _: steps[-1] == "id", lambda name: _mistyped(name, chance))


@loss
def number_of_a_deck_changed(files, chance):
    def is_of_deck(steps, value):
        return _is_number(value) and ("face" in steps or "cards" in steps)

    return _replacing(files, chance, is_of_deck, lambda number: number + chance.choice([1, 10]))


@loss
def legacy_manifest_edited(files, chance):
    return Damage(files | {"gametable.mod.json": files[MANIFEST].replace(b'"name": "', b'"name": "New ', 1)})


@loss
def file_cut_short(files, chance):
    path = chance.choice(_json_paths(files))
    return Damage(files | {path: files[path][: chance.randrange(len(files[path]))]})


@loss
def stray_letter(files, chance):
    return _in_text(files, chance, r"[,:{}\[\]]", lambda mark: chance.choice([mark + "x", "x" + mark]))
