"""Events, recaps and refusals that say something false, or too little."""

import attrs
import pytest

import trickrules as tr
from tests.plain.oh_hell import OhHell
from tests.sketches.crazy_eights import CrazyEights
from tests.sketches.dummy_whist import DummyWhist
from tests.testing.support import assert_caught, cases, changing, next_seat, run_only
from tests.toy import Toy
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.hearts import Hearts
from trickrules.games.highlow_cross import HighLowCross, RoundStarted
from trickrules.games.pickle import Pickle
from trickrules.games.schnapsen import Schnapsen
from trickrules.games.spades import Spades
from trickrules.testing import events_agree, last_trick_is_shown, refusals_are_true
from trickrules.tricks import (
    Call,
    Called,
    CardDiscarded,
    CardDrawn,
    CardPlayed,
    CardsReceived,
    CardsShown,
    DealResult,
    DealScored,
    DealStarted,
    HandDealt,
    Terms,
    TrickWon,
    stack_hands,
)

JOKER = tr.Card.parse("RJ")
EUCHRE, WHIST = Euchre(target=3), DummyWhist()


def mixed(mixin, rules):
    """The same options, in a subclass with a fault."""
    return type(f"Broken{type(rules).__name__}", (mixin, type(rules)), {})(**attrs.asdict(rules))


def setting(**fields):
    return lambda event: attrs.evolve(event, **fields)


def dropped(event):
    return None


@pytest.mark.parametrize("rules", [WHIST, EUCHRE], ids=["plain", "layer"])
@pytest.mark.parametrize(
    ("kind", "change", "words"),
    [
        (TrickWon, next_seat, "wins the trick with ...' But seat . took"),
        (TrickWon, setting(card=JOKER), "with RJ.' But seat . took"),
        (CardPlayed, next_seat, "But seat . did not hold"),
        (CardPlayed, setting(card=JOKER), "plays RJ.' But the action was 'play"),
        (HandDealt, next_seat, "told its cards in the first deal, but not in this one"),
        (HandDealt, lambda e: attrs.evolve(e, cards=(*e.cards, JOKER)), "does not have RJ"),
        (HandDealt, dropped, "told its cards in the first deal, but not in this one"),
        (DealStarted, dropped, "The first deal was announced, but this one is not"),
    ],
)
def test_a_false_or_missing_event_is_caught_in_any_game(rules, kind, change, words):
    assert_caught(events_agree, mixed(changing(kind, change), rules), words)


@pytest.mark.parametrize(
    ("rules", "kind", "change", "words"),
    [
        (EUCHRE, Called, next_seat, "But the action was seat 1's"),
        (EUCHRE, DealScored, setting(scores=(9,) * 4), r"9 / 9.' But the totals are \("),
        (EUCHRE, DealScored, dropped, "no DealScored event"),
        (EUCHRE, DealStarted, setting(dealer=0), "But seat 1 dealt deal 2"),
        (EUCHRE, TrickWon, dropped, "No event says who won"),
        (EUCHRE, CardDiscarded, dropped, "Seat 0 cannot follow its hand"),
        (Schnapsen(), CardDrawn, setting(card=None), "cannot follow its hand"),
        (Hearts(target=1), CardsReceived, dropped, "Seat 0 cannot follow its hand"),
        (Bridge(boards=1), CardsShown, next_seat, "shows .* But seat . does not have"),
        (CrazyEights(players=2), CardDrawn, next_seat, "draws .* But seat . does not have"),
        (Toy(), tr.Acted, next_seat, "Seat 1 acts.' But it was seat 0's turn"),
        (HighLowCross(), RoundStarted, dropped, "The first deal was announced"),
    ],
)
def test_a_false_or_missing_event_is_caught(rules, kind, change, words):
    assert_caught(events_agree, mixed(changing(kind, change), rules), words)


class ForgetsTheTrump(OhHell):
    def events(self, before, action, after):
        for event in super().events(before, action, after):
            if isinstance(event, TrickWon):
                *_, event = attrs.evolve(before.play, terms=Terms()).events(action.card)
            yield event


class TellsOldTotals(DummyWhist):
    def events(self, before, action, after):
        yield from super().events(before, action, after)
        if after.totals != before.totals:
            yield DealScored(DealResult(None, 0, (), (), (), None), before.totals)


class DealsTheWrongHands(DummyWhist):
    def opening_events(self, state):
        return [HandDealt(seat, state.play.hand(seat - 1)) for seat in range(4)]


@cases(
    (ForgetsTheTrump(hand_sizes=[3]), "wins the trick with ...' But seat . took"),
    (TellsOldTotals(), "Totals: 0 / 0 / 0 / 0.' But the totals are"),
    (DealsTheWrongHands(), "Seat 0 is dealt .* But seat 0 does not have"),
)
def test_events_worked_out_from_the_wrong_facts_are_caught(rules, words):
    assert_caught(events_agree, rules, words)


@attrs.frozen
class Took(tr.Event):
    cards: tr.Cards
    seen_by: tuple = ()

    def __str__(self):
        return "Some cards are taken."


def test_a_hand_may_be_followed_by_events_of_the_games_own():
    own = changing(CardsReceived, lambda event: Took(event.cards, event.seen_by))
    run_only(events_agree, mixed(own, Hearts(target=1)), matches=1)


