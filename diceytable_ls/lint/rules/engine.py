"""Rules about compatibility.engine. A string gets one finding: the first that applies."""

from collections.abc import Iterator
from functools import partial

from diceytable_ls.lint.problem import Fix, Problem
from diceytable_ls.lint.rule import Example, ModRule, rule
from diceytable_ls.lint.shared.examples import manifest
from diceytable_ls.lint.shared.fixes import edit_fix
from diceytable_ls.mod.mod import Mod
from diceytable_ls.schemas.conventions import ENGINE
from diceytable_ls.schemas.engine import Range, Reading, advice_on, read_as_platform, usual_range
from diceytable_ls.syntax.rewrite import put
from diceytable_ls.text.quoting import quote
from diceytable_ls.text.wording import listed


def _engine(text: str) -> Example:
    return manifest(compatibility={"engine": text})


_GOOD = _engine(">=0.1 <1.0")


@rule(ModRule, "warning", manifest(compatibility={}), _GOOD)
def engine_missing(mod: Mod) -> Iterator[Problem]:
    """The mod does not say which versions of the platform's engine it works with.

    That range of versions belongs in the manifest, as `compatibility.engine`.

    Fix: a quick fix adds the range that the platform's documentation recommends.
    """
    file = mod.manifest
    if file.is_whole and file.document.get(*ENGINE) is None and not file.index.hides(*ENGINE):
        usual = usual_range(mod.settings.engine)
        message = (
            "The mod does not say which engine versions it works with."
            f' Set its engine range to "{usual}" (compatibility.engine in the manifest).'
        )
        yield Problem(file.path, mod.manifest.key_span(ENGINE), message, [_range_fix(mod, usual)])


@rule(ModRule, "error", _engine(">=0.5 <0.9"), _GOOD, needs_no_structure=True)
def engine_incompatible(mod: Mod) -> Iterator[Problem]:
    """The platform rejects the mod, since its range of engine versions leaves out the running one.

    The platform compares major and minor numbers only, so `>=0.1 <0.1.5` means `>=0.1 <0.1` and matches nothing.

    Fix: rewriting the range is safe if what you wrote does include the engine when it is read as semver. Otherwise a
    quick fix writes the range that the platform advises.
    """
    if (reading := _reading(mod)) and not reading.range.includes(mod.settings.engine):
        yield _problem(
            mod,
            f"The platform rejects the mod: its engine range excludes {mod.settings.engine_version}."
            f" The platform reads it as {_as_read(reading)}.",
        )


@rule(ModRule, "warning", _engine("^0.1"), _GOOD, needs_no_structure=True)
def engine_unchecked(mod: Mod) -> Iterator[Problem]:
    """The mod's version check is off, since the platform finds no bound in its range of engine versions.

    It does not read semver. It looks for `>=X.Y` and `<X.Y` and nothing else, so `^0.1`, `~0.1.0`, `1.x`,
    `*`, `0.1.0`, `<=1.0` and `>=1` all match every engine, including one that breaks the mod.

    Fix: writing a semver range as a closed range is safe, if that includes the running engine. The bounds that you
    wrote are kept. Otherwise it ends at the next major version, as the platform advises: `^0.1` becomes
    `>=0.1 <1.0`. A second quick fix writes the strict reading, `>=0.1 <0.2`, which the next minor version rejects.
    """
    if (reading := _reading(mod)) and reading.range == Range():
        yield _problem(
            mod,
            "The mod's version check is off: every engine matches, even one that breaks it. The platform reads only"
            f" >=X.Y and <X.Y, and finds neither in {quote(mod.manifest.document.get(*ENGINE))}.",
        )


@rule(ModRule, "warning", _engine(">=0.1 <=1.0"), _engine(">=0.1 <1.1"), needs_no_structure=True)
def engine_ignored_text(mod: Mod) -> Iterator[Problem]:
    """The platform reads only a part of the mod's range of engine versions.

    It drops `<=`, `>`, a bound without a minor number, `||`, a second bound of a kind, a patch number and
    stray words. The range then means something other than it says.

    Fix: writing your bounds in the form that the platform reads is safe, if they include the running engine.
    """
    if (reading := _compatible_bounds(mod)) and reading.dropped:
        yield _problem(
            mod, f"The platform checks another engine range than you wrote. It reads this as {_as_read(reading)}."
        )


@rule(ModRule, "warning", _engine(">=0.1"), _GOOD, needs_no_structure=True)
def engine_open_range(mod: Mod) -> Iterator[Problem]:
    """The mod's range of engine versions has only one bound.

    Without an upper bound the mod claims to work with every future engine; without a lower one, with every
    past one.

    Fix: a quick fix closes the range.
    """
    reading = _compatible_bounds(mod)
    if reading and not reading.dropped and not (reading.range.lower and reading.range.upper):
        lacks, claim = ("upper", "future") if reading.range.lower else ("lower", "earlier")
        yield _problem(
            mod,
            f"The mod claims to work with every {claim} engine."
            f" The platform reads its range as {_as_read(reading)}, with no {lacks} bound.",
        )


def _reading(mod: Mod) -> Reading | None:
    text = mod.manifest.document.get(*ENGINE)
    return read_as_platform(text) if isinstance(text, str) else None


def _compatible_bounds(mod: Mod) -> Reading | None:
    reading = _reading(mod)
    return reading if reading and reading.range != Range() and reading.range.includes(mod.settings.engine) else None


def _as_read(reading: Reading) -> str:
    return quote(str(reading.range)) + (f" (it drops {listed(reading.dropped, 'and')})" if reading.dropped else "")


def _problem(mod: Mod, diagnosis: str) -> Problem:
    advice = advice_on(mod.manifest.document.get(*ENGINE), mod.settings.engine)
    fixes = [_range_fix(mod, advice.best, safe=advice.is_safe)]
    if advice.alternative:
        fixes.append(_range_fix(mod, advice.alternative))
    message = f'{diagnosis} Change the range to "{advice.best}".'
    return Problem(mod.manifest.path, mod.manifest.span(ENGINE), message, fixes)


def _range_fix(mod: Mod, engine_range: Range, *, safe: bool = False) -> Fix:
    edits = partial(put, mod.manifest.document, ENGINE, str(engine_range))
    return edit_fix(f'Set the engine range to "{engine_range}"', mod.manifest, edits, safe=safe, evident=True)
