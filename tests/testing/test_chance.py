"""Deals that repeat, samples that are fixed or impossible, and plays against the terms."""

from random import Random

import attrs

import trickrules as tr
from tests.sketches.crazy_eights import CrazyEights, Draw
from tests.sketches.dummy_whist import TERMS, DummyWhist, Table
from tests.sketches.german_whist import GermanWhist
from tests.testing.support import assert_caught, cases, run_only
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.schnapsen import Schnapsen
from trickrules.testing import deals_are_fresh, follows_suit, samples_agree, samples_keep_voids
from trickrules.tricks import CardPlay, Play, Playing, deal_hands, follow_suit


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


class FixedEuchre(Euchre):
    def sample(self, view, rng):
        return super().sample(view, Random(0))


class ForgetsTheTurnedUpCard(Euchre):
    """Its samples swap the dealer's hand for that of a seat whose cards are just as unknown."""

    def sample(self, view, rng):
        state = super().sample(view, rng)
        if isinstance(state, Playing) and not (state.play.trick or state.play.finished):
            hands = [*state.play.hands]
            if view.seat is None:
                hands[0], hands[2] = hands[2], hands[0]
            return Playing(state.deal, CardPlay.start(hands, state.play.turn, state.play.terms))
        return state


@cases(
    (FixedEuchre(), "Every sample for seat 0 has the same cards"),
    (ForgetsTheTurnedUpCard(target=1), "A sample takes .. from seat 0, though a spectator knows"),
)
def test_a_sample_that_is_fixed_or_forgets_a_card_is_caught(rules, words):
    assert_caught(samples_agree, rules, words)


class IgnoresVoids:
    def sample(self, view, rng):
        state = super().sample(view, rng)
        if view.turn is None or not hasattr(state, "play"):
            return state
        play, _ = CardPlay.sample(view, state.play.finished, rng, terms=state.play.terms, since=99)
        return attrs.evolve(state, play=play)


class VoidlessWhist(IgnoresVoids, DummyWhist): ...


class VoidlessBridge(IgnoresVoids, Bridge): ...


class VoidlessSchnapsen(IgnoresVoids, Schnapsen): ...


class VoidlessGermanWhist(IgnoresVoids, GermanWhist): ...


@cases(
    (VoidlessWhist(), "which has none"),
    (VoidlessBridge(boards=1), "which has none"),
    (VoidlessSchnapsen(), "which has none"),
    (VoidlessGermanWhist(deals=1), "which has none"),
)
def test_a_sample_that_fills_a_void_is_caught(rules, words):
    assert_caught(samples_keep_voids, rules, words)


class ByPrintedSuit:
    def legal_actions(self, state):
        if not (play := getattr(state, "play", None)) or not play.trick:
            return super().legal_actions(state)
        return [*map(Play, follow_suit(play.hand(play.turn), play.trick[0].suit))]


class NoBowers(ByPrintedSuit, Euchre): ...


class NoTopTrump(ByPrintedSuit, DummyWhist): ...


class DummyMayRevoke(Bridge):
    def legal_actions(self, state):
        if isinstance(state, Playing) and state.play.turn != state.play.player:
            return [*map(Play, state.hand(state.play.turn))]
        return super().legal_actions(state)


@cases(
    (NoBowers(), r"may play .. to \[.*\], holding"),
    (NoTopTrump(), r"may play .. to \[.*\], holding"),
    (DummyMayRevoke(boards=1), r"may play .. to \[.*\], holding"),
)
def test_following_goes_by_the_games_own_terms(rules, words):
    assert_caught(follows_suit, rules, words)


@attrs.frozen
class BareDummy(tr.Rules):
    """A lead and the dummy's reply, both chosen by seat 0, with no `CardPlay` in the state."""

    must_follow: bool = True

    players, pack = 2, tr.parse_cards("QH KH AH QS KS AS")
    all_actions = tuple(map(Play, pack))

    def start(self, decks):
        return decks[0], ()

    def advance(self, state, action, decks):
        return state[0], (*state[1], action.card)

    def turn(self, state):
        return 0 if len(state[1]) < 2 else None

    def legal_actions(self, state):
        deck, trick = state
        led = trick[0].suit if trick and self.must_follow else None
        return [*map(Play, follow_suit(deck[3 * len(trick) :][:3], led))]

    def scores(self, state):
        return 0, 0

    def zones(self, state):
        deck, trick = state
        for seat in (0, 1):
            hand = tuple(card for card in deck[3 * seat :][:3] if card not in trick)
            yield tr.Zone("hand", hand, owner=seat)
        yield tr.Zone("trick", trick, seen_by=tr.EVERYONE)

    def details(self, state, seat):
        return ""


def test_with_no_terms_the_hand_that_must_follow_is_the_one_that_the_cards_come_from():
    run_only(follows_suit, BareDummy())
    assert_caught(follows_suit, BareDummy(must_follow=False), "Seat 1 may play")
