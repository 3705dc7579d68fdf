"""Zones show no more than events declare, and events tell no more than zones show."""

import attrs
import pytest

import trickrules as tr
from tests.sketches.crazy_eights import CrazyEights, Reshuffled
from tests.sketches.dummy_whist import DummyWhist
from tests.sketches.german_whist import GermanWhist
from tests.sketches.pinochle import Pinochle
from tests.testing.quiet_games import EightsByTheNextDeck, Showdown, SilentEights, War
from tests.testing.support import assert_caught, cases, changing
from tests.toy import Toy
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.schnapsen import Schnapsen
from trickrules.testing import hands_are_private, nothing_leaks
from trickrules.tricks import CardDrawn, CardsShown, HandDealt, Playing
from trickrules.tricks.knowledge import Known


def opening(name, called, when=lambda state: True):
    """A mixin that lays the zones of one name face up, under another."""

    class Opened:
        def zones(self, state):
            for zone in super().zones(state):
                is_open = zone.name == name and when(state)
                yield attrs.evolve(zone, name=called, seen_by=tr.EVERYONE) if is_open else zone

    return Opened


def after_the_lead(state):
    return isinstance(state, Playing) and state.play.trick


class FourDummies(opening("hand", "hand", after_the_lead), Bridge): ...


class OpenDiscard(opening("discard", "buried"), Euchre): ...


class OpenStock(opening("stock", "kitty"), Euchre): ...


class OpenKitty(opening("stock", "kitty"), Toy): ...


class KittyOpenedLater(opening("stock", "kitty", lambda state: state.play.finished), Toy): ...


class OpenInLaterDeals(opening("hand", "cards", lambda state: state.deal), DummyWhist): ...


class UnannouncedDummy(changing(CardsShown, lambda event: None), DummyWhist): ...


class UnannouncedMarriage(changing(CardsShown, lambda event: None), Schnapsen): ...


class ReshuffledFaceUp(opening("stock", "rest", lambda state: state.reshuffles), CrazyEights): ...


@attrs.frozen
class Laid(tr.PublicEvent):
    def __str__(self):
        return "A card is laid."


class TellsWhatWasLaidToNobody(SilentEights):
    def events(self, before, action, after):
        return [Laid()]


class ShowsDownTooSoon(Showdown):
    def hand_seen_by(self, state, seat):
        return tr.EVERYONE if state.step % 3 else (seat,)


class OpenWar(War):
    def hand_seen_by(self, state, seat):
        return tr.EVERYONE


class DealtAloud(HandDealt):
    seen_by = tr.EVERYONE


class DealsFaceUp(opening("hand", "hand"), Toy):
    def opening_events(self, state):
        return [DealtAloud(seat, hand) for seat, hand in enumerate(state.play.hands)]


@cases(
    (FourDummies(), "can see seat .'s hand, but was never told .* name a dummy in the Terms"),
    (OpenDiscard(), "can see seat 0's buried"),
    (OpenStock(), "Seat 0 can see the kitty"),
    (OpenKitty(), "Seat 0 can see the kitty.* name the cards in an event"),
    (KittyOpenedLater(), "Seat 0 can see the kitty"),
    (OpenInLaterDeals(), "Seat 0 can see seat 1's cards"),
    (UnannouncedDummy(), "Seat 0 can see seat 2's hand"),
    (UnannouncedMarriage(), "can see seat .'s hand, but was never told of Q. K."),
    (ReshuffledFaceUp(), "can see the rest"),
    (TellsWhatWasLaidToNobody(), "can see the pile"),
    (ShowsDownTooSoon(), "Seat 0 can see seat 1's hand"),
    (OpenWar(), "Seat 0 can see seat 1's hand"),
    (DealsFaceUp(), "Seat 0 can see seat 1's hand"),
)
def test_a_zone_that_shows_what_was_not_declared_is_caught_under_any_name(rules, words):
    assert_caught(hands_are_private, rules, words)


@attrs.frozen
class NewStock(Reshuffled):
    cards: tr.Cards


class TellsTheNewOrder:
    def events(self, before, action, after):
        for event in super().events(before, action, after):
            yield NewStock(after.stock) if isinstance(event, Reshuffled) else event


class TellsItsReshuffle(TellsTheNewOrder, CrazyEights): ...


class TellsTheNextDeck(TellsTheNewOrder, EightsByTheNextDeck): ...


class DrawnAloud(CardDrawn):
    seen_by = tr.EVERYONE


class DrawsAloud(
    changing(CardDrawn, lambda event: DrawnAloud(event.seat, event.card)), GermanWhist
):
    pass


class TellsADoubledHand(Pinochle):
    def details(self, state, seat):
        return attrs.evolve(super().details(state, seat), received=next(self.zones(state)).cards)


class KeepsASecretInTheOpen(Euchre):
    """No public field of a view shows the card, and `==` would not notice it."""

    def start(self, decks):
        state = super().start(decks)
        known = Known(passers=(state.deal.stock[0].index,))
        return attrs.evolve(state, deal=attrs.evolve(state.deal, known=known))


class TellsOneSeatOneCard(Euchre):
    def details(self, state, seat):
        return attrs.evolve(super().details(state, seat), passed=state.deal.stock[: seat == 2])


@pytest.mark.parametrize("place", range(3))
def test_the_refusal_of_every_action_is_compared(place):
    stash = []

    class Blurts(Toy):
        def details(self, state, seat):
            stash[:] = state.play.hands

        def explain(self, view, action):
            return tr.Refusal("no", f"{stash}") if action == refused[place] else None

    start = tr.Game.new(Toy(), seed=0)
    refused = [action for action in Toy.all_actions if action not in start.legal_actions]
    with pytest.raises(AssertionError, match="changes its refusals"):
        nothing_leaks(tr.Game.new(Blurts(), seed=0))


@cases(
    (KeepsASecretInTheOpen(), "changes its view"),
    (TellsOneSeatOneCard(), "which seat 2 cannot know, changes its view"),
    (TellsItsReshuffle(), "changes its events"),
    (TellsTheNextDeck(), "changes its events"),
    (DrawsAloud(), "changes its events"),
    (TellsADoubledHand(target=1), "changes its view"),
)
def test_a_leak_is_caught_through_reshuffles_draws_and_doubled_packs(rules, words):
    assert_caught(nothing_leaks, rules, words)
