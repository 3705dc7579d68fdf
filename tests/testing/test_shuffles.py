"""Deals and reshuffles that repeat."""

from tests.sketches.crazy_eights import CrazyEights, Draw
from tests.sketches.dummy_whist import TERMS, DummyWhist, Table
from tests.testing.support import assert_caught, cases, run_only
from trickrules.games.euchre import Euchre
from trickrules.games.highlow_cross import HighLowCross
from trickrules.testing import deals_are_fresh
from trickrules.tricks import CardPlay, deal_hands


class AlwaysTheFirstDeck:
    def advance(self, state, action, decks):
        return super().advance(state, action, [decks[0]] * 99)


class SameWhist(AlwaysTheFirstDeck, DummyWhist): ...


class SameEuchre(AlwaysTheFirstDeck, Euchre): ...


class SameCross(AlwaysTheFirstDeck, HighLowCross): ...


class NeverShuffles(DummyWhist):
    def deal(self, decks, number, totals, last_trick):
        hands, _ = deal_hands(self.pack, players=4, size=5, dealer=number % 4)
        return Table(number, totals, CardPlay.start(hands, 1, TERMS), last_trick)


class NeverCountsReshuffles(CrazyEights):
    def legal_actions(self, state):
        """A seat may always draw, so that the stock runs out again and again."""
        legal = super().legal_actions(state)
        may_draw = legal and (state.stock or state.pile[1:]) and state.reshuffles < 3
        return [*dict.fromkeys([*legal, Draw()])] if may_draw else legal

    def reshuffle(self, pile, number, decks):
        return decks.reshuffle(pile, 0)


@cases(
    (SameWhist(), r"decks\[0\] is dealt again"),
    (SameEuchre(), r"decks\[0\] is dealt again"),
    (SameCross(), r"decks\[0\] is dealt again"),
    (NeverShuffles(), "The cards lie as they did in the first deal"),
    (NeverCountsReshuffles(players=4), "A second reshuffle is number 0"),
)
def test_the_same_shuffle_twice_is_caught(rules, words):
    assert_caught(deals_are_fresh, rules, words)


def test_a_deck_may_be_looked_at_before_it_is_dealt():
    class LooksAhead(DummyWhist):
        def advance(self, state, action, decks):
            return super().advance(state, action, {state.deal + 1: decks[state.deal + 1]})

    run_only(deals_are_fresh, LooksAhead(deals=3), matches=2)
