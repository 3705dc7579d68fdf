"""How values and choices are put into messages."""

import pytest

from trickrules._support.text import listing, quote


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("x" * 40, "'" + "x" * 40 + "'"),
        ("x" * 41, "'" + "x" * 39 + "…"),
        ("\0" * 14 + "ab", "'" + "\\x00" * 14 + "ab'"),
        ("\0" * 14 + "abc", "'" + "\\x00" * 9 + "\\x0…"),
        (10**40 - 1, "9" * 40),
        (-(10**40), "a huge number"),
        ([], "a value of type list"),
        (list, "the class list"),
    ],
)
def test_a_value_is_quoted_in_a_few_printable_words(value, words):
    assert quote(value) == words


def test_a_whole_suit_is_listed_and_anything_longer_loses_its_middle():
    assert [listing(range(n)) for n in range(4)] == ["", "0", "0 or 1", "0, 1 or 2"]
    assert listing(range(13), "and") == "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 and 12"
    assert listing(range(14)) == "0, 1, 2, 3, 4, 5, … or 13"
