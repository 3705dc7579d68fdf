"""How values and choices are put into messages."""

import pytest

from trickrules._support.text import Grid, listing, printable, quote, width

ALIREZA = "علی\u200cرضا"
FARMER = "👩🏽\u200d🌾"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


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


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        (ALIREZA, 6),
        ("ه\u200dش", 2),
        (FARMER, 2),
        (WALES, 2),
        ("❤\ufe0f\u200d🔥!", 3),
        ("Zoe\u0308", 3),
        ("山田\u3000花子", 10),
    ],
)
def test_a_name_keeps_its_spelling_and_what_joins_it_takes_no_room(name, columns):
    assert (printable(name), width(name)) == (name, columns)


def test_what_would_steer_the_terminal_or_turn_a_line_round_does_not_get_through():
    assert printable("a\x1b\x9b\n\u2028\u202e\u2066\ud800b") == "a???????b"


def test_a_grid_lines_up_after_names_with_joiners():
    grid = Grid(["Name", "Wins"], [[ALIREZA, "1"], [FARMER, "2"], ["a\tb", "3"]])
    assert grid.text().split("\n") == [
        "Name    Wins",
        f"{ALIREZA}  1",
        f"{FARMER}      2",
        "a b     3",
    ]
