"""Any house rules for Pickle, in any order, make a sound game in which each of them holds."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

import trickrules as tr
from examples.house_rules import FailureCosts, HighJokers, LeftLeads, MisereBid
from tests.properties.support import after, details, legal, trick_taker
from trickrules.games.pickle import Pickle
from trickrules.testing import check_rules, follows_suit


@tr.rule_module
class ShortHands(Pickle):
    hand_size: int = tr.options.number(3, "the cards that each player is dealt", low=1, high=10)

    def cards_dealt(self, number):
        return self.hand_size


@tr.rule_module
class OneDeal(Pickle):
    deals: int = tr.options.number(1, "the most deals", low=1, high=9)
    no_trump: bool = False

    def is_won(self, deal):
        return deal.deals_scored >= self.deals or super().is_won(deal)


MODULES = [HighJokers, FailureCosts, LeftLeads, MisereBid, ShortHands, OneDeal]
combinations = st.lists(st.sampled_from(MODULES), unique=True, min_size=1)


def combined(modules, **options):
    return type("Combined", tuple(modules), {})(players=2, **options)


def dealt(modules):
    """Seat 0 deals. It holds a joker and high clubs, and seat 1 the ace and low diamonds."""
    size = 3 if ShortHands in modules else 10
    hands = "RJ AC KC QC JC TC 9C 8C 7C 6C", "AD 2D 3D 4D 5D 6D 7D 8D 9D TD"
    rules = combined(modules)
    return size, tr.Game.new(rules, decks=[rules.stack([hand.split()[:size] for hand in hands])])


@given(combinations)
@example(MODULES)
@example(MODULES[::-1])
def test_each_module_has_its_effect_and_no_other_does(modules):
    size, game = dealt(modules)
    assert (f"bid {size} H" in legal(game), f"bid {size + 1} H" in legal(game)) == (True, False)
    assert (f"bid {size} NT" in legal(game)) == (OneDeal not in modules)
    assert ("misere" in legal(game)) == (MisereBid in modules)

    game = after(game, ["pass", f"bid {size} H"])
    assert game.turn == (1 if LeftLeads in modules else 0)
    game = after(game, ["AD", "RJ"] if game.turn == 1 else ["RJ", "AD"])
    assert trick_taker(game) == (0 if HighJokers in modules else 1)

    # Neither can follow the other's suit, so whoever won that trick takes them all.
    while not game.score_sheet():
        game = game.apply(game.legal_actions[0])
    if HighJokers in modules:
        assert game.scores == (5 * size + (50 if size == 10 else 0), 0)
    else:
        assert game.scores == (-5 * size if FailureCosts in modules else 0, 5 * size)
    assert game.is_over == (OneDeal in modules)


@given(combinations.filter(lambda modules: MisereBid in modules))
def test_a_misere_is_lost_at_its_first_trick_and_won_with_none(modules):
    size, game = dealt(modules)
    game = game.apply("misere")
    lost = after(game, ["AD", "AC"])
    assert (lost.scores, details(lost).last_result.tricks_won) == ((0, -40), (0, 1))
    won = after(game, ["2D", "RJ"])
    while not won.score_sheet():
        won = won.apply(won.legal_actions[0])
    assert (won.scores, details(won).last_result.tricks_won) == ((0, 40), (size, 0))


@settings(max_examples=settings().max_examples // 10)
@given(combinations)
@example(MODULES)
def test_a_combination_passes_the_kit(modules):
    check_rules(combined(modules, target=1), also=[follows_suit], matches=1)
