"""Every public function gives the right answer, or one of our errors."""

from random import Random

import pytest

import trickrules as tr
from tests.support import JUNK
from trickrules import bots, options, scorekeeping, tricks
from trickrules.games.pickle import Pickle, rule_of_thumb_bot
from trickrules.tricks import CardPlay, Ranking

GAME = tr.new_game("pickle", players=2, seed=1).apply("bid 4 S").apply("pass")
VIEW, RNG, CARDS = GAME.view(1), Random(0), tr.parse_cards("AH 2S")
PLAY = CardPlay.start(["AH", "2S"], 0)
CALLS = {
    "trick_winner": (tricks.trick_winner, CARDS, "S"),
    "Pickle.trick_winner": (Pickle().trick_winner, CARDS, "S"),
    "Pickle.side": (Pickle(partners=True).side, 1),
    "explain_play": (tricks.explain_play, VIEW, CARDS[0]),
    "deal_hands": (
        lambda d, p, s, n: tricks.deal_hands(d, players=p, size=s, dealer=n),
        CARDS,
        2,
        1,
        0,
    ),
    "stack_hands": (lambda hands, n: tricks.stack_hands(hands, dealer=n), ["AH", "2S"], 0),
    "Ranking": (Ranking, "S"),
    "Ranking(order=)": (lambda order: Ranking(order=order), "A 10 K"),
    "Ranking(points=)": (lambda points: Ranking(points=points), {"QS": 13}),
    "Terms(sitting_out=)": (lambda seats: tricks.Terms(sitting_out=[seats]), 1),
    "parse_cards(pack=)": (lambda pack: tr.parse_cards("AH", pack=pack), "AH KH"),
    "read_numbers": (scorekeeping.read_numbers, "1 2", GAME.rules),
    "Bidding.hand": (GAME.history()[0].state.hand, 1),
    "CardPlay.hand": (PLAY.hand, 1),
    "CardPlay.taken": (PLAY.taken, 1),
    "Ranking.reason": (Ranking().reason, CARDS),
    "Ranking.winner": (Ranking().winner, CARDS),
    "Ranking.suit": (Ranking().suit, CARDS[0]),
    "Ranking.is_trump": (Ranking().is_trump, CARDS[0]),
    "Ranking.following": (Ranking().following, CARDS[0]),
    "CardPlay.start": (CardPlay.start, ["AH", "2S"], 0, tricks.Terms()),
    "CardPlay.after": (PLAY.after, CARDS[0]),
    "CardPlay.events": (lambda card: [*PLAY.events(card)], CARDS[0]),
    "CardPlay.sample": (lambda view, rng: CardPlay.sample(view, (), rng), VIEW, RNG),
    "sample_zones": (tr.sample_zones, VIEW, RNG),
    "vary": (options.vary, Pickle()),
    "random_bot": (bots.random_bot, VIEW, RNG),
    "SearchBot": (bots.SearchBot(budget=1), VIEW, RNG),
    "TrickBot": (bots.TrickBot(budget=1), VIEW, RNG),
    "rule_of_thumb_bot": (lambda view: rule_of_thumb_bot(view, RNG), VIEW),
}
WRONG = [value for name, value in JUNK.items() if name != "huge number"] + [GAME, "knave"]


@pytest.mark.parametrize("name", CALLS)
def test_junk_for_any_argument_gets_one_of_our_errors(name):
    function, *good = CALLS[name]
    function(*good)
    for place in range(len(good)):
        for junk in WRONG:
            with pytest.raises(tr.TrickRulesError):
                function(*good[:place], junk, *good[place + 1 :])


@pytest.mark.parametrize("spades", ["S", "s", "spades", "♠", tr.Suit.SPADES])
@pytest.mark.parametrize("cards", [CARDS, "AH 2S", ["A♥", "2 of spades"], (CARDS[0], "2S")])
def test_a_suit_and_cards_are_read_as_people_write_them(cards, spades):
    assert tricks.trick_winner(cards, spades) == Pickle().trick_winner(cards, spades) == 1
    assert Ranking(spades).reason(cards) == "trump"
    assert tr.parse_cards("2S", pack=cards) == CARDS[1:]
    stock = tr.sample_zones(VIEW, RNG, lacking={("hand", 0): [spades]})["hand", 0]
    assert "S" not in {card.suit for card in stock}


@pytest.mark.parametrize("order", ["A 10 K", "a, t, k", ["A", "10", "K"], [tr.Rank.TEN, "K"]])
def test_an_order_is_read_as_people_write_it(order):
    assert Ranking(order=order).winner("KS 10S") == 1


@pytest.mark.parametrize(
    "cards_of",
    [PLAY.hand, PLAY.after("AH").after("2S").taken, GAME.history()[0].state.hand],
)
def test_a_seat_is_looked_up_as_in_a_list_and_must_be_at_the_table(cards_of):
    assert cards_of(-2) == cards_of(0) != cards_of(-1) == cards_of(1)
    for seat in (-3, 2):
        with pytest.raises(tr.SetupError, match="from -2 to 1"):
            cards_of(seat)


def test_one_value_where_a_class_or_a_list_belongs_is_refused():
    with pytest.raises(tr.SetupError, match="a class such as Pickle"):
        options.describe(Pickle())
    with pytest.raises(tr.SetupError, match=r"sitting_out=\[2\]"):
        tricks.Terms(sitting_out=1)


@pytest.mark.parametrize("winner", [tricks.trick_winner, Pickle().trick_winner])
def test_an_empty_trick_has_no_winner(winner):
    with pytest.raises(tr.SetupError, match="no cards has no winner"):
        winner((), None)


def test_pickles_bot_refuses_another_game():
    with pytest.raises(tr.SetupError, match="plays Pickle, not Spades"):
        rule_of_thumb_bot(tr.new_game("spades").view(1), RNG)
