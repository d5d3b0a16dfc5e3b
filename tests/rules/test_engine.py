import pytest

from tests.support.mods import MANIFEST, manifest, minified

USUAL = ">=0.1 <1.0"
UNCHECKED, IGNORED, OPEN, INCOMPATIBLE = (
    f"engine-{name}" for name in ("unchecked", "ignored-text", "open-range", "incompatible")
)


def with_engine(text):
    return {MANIFEST: manifest(compatibility={"engine": text})}


def offered(report):
    return [fix.value(MANIFEST)["compatibility"]["engine"] for fix in report.fixes[0]]


@pytest.mark.parametrize(
    "text",
    [
        *(USUAL, "<1.0 >=0.1", ">=0.1.0 <1.0.0", ">= 0.1 < 1.0", ">=0.1<1.0", " >=0.0  <0.10 ", ">=0.1, <1.0"),
        ">=0.1 && <1.0",
        ">=\ufeff0.1\xa0<\u20281.0",  # All spaces to JavaScript.
    ],
)
def test_clean(lint, text):
    assert lint(with_engine(text)) == []


@pytest.mark.parametrize(
    ("text", "code", "ranges", "is_safe"),
    [
        ("^0.1", UNCHECKED, [USUAL, ">=0.1 <0.2"], True),
        ("~0.1.0", UNCHECKED, [USUAL, ">=0.1 <0.2"], True),
        ("0.1.x", UNCHECKED, [USUAL, ">=0.1 <0.2"], True),
        ("0.x", UNCHECKED, [">=0.0 <1.0", USUAL], True),
        ("0.1 - 0.3", UNCHECKED, [">=0.1 <0.4", USUAL], True),
        ("<=1.0", UNCHECKED, [">=0.0 <1.1", USUAL], True),
        ("0.1.0", UNCHECKED, [USUAL, ">=0.1 <0.2"], False),
        ("1.x", UNCHECKED, [USUAL, ">=1.0 <2.0"], False),
        ("^0.2", UNCHECKED, [USUAL, ">=0.2 <0.3"], False),
        (">=1", UNCHECKED, [USUAL, ">=1.0 <2.0"], False),
        ("*", UNCHECKED, [USUAL], False),
        ("latest", UNCHECKED, [USUAL], False),
        ("", UNCHECKED, [USUAL], False),
        (">=٠.١ <١.٠", UNCHECKED, [USUAL], False),  # Digits to Python only.
        (">=\x1c0.5 <\x850.9", UNCHECKED, [USUAL, ">=0.5 <0.9"], False),  # Spaces to Python only.
        (">=0.1 <=1.0", IGNORED, [">=0.1 <1.1", USUAL], True),
        ("^0.1 <0.5", IGNORED, [">=0.1 <0.5", ">=0.1 <0.2"], True),
        (">=0.1 <1", IGNORED, [USUAL], True),
        (">=0.1 <1.0 <0.5", IGNORED, [">=0.1 <0.5", USUAL], True),
        (">=0.1 <1.0.5", IGNORED, [">=0.1 <1.1", USUAL], True),
        (">0.1 <1.0", IGNORED, [USUAL, ">=0.2 <1.0"], False),
        (">=0.1 <0.2 || >=1.0 <2.0", IGNORED, [USUAL], False),
        (">=0.1 || <1.0", IGNORED, [USUAL], False),
        ("engine >=0.1 <1.0", IGNORED, [USUAL], False),
        (">=0.1", OPEN, [USUAL], False),
        ("<1.0", OPEN, [USUAL, ">=0.0 <1.0"], False),
        (">=0.5 <0.9", INCOMPATIBLE, [USUAL], False),
        (">=0.5 <=0.9", INCOMPATIBLE, [USUAL], False),
        (">=0.5", INCOMPATIBLE, [USUAL], False),
        ("<0.1", INCOMPATIBLE, [USUAL], False),
        (">=0.1 <0.1.5", INCOMPATIBLE, [">=0.1 <0.2", USUAL], True),
        pytest.param(">=" + "9" * 5000 + ".0", INCOMPATIBLE, [USUAL], False, id="5000 digits"),
    ],
)
def test_one_finding_and_its_fixes_best_first(lint, text, code, ranges, is_safe):
    report = lint(with_engine(text))
    assert report == [(MANIFEST, code, "error" if code == INCOMPATIBLE else "warning", minified(text))]
    assert offered(report) == ranges
    assert [fix.safe for fix in report.fixes[0]] == [is_safe] + [False] * (len(ranges) - 1)
    assert report.messages[0].endswith(f'Change the range to "{ranges[0]}".')


def test_the_message_says_how_the_platform_reads_it(lint):
    assert 'reads this as ">=0.1" (it drops "<=1.0")' in lint(with_engine(">=0.1 <=1.0")).messages[0]


def test_the_decoded_string_is_judged(lint):
    assert lint({MANIFEST: minified(manifest()).replace(">", "\\u003e").replace("<", "\\u003c")}) == []


@pytest.mark.parametrize(
    ("compatibility", "token"),
    [(..., "{"), (None, '"compatibility"'), ({}, '"compatibility"'), ({"engine": None}, '"engine"')],
)
def test_missing(lint, layout, compatibility, token):
    report = lint({MANIFEST: manifest(compatibility=compatibility)}, layout)
    assert report == [(MANIFEST, "engine-missing", "warning", token)]
    assert offered(report) == [USUAL]


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"compatibility": {"engine": 0.1}}, "wrong-type"),
        ({"compatibility": USUAL}, "wrong-type"),
        ({"compatibility": {"Engine": USUAL}}, "misspelled-key"),
        ({"compatibility": ..., "compatability": {"engine": USUAL}}, "misspelled-key"),
    ],
)
def test_a_hidden_range_is_not_also_missing(lint, keys, code):
    assert [seen.code for seen in lint({MANIFEST: manifest(**keys)})] == [code]


def test_a_later_engine(lint):
    report = lint(engine_version="1.2.3")
    assert [seen.code for seen in report] == [INCOMPATIBLE]
    assert offered(report) == [">=1.2 <2.0"]
    assert lint(with_engine("^1.1"), engine_version="1.2.3").fixes[0][0].safe


def test_a_fixed_range_outlives_the_next_minor_version(lint):
    fixed = lint(with_engine("^0.1")).fixed
    assert USUAL in fixed[MANIFEST]
    assert lint(fixed, engine_version="0.2.0") == []
