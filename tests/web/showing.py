"""A game with no events, whose scores change in the middle of its only deal."""

import attrs

import trickrules as tr
from trickrules.tricks import Play


@attrs.frozen
class Shown:
    hands: tuple
    stock: tuple
    shown: tuple = ()


@attrs.frozen
class Showing(tr.Rules):
    """Each seat in turn shows a card, and scores its rank."""

    players, all_actions = 2, tuple(map(Play, tr.PACK_52))

    def start(self, decks):
        return Shown((decks[0][:2], decks[0][2:4]), decks[0][4:])

    def advance(self, state, action, decks):
        hands = tuple(tuple(card for card in hand if card != action.card) for hand in state.hands)
        return Shown(hands, state.stock, (*state.shown, action.card))

    def turn(self, state):
        return len(state.shown) % 2 if len(state.shown) < 4 else None

    def legal_actions(self, state):
        return map(Play, state.hands[len(state.shown) % 2])

    def scores(self, state):
        return [sum(card.rank for card in state.shown[seat::2]) for seat in (0, 1)]

    def zones(self, state):
        for seat, hand in enumerate(state.hands):
            yield tr.Zone("hand", hand, owner=seat, seen_by=(seat,))
        yield tr.Zone("shown", state.shown, seen_by=tr.EVERYONE)
        yield tr.Zone("stock", state.stock, layout="pile")

    def details(self, state, seat):
        return None
