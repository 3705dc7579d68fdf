"""Every public function gives the right answer, or one of our errors."""

from random import Random

import pytest

import trickrules as tr
from tests.support import JUNK
from trickrules import bots, options, tricks
from trickrules.games.pickle import Pickle, PickleBot, rule_of_thumb_bot
from trickrules.tricks import CardPlay, Ranking

GAME = tr.new_game("pickle", players=2, seed=1).apply("bid 4 S").apply("pass")
VIEW, RNG, CARDS = GAME.view(1), Random(0), tr.parse_cards("AH 2S")
PLAY = CardPlay.start(["AH", "2S"], 0)
CALLS = {
    "trick_winner": (tricks.trick_winner, CARDS, "S"),
    "Pickle.trick_winner": (Pickle().trick_winner, CARDS, "S"),
    "Pickle.side": (Pickle(partners=True).side, 1),
    "follow_suit": (tricks.follow_suit, CARDS, "H"),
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
    "PickleBot": (PickleBot(budget=1), VIEW, RNG),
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
    assert tricks.follow_suit(cards, spades) == CARDS[1:]
    stock = tr.sample_zones(VIEW, RNG, lacking={("hand", 0): [spades]})["hand", 0]
    assert "S" not in {card.suit for card in stock}


@pytest.mark.parametrize("winner", [tricks.trick_winner, Pickle().trick_winner])
def test_an_empty_trick_has_no_winner(winner):
    with pytest.raises(tr.SetupError, match="no cards has no winner"):
        winner((), None)


@pytest.mark.parametrize("bot", [PickleBot(), rule_of_thumb_bot])
def test_pickles_bots_refuse_another_game(bot):
    with pytest.raises(tr.SetupError, match="plays Pickle, not Spades"):
        bot(tr.new_game("spades").view(1), RNG)
