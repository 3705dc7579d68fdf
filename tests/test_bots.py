from random import Random

import pytest

import trickrules as tr
from tests.support import play, play_cards, play_randomly
from tests.toy import SampledToy, Toy
from trickrules.bots import SearchBot, TrickBot, default_bot, random_bot
from trickrules.games.pickle import Pickle, rule_of_thumb_bot
from trickrules.simulate import play_match, simulate

PICKLE_BOTS = [
    random_bot,
    SearchBot(budget=100),
    rule_of_thumb_bot,
    TrickBot(budget=500),
]


def test_the_default_is_the_trick_bot_or_else_search_or_else_random():
    class House(Pickle):
        pass

    assert default_bot(Pickle()) == default_bot(House()) == TrickBot()
    assert (
        default_bot(SampledToy()) == default_bot(tr.new_game("highlow-cross").rules) == SearchBot()
    )
    assert default_bot(Toy()) is random_bot
    with pytest.raises(tr.SetupError, match="not the class Pickle"):
        default_bot(Pickle)


@pytest.mark.parametrize("bot", PICKLE_BOTS)
def test_the_same_random_gives_the_same_legal_choice(bot):
    for game in play_randomly(tr.new_game("pickle", seed=1), 12).history()[::4]:
        view = game.view(game.turn)
        assert bot(view, Random(5)) == bot(view, Random(5)) in game.legal_actions


@pytest.mark.parametrize("bot", PICKLE_BOTS)
def test_a_bot_asked_out_of_turn_says_so(bot):
    with pytest.raises(tr.SetupError, match="the view of the seat to act"):
        bot(tr.new_game("pickle").view(0), Random(0))


@pytest.mark.parametrize("kind", [SearchBot, TrickBot])
def test_a_budget_is_a_count(kind):
    with pytest.raises(tr.SetupError, match="budget must be a whole number of 1 or more"):
        kind(budget=0.5)


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "dealer_must_bid": True},
        {"players": 3, "no_trump": False, "jump_bids": True},
        {"partners": True},
        {"players": 5},
    ],
)
def test_a_table_of_pickle_bots_finishes_its_match(options):
    rules = Pickle(target=15, **options)
    for bot in (rule_of_thumb_bot, TrickBot(budget=100)):
        assert play_match(tr.Game.new(rules, seed=1), [bot] * rules.players).winners


def test_search_beats_random_play_in_a_game_that_it_knows_nothing_of():
    rules = tr.new_game("oh-hell", players=3, hand_sizes=[3, 2, 3]).rules
    bots = [SearchBot(budget=150), random_bot, random_bot]
    search, *others = simulate(rules, bots, matches=60, seed=1, rotate=True).mean_scores
    assert search.low > max(other.high for other in others)


def passes_and_plays_high(view, rng):
    if view.details.phase == "auction":
        return "pass"
    return max(view.legal_actions, key=lambda play: Pickle().height(play.card))


def test_the_rule_of_thumb_beats_a_player_who_never_bids():
    bots = [rule_of_thumb_bot, passes_and_plays_high]
    assert simulate(Pickle(players=2), bots, matches=40, seed=1, rotate=True).wins[0] >= 36


PARTNERS = [
    "2H KH 2C 3C 4C 5C 6C 7C 8C 9C",
    "AH 3H AS KS QS JS TS 9S AC KC",
    "4H 5H 2D 3D 4D 5D 6D 7D 8D 9D",
    "2S 3S 4S 5S 6S 7S 8S AD KD TD",
]


def thumb(game):
    return str(rule_of_thumb_bot(game.view(game.turn), Random(0)))


def test_the_rule_of_thumb_bids_its_long_suit_and_never_over_its_partner():
    rules = Pickle(partners=True)
    game = tr.Game.new(rules, decks=[rules.stack(PARTNERS)])
    assert thumb(game) == "bid 8 S"
    assert thumb(play(game, "bid 2 H, pass")) == "pass"
    assert thumb(play(game, "pass, bid 2 D")) == "bid 3 S"
    assert thumb(play(game, "bid 8 S")) == "pass"


def test_the_rule_of_thumb_trumps_an_opponents_trick_but_not_its_partners():
    rules = Pickle(partners=True)
    game = play(tr.Game.new(rules, decks=[rules.stack(PARTNERS)]), "bid 5 S, pass, pass, pass")
    assert thumb(play_cards(game, "AH 4H")) == "play TD"
    assert thumb(play_cards(game, "3H 4H")) == "play 2S"
    assert thumb(play_cards(game, "3H 4H TD")) == "play 2H"  # The partner's 4H is winning.
    assert thumb(play_cards(game, "3H")) == "play 5H"
    assert thumb(play_cards(game, "AH 4H TD")) == "play 2H"
