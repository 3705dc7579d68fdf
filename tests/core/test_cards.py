import pickle
from collections import deque

import pytest
from hypothesis import given

from tests.support import JUNK, assert_short_and_printable, texts
from trickrules import PACK_52, PACK_54, Card, CardError, Rank, Suit, parse_cards
from trickrules.testing import cards


def test_the_pack_runs_by_suit_and_rank_with_the_jokers_last():
    assert " ".join(texts(PACK_54[:14])) == "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC 2D"
    assert texts(PACK_54[-3:]) == ["AS", "RJ", "BJ"]
    assert (len(set(PACK_52)), len(set(PACK_54))) == (52, 54)
    assert sorted(PACK_54[1::2] + PACK_54[::2]) == list(PACK_54)


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("TD", ["td", "10d", "10 D", "10♦", "10♦\ufe0f", "１０Ｄ", " t d ", "Ten of Diamonds"]),
        ("AS", ["A♠", "A♠\ufe0e", "a♤", "ＡＳ", "\tAS\r\n", "A\u00a0S", "\ufeffAS", "ace spades"]),
        ("4H", ["4♥", "4❤\ufe0f", "four hearts", "4\u3000h"]),
        ("RJ", ["rj", "R J", "red joker"]),
        ("BJ", ["Black Joker"]),
    ],
)
def test_cards_are_read_as_people_type_them(card, spellings):
    assert texts(map(Card.parse, spellings)) == [card] * len(spellings)


@given(cards())
def test_a_card_reads_back_from_all_its_forms(card):
    assert Card.parse(str(card)) == Card.parse(card.label) == Card.parse(card) == card
    assert eval(repr(card)) == pickle.loads(pickle.dumps(card)) == card
    assert {Card(card.rank, card.suit)} == {card}


def test_what_a_card_shows():
    ten, club, red, black = parse_cards("TD, 2C RJ BJ")
    assert (ten.rank, ten.suit, ten.label) == (Rank.TEN, Suit.DIAMONDS, "10♦")
    assert [card.is_red for card in (ten, club, red, black)] == [True, False, True, False]
    assert [card.is_joker for card in (ten, red, black)] == [False, True, True]
    assert " ".join(f"{rank}" for rank in Rank) == "2 3 4 5 6 7 8 9 10 J Q K A RJ BJ"
    assert [suit.symbol for suit in Suit] == ["♣", "♦", "♥", "♠"]


@pytest.mark.parametrize(
    "junk",
    [None, "", "1S", "11H", "AX", "joker", "red jack", "black jack", "AS KS", *JUNK.values()],
    ids=lambda _: "",
)
def test_anything_else_is_a_card_error_that_names_the_choices(junk):
    with pytest.raises(CardError, match="is not a card.*RJ or BJ") as caught:
        Card.parse(junk)
    assert_short_and_printable(caught.value)


def test_text_is_read_up_to_100_characters():
    assert str(Card.parse("AS".ljust(100))) == "AS"
    with pytest.raises(CardError):
        Card.parse("AS".ljust(101))


@pytest.mark.parametrize(
    "face", [("AS",), (14, Suit.SPADES), (Rank.ACE, "S"), (Rank.ACE,), (Rank.RED_JOKER, Suit.CLUBS)]
)
def test_a_card_that_does_not_exist_cannot_be_built(face):
    with pytest.raises(CardError, match="made of a Rank and a Suit|A joker has no suit"):
        Card(*face)


def test_lists_of_cards_are_read_up_to_1000():
    assert len(parse_cards("AS " * 1000)) == len(parse_cards(deque(["AS"] * 1000))) == 1000
    for too_many in ("AS " * 1001, ["AS"] * 1001):
        with pytest.raises(CardError, match="more than 1,000"):
            parse_cards(too_many)
    with pytest.raises(CardError, match="as a list"):
        parse_cards({"AS"})
