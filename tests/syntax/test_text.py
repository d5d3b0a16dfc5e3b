import codecs
import re
from random import Random

import pytest

from diceytable_ls.text.edits import apply_edits, difference, shared_ends
from diceytable_ls.text.encoding import decode
from diceytable_ls.text.lines import LineIndex
from diceytable_ls.text.quoting import printable, to_json

WIDTHS = {
    "utf-8": lambda text: len(text.encode()),
    "utf-16": lambda text: len(text.encode("utf-16-le")) // 2,
    "utf-32": len,
}


@pytest.mark.parametrize("units", WIDTHS)
def test_positions_match_a_plain_count_on_short_and_long_lines(units):
    random = Random(1)
    pieces = ["a", "é", "🎲", "\u2028", "\f", "\x85", "\n", "\r\n", "\r", "x🎲" * 1500, "y" * 140_000]
    for _ in range(30):
        text = "".join(random.choices(pieces, k=12))
        lines = LineIndex(text, units)
        for offset in [len(text), *(random.randrange(len(text)) for _ in range(20))]:
            if text[offset - 1 : offset + 1] != "\r\n":
                before = re.split(r"\r\n|\r|\n", text[:offset])
                position = len(before) - 1, WIDTHS[units](before[-1])
                assert (lines.position(offset), lines.offset(*position)) == (position, offset)


def test_a_position_outside_the_text_or_inside_a_character_is_clamped():
    lines = LineIndex("a🎲\r\nb", "utf-16")
    assert [lines.offset(0, 99), lines.offset(9, 0), lines.offset(0, 2)] == [2, 5, 1]


@pytest.mark.parametrize(
    ("data", "codec"),
    [
        ('["é€"]'.encode(), "utf-8"),
        ('["é€"]'.encode("utf-8-sig"), "utf-8"),
        ('["é€"]'.encode("cp1252"), "cp1252"),
        (codecs.BOM_UTF16_LE + '["é€"]'.encode("utf-16-le"), "utf-16-le"),
        (codecs.BOM_UTF16_BE + '["é€"]'.encode("utf-16-be"), "utf-16-be"),
        ('["é€"]'.encode("utf-16-le"), "utf-16-le"),
        (codecs.BOM_UTF32_LE + '["é€"]'.encode("utf-32-le"), "utf-32-le"),
    ],
)
def test_each_encoding_gives_the_same_text(data, codec):
    text, encoding = decode(data)
    assert (text, encoding.codec) == ('["é€"]', codec)


def test_any_bytes_come_back_unchanged_or_are_refused():
    random = Random(2)
    for _ in range(2000):
        data = random.choice([b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, b"{\0"]) + random.randbytes(
            random.randrange(8)
        )
        text, encoding = decode(data)
        if encoding.is_damaged:
            assert text[encoding.first_bad_byte.offset] == "\ufffd"
            with pytest.raises(UnicodeEncodeError):
                encoding.encode(text)
        else:
            assert encoding.encode(text) == data


@pytest.mark.parametrize(
    ("data", "text", "offset"),
    [
        ('"🎲 é '.encode() + b'\xa9 \xff"', '"🎲 é \ufffd \ufffd"', 5),
        (b'"\xa9 ' + 'é"'.encode(), '"\ufffd é"', 1),
        (codecs.BOM_UTF8 + b'"\xa9"', '"\ufffd"', 1),
        ('"é"'.encode("utf-16") + b"\xa9", '"é"\ufffd', 3),
    ],
)
def test_a_stray_byte_does_not_make_a_file_windows_1252(data, text, offset):
    decoded, encoding = decode(data)
    assert (decoded, encoding.first_bad_byte) == (text, (offset, 0xA9))
    with pytest.raises(UnicodeEncodeError, match="0xA9"):
        encoding.encode(decoded)


def test_a_difference_gives_the_new_text_and_splits_no_line_break():
    random = Random(3)
    for _ in range(3000):
        old, new = ("".join(random.choices(["a", "b", "\r\n", "\n", "\r"], k=random.randrange(6))) for _ in range(2))
        edits = difference(old, new)
        assert apply_edits(old, edits) == new
        assert not any(old[max(at - 1, 0) : at + 1] == "\r\n" for edit in edits for at in edit[:2])


def test_the_shared_ends_of_long_texts_are_exact():
    random, text = Random(4), "ab🎲" * 70_000
    for place in [0, 65_535, 65_536, len(text) - 1, *random.sample(range(len(text)), 10)]:
        assert shared_ends(text, f"{text[:place]}x{text[place + 1 :]}") == (place, len(text) - place - 1)
    assert shared_ends(text, text + text) == (len(text), 0)


def test_hidden_characters_are_spelt_out():
    assert printable("é🎲\x1b[2J\u202e\ud800\n\x7f") == "é🎲\\u001b[2J\\u202e\\ud800\\n\\u007f"
    assert to_json("é\ud800") == '"é\\ud800"'
