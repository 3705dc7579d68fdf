import pytest

import trickrules as tr
from tests.support import play, play_cards, texts
from trickrules.games.pickle import Pickle

HANDS = [
    "4H QH 2C 3C 4C 5C 6C 7C 4D BJ",
    "9H 2S 3S 4S 5S 6S 7S 8S 9S RJ",
    "2D 3D 5D 6D 7D 8D 9D TD JD AS",
]


@pytest.fixture
def game():
    """Seat 1 has bid 3 in spades, and leads."""
    rules = Pickle(players=3)
    return play(tr.Game.new(rules, decks=[rules.stack(HANDS)]), "bid 3 S, pass, pass")


@pytest.mark.parametrize(
    ("trump", "trick", "winner"),
    [
        ("S", "9H KH AD 3H", "KH"),
        ("S", "AH 2S RJ KH", "2S"),
        ("S", "9H RJ 8D 3H", "RJ"),
        ("S", "KH RJ AD 3H", "AD"),
        ("NT", "QH BJ QC 3H", "QC"),
        ("NT", "RJ 9C BJ 2D", "BJ"),
        ("H", "RJ AC 2H", "2H"),
    ],
)
def test_the_rule_books_tricks(trump, trick, winner):
    # Each seat holds its card of the trick, and no other card of the suit led.
    cards = tr.parse_cards(trick)
    spare = [card for card in tr.PACK_52 if card not in cards and card.suit is not cards[0].suit]
    hands = [[card, *spare[9 * seat : 9 * seat + 9]] for seat, card in enumerate(cards)]
    rules = Pickle(players=len(cards), first_dealer=len(cards) - 1)
    game = tr.Game.new(rules, decks=[rules.stack(hands)])
    game = play_cards(play(game, f"bid 4 {trump}" + ", pass" * (len(cards) - 1)), trick)
    seat = trick.split().index(winner)
    assert str(game.events(None)[-1]) == f"Seat {seat} wins the trick with {winner}."
    assert game.turn == seat


@pytest.mark.parametrize("card", ["4D", "BJ"])
def test_whoever_holds_the_suit_must_play_it_and_not_a_joker(game, card):
    assert play_cards(game, "9H 2D").check(f"play {card}") == tr.Refusal(
        "must_follow_suit",
        "You must follow hearts: play 4H or QH.",
        {"suit": tr.Suit.HEARTS, "cards": tr.parse_cards("4H QH")},
    )


def test_a_card_that_is_not_held_is_refused_alike_wherever_it_lies(game):
    for card in tr.parse_cards("3D KS 9H"):  # In another hand, in the stock, in the trick.
        assert play_cards(game, "9H 2D").check(f"play {card}") == tr.Refusal(
            "card_not_held",
            f"You do not hold {card}: choose 4H or QH.",
            {"card": card, "cards": tr.parse_cards("4H QH")},
        )


def test_the_view_has_the_trick_the_last_trick_and_the_contract(game):
    assert game.view(None).recap == ()
    view = play_cards(game, "9H 2D QH 4D 9S 3D 2S").view(None)
    assert view.zone("trick") == tr.ZoneView("trick", None, "trick", 1, tr.parse_cards("2S"), (1,))
    assert view.recap == (
        tr.ZoneView("trick", 1, "trick", 3, tr.parse_cards("4D 9S 3D"), (0, 1, 2)),
    )
    assert texts(view.zone("taken", 0).cards) == ["9H", "2D", "QH"]
    assert [zone.layout for zone in view.zones] == ["row"] * 3 + ["trick"] + ["pile"] * 4
    assert str(view.details) == "Deal 1. Contract: 3 S by seat 1. Tricks: 1 / 1 / 0."
    assert texts(view.details.auction) == ["Seat 1 bids 3 S.", "Seat 2 passes.", "Seat 0 passes."]
    assert (view.details.phase, view.details.dealer, len(view.details.tricks)) == ("play", 0, 2)


@pytest.mark.parametrize(
    ("hands", "dealer", "message"),
    [
        (HANDS[:2], None, "hands must list one entry a seat, 3 in all, not 2"),
        ([*HANDS[:2], "AS KS"], None, "Seat 2 must hold 10 cards, not 2"),
        ([*HANDS[:2], HANDS[0]], None, "4H is given twice"),
        (HANDS, 3, "dealer must be a whole number from 0 to 2"),
    ],
)
def test_hands_that_cannot_be_stacked_are_refused(hands, dealer, message):
    with pytest.raises(tr.SetupError, match=message):
        Pickle(players=3).stack(hands, dealer=dealer)
