"""The rule about how a colour is written."""

import re
from collections.abc import Iterator

from diceytable_ls.lint.problem import At, Problem
from diceytable_ls.lint.rule import FileRule, rule
from diceytable_ls.lint.shared.examples import piece
from diceytable_ls.lint.shared.fixes import with_correction
from diceytable_ls.mod.files import JsonFile
from diceytable_ls.schemas.facts import UnusualColor
from diceytable_ls.text.quoting import quote

# A browser knows these, so the platform may too.
_OTHER_HEX_FORMS = re.compile(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{8})", re.IGNORECASE)
# Six digits, perhaps with an alpha that hides nothing, or three.
_DIGITS = re.compile(r"([0-9a-f]{6})(?:ff)?|([0-9a-f]{3})", re.IGNORECASE)
_RGB_CALL = re.compile(r"rgb\( *([0-9]{1,3})[, ]+([0-9]{1,3})[, ]+([0-9]{1,3}) *\)", re.IGNORECASE)
_LETTER_O_AS_ZERO = str.maketrans("oO", "00")


@rule(FileRule, "warning", piece(color="#12345"), piece(color="#123456"))
def invalid_color(file: JsonFile) -> Iterator[Problem]:
    """A colour has the wrong number of digits after its `#`, or a character other than 0 to 9 and a to f.

    The table may then show another colour. Every colour in the published mods is `#rrggbb`. Any other form,
    such as `#fff` or `red`, may work or not, so it is a hint, and reported once a file.

    Fix: a quick fix writes `#rrggbb`, where it is plain which colour was meant.
    """
    hinted = set()
    for pointer, text in file.survey.all(UnusualColor):
        if text in hinted or file.is_guessed(file.document.node(pointer)):
            continue
        meant = _as_six_digits(text)
        advice = f'Change it to "{meant}".' if meant else 'Pick it again, or write # and six digits, as in "#8b5e34".'
        if text.startswith("#") and not _OTHER_HEX_FORMS.fullmatch(text):
            message = f"{quote(text)} is not a colour, so it may show wrongly. {advice}"
            yield with_correction(file, At(pointer), message, meant)
        else:
            hinted.add(text)
            message = f"The colour {quote(text)} may not work: no published mod that we know writes one so. {advice}"
            yield with_correction(file, At(pointer), message, meant, "hint")


def _as_six_digits(text: str) -> str | None:
    """The colour as #rrggbb, if it is plain which one is meant."""
    text = text.strip().removesuffix(";")
    if call := _RGB_CALL.fullmatch(text):
        parts = [int(part) for part in call.groups()]
        return "#" + bytes(parts).hex() if max(parts) <= 255 else None
    has_mark = text.startswith("#")
    digits = text.lstrip("#").translate(_LETTER_O_AS_ZERO) if has_mark else text.removeprefix("0x")
    match = _DIGITS.fullmatch(digits)
    if not match:
        return None
    six_digits, three_digits = match.groups()
    if six_digits:
        return f"#{six_digits}"
    # Without a #, three digits may as well be a number or a word.
    return "#" + "".join(digit * 2 for digit in three_digits) if has_mark else None
