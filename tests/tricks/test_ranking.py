import pickle

import pytest

from tests.support import texts
from trickrules import Card, Rank, SetupError, Suit, parse_cards
from trickrules.tricks import CardPlay, Ranking, Terms

EUCHRE = Ranking(Suit.HEARTS, top_trumps="JH JD")
GRAND = Ranking(order="A 10 K Q 9 8 7", top_trumps="JC JS JH JD")


@pytest.mark.parametrize(
    ("ranking", "trick", "place"),
    [
        (EUCHRE, "AH JD", 1),
        (EUCHRE, "JD JH AH", 1),
        (EUCHRE, "AD JD KD", 1),
        (EUCHRE, "JD AD", 0),
        (EUCHRE, "TS JS AC", 1),
        (GRAND, "KS TS QS", 1),
        (GRAND, "AS JD TS", 1),
        (GRAND, "JD AD JS JH", 2),
        (GRAND, "7C AS", 0),
        (Ranking(Suit.SPADES, top_trumps="RJ"), "AS RJ", 1),
        (Ranking(Suit.SPADES), "AH 2S 2S", 1),
    ],
)
def test_who_wins_a_trick(ranking, trick, place):
    assert ranking.winner(parse_cards(trick)) == place


def test_a_top_trump_leaves_its_printed_suit():
    left, ace = parse_cards("JD AD")
    assert (EUCHRE.suit(left), EUCHRE.is_trump(left), EUCHRE.is_trump(ace)) == ("H", True, False)
    assert texts(EUCHRE.following(left)[-4:]) == ["KH", "AH", "JD", "JH"]
    assert left not in EUCHRE.following(ace)


def test_with_no_trump_suit_the_top_trumps_are_a_suit_of_their_own():
    jack = Card.parse("JH")
    assert (GRAND.suit(jack), GRAND.is_trump(jack)) == (None, True)
    assert texts(GRAND.following(jack)) == ["JD", "JH", "JS", "JC"]


def test_nothing_follows_a_joker_of_no_suit():
    assert Ranking().following(Card.parse("RJ")) == ()


def test_a_cards_own_points_come_before_its_ranks():
    ranking = Ranking(points={"QS": 13, Rank.QUEEN: 3})
    play = CardPlay.start([parse_cards(card) for card in ("QS", "QH", "AS")], 0, Terms(ranking))
    for card in parse_cards("QS QH AS"):
        play = play.after(card)
    assert play.points == (0, 0, 16)


def test_a_ranking_is_a_value():
    same = Ranking("h", top_trumps=parse_cards("JH JD"))
    assert len({EUCHRE, same, pickle.loads(pickle.dumps(EUCHRE)), GRAND}) == 2


def test_an_order_or_points_that_cannot_be_read_are_refused():
    with pytest.raises(SetupError, match="'X' is no rank"):
        Ranking(order="A X")
    with pytest.raises(SetupError, match="points must be"):
        Ranking(points={"QS": 1.5})
