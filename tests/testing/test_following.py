"""Revokes are caught without asking the game, and samples keep voids."""

import attrs
import pytest

import trickrules as tr
from tests.sketches.dummy_whist import DummyWhist
from tests.sketches.german_whist import GermanWhist
from tests.testing.support import assert_caught, cases, run_only
from tests.tricks.test_values import on_terms
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.napoleon import Napoleon
from trickrules.games.pickle import Pickle
from trickrules.games.schnapsen import Schnapsen
from trickrules.games.tarot import Tarot
from trickrules.testing import ConformanceError, check_rules, follows_suit, samples_keep_voids
from trickrules.tricks import (
    FOLLOW_SUIT,
    PLAY_A_TRUMP,
    CardPlay,
    Play,
    Playing,
    Ranking,
    Terms,
)


def follow_suit(hand, led):
    return [card for card in hand if led and card.suit == led] or hand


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
def test_legal_plays_that_allow_a_revoke_are_caught(rules, words):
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


def pickle_with(**changes):
    class Changed(Pickle):
        def terms_of(self, deal):
            return attrs.evolve(super().terms_of(deal), **changes)

    return Changed(target=1)


class NothingFollows(Ranking):
    def following(self, led):
        return ()


@pytest.mark.parametrize(
    "changes",
    [
        {"duties": []},
        {"duties": [PLAY_A_TRUMP, FOLLOW_SUIT]},
        {"duties": [FOLLOW_SUIT.exempting(tr.PACK_52)]},
        {"duties": [attrs.evolve(FOLLOW_SUIT, follow=())]},
        {"duties": [attrs.evolve(FOLLOW_SUIT, until=tr.PACK_52)]},
        {"ranking": NothingFollows()},
    ],
    ids=["none", "trump first", "all exempt", "demands nothing", "lapses", "ranking"],
)
def test_terms_that_allow_a_revoke_are_caught(changes):
    assert_caught(follows_suit, pickle_with(**changes), "That is a revoke")


def test_a_revoke_fails_by_default_with_the_seat_the_card_the_rule_and_the_way_out():
    with pytest.raises(ConformanceError) as caught:
        check_rules(pickle_with(duties=[]))
    rule, fault, way_out, *_ = str(caught.value).splitlines()
    game = caught.value.game
    [led] = game.view(None).zone("trick").cards
    assert rule.startswith("follows_suit failed. A player who holds the suit led must play it")
    assert fault.startswith(f"Seat {game.turn} may play ") and f"to [{led}], holding" in fault
    assert "has_to_follow_suit" in way_out


class FreeAtFirst(Euchre):
    """Nobody need follow in the first deal, and the rules say so. By mistake, nor in the second."""

    def terms_of(self, deal):
        return attrs.evolve(super().terms_of(deal), duties=[])

    def has_to_follow_suit(self, state):
        return state.deal.deals_scored > 0


def test_a_game_may_say_where_nobody_need_follow_and_is_checked_elsewhere():
    run_only(follows_suit, FreeAtFirst(target=1), matches=2)
    assert_caught(follows_suit, FreeAtFirst(), "That is a revoke")


class NeedNotTrump(Schnapsen):
    def legal_actions(self, state):
        if isinstance(state, Playing) and state.play.trick and self.has_to_follow_suit(state):
            return [*map(Play, follow_suit(state.hand(state.play.turn), state.play.trick[0].suit))]
        return super().legal_actions(state)


def test_a_play_that_follows_suit_must_meet_the_other_duties_too():
    assert_caught(follows_suit, NeedNotTrump(), "The duties in the Terms forbid that")


class BareBowers(BareDummy):
    """Hearts are trumps, with the left bower, and the joker may always be played."""

    pack = tr.parse_cards("JD AH AD KH KD RJ")
    all_actions = tuple(map(Play, pack))

    def legal_actions(self, state):
        deck, trick = state
        suits = dict(zip(self.pack, "HHDHD-", strict=True))
        hand = deck[3 * len(trick) :][:3] if len(trick) < 2 else ()
        following = [card for card in hand if trick and suits[card] == suits[trick[0]]]
        return [Play(card) for card in hand if card in following or card.is_joker or not following]


@pytest.mark.parametrize(
    ("rules", "matches"),
    [
        (Napoleon(deals=2), 2),
        (Tarot(deals=1), 2),
        (on_terms(Terms(Ranking(top_trumps="2S 2H"))), 10),
        (BareBowers(), 60),
    ],
    ids=["a joker", "the Excuse", "trumps of no suit", "bowers with no terms"],
)
def test_cards_that_are_outside_their_suits_need_no_declaring(rules, matches):
    run_only(follows_suit, rules, matches=matches)
