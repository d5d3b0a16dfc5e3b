"""The settings file. A mistake in it is reported with its place, and the defaults apply."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from diceytable_ls.files.locations import below, folders_upward
from diceytable_ls.files.snapshot import NOT_DOWNLOADED, Snapshot, Source, Unreadable
from diceytable_ls.git.globs import MOST_WILDCARDS, Globs, has_too_many_wildcards
from diceytable_ls.schemas.conventions import SETTINGS
from diceytable_ls.schemas.engine import DEFAULT_ENGINE, Version, parse_engine_version
from diceytable_ls.syntax.nodes import Span
from diceytable_ls.text.encoding import BOM, UTF8
from diceytable_ls.text.lines import LineIndex
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.spelling import nearest
from diceytable_ls.text.wording import did_you_mean

LEVELS = ("off", "hint", "info", "warning", "error")
_KEYS = ("engine-version", "ignore", "asset-extensions", "rules")


@dataclass(frozen=True)
class Settings:
    """What the settings file says, or the defaults."""

    engine_version: str = DEFAULT_ENGINE
    ignore: tuple[str, ...] = ()
    asset_extensions: frozenset[str] | None = None
    levels: Mapping[str, str] = field(default_factory=dict)
    # The way from the settings file's folder down to the mod, with a final slash.
    mod_prefix: str = ""

    @property
    def engine(self) -> Version:
        version = parse_engine_version(self.engine_version)
        assert version, "checked where it was read"
        return version

    def ignores(self, path: str) -> bool:
        return bool(self.ignore and (self._globs.verdict(path) or self._globs.verdict(self.mod_prefix + path)))

    @cached_property
    def _globs(self) -> Globs:
        return Globs(pattern.removeprefix("./") for pattern in self.ignore)


class SettingsError(Exception):
    """A mistake in the settings file, and its place."""

    def __init__(self, message: str, span: Span) -> None:
        super().__init__(message)
        self.message, self.span = message, span


class SettingsFile(NamedTuple):
    """The settings that apply to a mod, and the file that they come from."""

    settings: Settings
    # Relative to the mod, so it may start with "../". Empty if there is no file.
    path: str = ""
    text: str = ""
    error: SettingsError | None = None

    @property
    def unusable_patterns(self) -> list[SettingsError]:
        """A mistake for each `ignore` pattern that is passed over. All the other settings still apply."""
        limit = f"has more than {MOST_WILDCARDS} wildcards, so it ignores nothing. Write it with fewer."
        return [
            SettingsError(f"The pattern {quote(pattern)} {limit}", _span_of_pattern(self.text, pattern))
            for pattern in self.settings.ignore
            if has_too_many_wildcards(pattern)
        ]


class SettingsOptions(NamedTuple):
    """What reading the settings needs besides the file."""

    # What may stand under [rules].
    rule_codes: Collection[str]
    # From the command line, which beats the file.
    engine_version: str | None = None


def find_settings(
    snapshot: Snapshot, unsaved: Mapping[str, str], options: SettingsOptions, previous: SettingsFile | None = None
) -> SettingsFile:
    """The nearest file at or above the snapshot's folder. `previous` is given back if its text is still the same."""
    file = SettingsFile(Settings())
    for path, mod_prefix in _places(snapshot.root):
        source = Source(unsaved[path], UTF8) if path in unsaved else snapshot.source(path)
        is_known = previous and not previous.error and previous.path == path
        if previous and is_known and isinstance(source, Source) and source.text == previous.text:
            return previous
        # After a failed download it is not even known that there is such a file.
        if source and source is not NOT_DOWNLOADED:
            file = _read_settings(path, source, options.rule_codes, mod_prefix)
            break
    if options.engine_version:
        return file._replace(settings=replace(file.settings, engine_version=options.engine_version))
    return file


@cache
def _places(root: str) -> list[tuple[str, str]]:
    """Each path where the file may be, the nearest first, with the way from there down to the mod."""
    folders = enumerate(folders_upward(root))
    return [("../" * level + SETTINGS, below(root + "/", folder) or "") for level, folder in folders]


def _read_settings(path: str, source: Source | Unreadable, codes: Collection[str], mod_prefix: str) -> SettingsFile:
    if isinstance(source, Unreadable):
        return SettingsFile(Settings(), path, "", SettingsError(f"It cannot be read: {source.reason}.", Span(0, 0)))
    try:
        return SettingsFile(_parse_settings(source.text, codes, mod_prefix), path, source.text)
    except SettingsError as error:
        return SettingsFile(Settings(), path, source.text, error)


def _parse_settings(text: str, codes: Collection[str], mod_prefix: str) -> Settings:
    table = _parse_toml(text)

    def mistake(key: str, message: str) -> SettingsError:
        pattern = rf"""^[^#\r\n]*?(?<![\w-])({re.escape(key)})["']?\s*[=.\]]"""
        match = re.search(pattern, text, re.MULTILINE)
        return SettingsError(message, Span(*match.span(1)) if match else Span(0, 0))

    def strings(key: str, example: str) -> list[str]:
        values = table.get(key, [])
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise mistake(key, f"{key} must be a list of strings, such as {example}.")
        return values

    for key in table:
        if key in codes:
            raise mistake(key, f"{key} is a rule. Put it under a [rules] line.")
        if key not in _KEYS:
            advice = did_you_mean(nearest(key, frozenset(_KEYS)), f"The settings are {', '.join(_KEYS)}.")
            raise mistake(key, f"There is no setting {quote(key)}. {advice}")
    engine_version = table.get("engine-version", DEFAULT_ENGINE)
    if not isinstance(engine_version, str) or not parse_engine_version(engine_version):
        raise mistake("engine-version", f'engine-version must be three numbers in quotes, such as "{DEFAULT_ENGINE}".')
    levels = table.get("rules", {})
    if not isinstance(levels, dict):
        raise mistake("rules", 'rules must be a table: a [rules] line, then lines such as unused-asset = "off".')
    for code, level in levels.items():
        if code in _KEYS:
            raise mistake(code, f"{code} is a setting, not a rule. Move it above the [rules] line.")
        if code not in codes:
            advice = did_you_mean(nearest(code, frozenset(codes)), "diceytable-ls explain lists them.")
            raise mistake(code, f"There is no rule {quote(code)}. {advice}")
        if level not in LEVELS:
            raise mistake(code, f"The level of {code} must be one of {', '.join(map(quote, LEVELS))}.")
    extensions = frozenset(name.lstrip("*.").lower() for name in strings("asset-extensions", '["webp", "glb"]'))
    ignore = tuple(strings("ignore", '["drafts/**"]'))
    return Settings(engine_version, ignore, extensions if "asset-extensions" in table else None, levels, mod_prefix)


def _span_of_pattern(text: str, pattern: str) -> Span:
    """Where an `ignore` pattern stands. For one that is written with escapes, the start of the file."""
    start = text.find(pattern)
    return Span(start, start + len(pattern)) if start >= 0 else Span(0, 0)


def _parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text.removeprefix(BOM))
    except (ValueError, RecursionError) as error:
        # Before Python 3.14 the place is only in the message.
        cause, _, place = str(error).partition(" (at ")
        lines = LineIndex(text)
        match = re.match(r"line (\d+)", place)
        line = int(match[1]) - 1 if match else lines.line_of(len(text.rstrip()))
        raise SettingsError(f"This is not valid TOML: {cause}.", Span(*lines.line_span(line))) from None
