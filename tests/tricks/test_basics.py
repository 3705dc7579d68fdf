import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import texts
from trickrules import PACK_54, Card, SetupError, Suit, parse_cards
from trickrules.testing import decks
from trickrules.tricks import (
    CardPlay,
    Ranking,
    Terms,
    Trick,
    deal_hands,
    stack_hands,
    trick_winner,
)


@pytest.mark.parametrize(
    ("trump", "trick", "place"),
    [
        (None, "9H KH AD 3H", 1),
        (Suit.SPADES, "AH 2S KH 3S", 3),
        (Suit.SPADES, "AH 3S 2S KH", 1),
        (Suit.HEARTS, "9H AS 3H", 0),
        (None, "9H RJ", 0),
        (None, "KH AH AH", 1),
    ],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(trump, trick, place):
    assert trick_winner(parse_cards(trick), trump) == place


def test_playing_one_of_two_equal_cards_leaves_the_other():
    play = CardPlay.start([parse_cards("AS KS AS"), parse_cards("AS 2H 3H")], leader=0)
    assert texts(play.legal_plays()) == ["play KS", "play AS"]
    play = play.after(Card.parse("AS"))
    assert repr(play) == "<CardPlay: KS AS / 2H 3H AS; trick [AS]; seat 1 to play>"
    assert texts(play.after(Card.parse("AS")).legal_plays()) == ["play KS", "play AS"]


def test_the_winner_of_a_trick_takes_it_and_leads():
    play = CardPlay.start(["2S 4C", "AH 5C", "KH 6C"], 2, Terms(Ranking(Suit.SPADES)))
    king, two, ace = parse_cards("KH 2S AH")
    play = play.after(king).after(two)
    assert [zone.played_by for zone in play.zones() if zone.name == "trick"] == [(2, 0)]
    assert texts(play.events(ace)) == [
        "Seat 1 plays AH.",
        "Seat 0 wins the trick with 2S.",
    ]
    play = play.after(ace)
    assert play.finished == (Trick(leader=2, cards=(king, two, ace), winner=0),)
    assert (play.turn, play.tricks_won, play.taken(0)) == (0, (1, 0, 0), (king, two, ace))
    assert (play.finished[0].played_by, play.is_over) == ((2, 0, 1), False)


def test_cards_are_dealt_one_at_a_time_from_the_dealers_left():
    hands, rest = deal_hands(parse_cards("2C 3C 4C 5C 6C 7C 8C"), players=3, size=2, dealer=1)
    assert [texts(hand) for hand in hands] == [["3C", "6C"], ["4C", "7C"], ["2C", "5C"]]
    assert texts(rest) == ["8C"]


@given(decks(), st.integers(0, 4))
def test_stacking_undoes_dealing(deck, dealer):
    hands, _ = deal_hands(deck, players=5, size=10, dealer=dealer)
    assert stack_hands(hands, dealer=dealer) == deck[:50]


def test_hands_that_cannot_be_dealt_are_refused():
    with pytest.raises(SetupError, match="54 cards are too few for 5 hands of 11"):
        deal_hands(PACK_54, players=5, size=11, dealer=0)
    with pytest.raises(SetupError, match=r"of one size, not \[2, 1\]"):
        stack_hands(["AS KS", "QS"], dealer=0)