class NoRecap:
    def recap(self, state):
        return ()


class ForgetsAtTheDeal(DummyWhist):
    def recap(self, state):
        return [trick.zone() for trick in state.play.finished[-1:]]


class RecapNamesTheLeader:
    def recap(self, state):
        return [attrs.evolve(zone, owner=zone.played_by[0]) for zone in super().recap(state)]


@cases(
    (mixed(NoRecap, EUCHRE), "the recap does not show it"),
    (mixed(NoRecap, WHIST), "the recap does not show it"),
    (ForgetsAtTheDeal(), "the recap does not show it"),
    (mixed(RecapNamesTheLeader, EUCHRE), "The recap gives .* to seat ., but seat . took it"),
    (mixed(RecapNamesTheLeader, WHIST), "The recap gives .* to seat ., but seat . took it"),
)
def test_a_missing_or_false_recap_is_caught(rules, words):
    assert_caught(last_trick_is_shown, rules, words)


def test_tricks_that_stay_face_up_to_the_end_need_no_recap():
    run_only(last_trick_is_shown, mixed(NoRecap, DummyWhist(deals=1)))


def misstating(param, change):
    class Misstates:
        def explain(self, view, action):
            refusal = super().explain(view, action)
            if refusal and refusal.params.get(param) is not None:
                params = {**refusal.params, param: change(refusal.params[param], view)}
                return attrs.evolve(refusal, params=params)
            return refusal

    return Misstates


def whole_hand(cards, view):
    return view.zone("hand", view.seat).cards


def printed_suit(suit, view):
    return view.zone("trick").cards[0].suit


@pytest.mark.parametrize(
    ("rules", "param", "change", "words"),
    [
        (WHIST, "cards", whole_hand, "with cards=.* but those allowed are"),
        (EUCHRE, "cards", lambda cards, view: cards[1:], "with cards=.* but those allowed are"),
        (WHIST, "card", lambda card, view: JOKER, "card=RJ, but that is not the card"),
        (EUCHRE, "card", lambda card, view: JOKER, "card=RJ, but that is not the card"),
        (OhHell(hand_sizes=[5]), "suit", lambda suit, view: tr.Suit.CLUBS, "suit=C, but .. was"),
        (EUCHRE, "suit", lambda suit, view: tr.Suit.CLUBS, "suit=C, but .. was led"),
        (Pickle(target=1), "lowest", lambda low, view: low + 1, "but a bid of . is legal"),
        (Pickle(target=1), "lowest", lambda low, view: low - 1, "a bid of . is out of bounds"),
        (Spades(target=1), "highest", lambda high, view: high + 1, "is out of bounds too"),
        (OhHell(hand_sizes=[5]), "highest", lambda high, view: 4, "but a bid of 5 is legal"),
    ],
)
def test_a_refusal_with_a_false_param_is_caught(rules, param, change, words):
    assert_caught(refusals_are_true, mixed(misstating(param, change), rules), words)


def test_the_suit_led_is_the_one_in_play_and_not_the_one_printed():
    hands = ["TH JH QH KH AH", "JC TD JD QD KD", "TC QC TS JS QS", "KC AC AD KS AS"]
    decks = [stack_hands(hands, dealer=0)]
    refusals_are_true(tr.Game.new(WHIST, decks=decks).apply("play JC"))
    broken = mixed(misstating("suit", printed_suit), WHIST)
    with pytest.raises(AssertionError, match="suit=C, but JC was led"):
        refusals_are_true(tr.Game.new(broken, decks=decks).apply("play JC"))


@attrs.frozen
class Stake(Call):
    tricks: int
    stake: int

    def __str__(self):
        return f"bid {self.tricks} for {self.stake}"


class Staked(Euchre):
    all_calls = tuple(Stake(tricks, stake) for tricks in range(1, 6) for stake in (10, 20))
    lowest = 3

    def legal_calls(self, state):
        return [call for call in self.all_calls if call.tricks >= 3]

    def explain_call(self, state, call):
        return tr.Refusal("too_low", "Bid more.", {"lowest": self.lowest})


@pytest.mark.parametrize(("lowest", "words"), [(4, "3 is legal"), (2, "2 is out of bounds")])
def test_the_bounds_of_a_bid_with_two_numbers_are_those_of_its_tricks(lowest, words):
    refusals_are_true(tr.Game.new(Staked()))
    with pytest.raises(AssertionError, match=words):
        refusals_are_true(tr.Game.new(type("Wrong", (Staked,), {"lowest": lowest})()))


class SaysItIsNotHeld:
    def explain(self, view, action):
        card = getattr(action, "card", None)
        return card and tr.Refusal("card_not_held", "You do not hold it.", {"card": card})


class OffersOneChoice:
    def explain(self, view, action):
        return tr.Refusal("no", "No.", {"choices": view.legal_actions[-1:]})


@cases(
    (mixed(SaysItIsNotHeld, EUCHRE), "but the seat holds it"),
    (mixed(SaysItIsNotHeld, WHIST), "but the seat holds it"),
    (mixed(OffersOneChoice, EUCHRE), "but the legal actions are"),
)
def test_a_refusal_that_gives_a_false_reason_or_way_out_is_caught(rules, words):
    assert_caught(refusals_are_true, rules, words)
