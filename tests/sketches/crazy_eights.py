"""One hand of Crazy Eights on plain `Rules`. The discards are reshuffled when the stock is out."""

import attrs

import trickrules as tr
from trickrules import options
from trickrules.tricks import CardDrawn, CardPlayed, CardTurnedUp, Play, deal_events, deal_hands


@attrs.frozen
class Draw(tr.Action):
    def __str__(self):
        return "draw"


@attrs.frozen
class Reshuffled(tr.PublicEvent):
    def __str__(self):
        return "The discards are shuffled to make a new stock."


@attrs.frozen
class Table:
    turn: int
    hands: tuple[tr.Cards, ...]
    pile: tr.Cards
    stock: tr.Cards
    reshuffles: int = 0

    def holding(self, hand, **changes):
        """The seat to act ends its turn with this hand."""
        hands = (*self.hands[: self.turn], tuple(sorted(hand)), *self.hands[self.turn + 1 :])
        return attrs.evolve(self, turn=(self.turn + 1) % len(hands), hands=hands, **changes)


@attrs.frozen
class Reshuffles:
    count: int

    def __str__(self):
        return f"Reshuffles: {self.count}."


@tr.rule_module
class CrazyEights(tr.Rules):
    players: int = options.number(3, "2 to 4", low=2, high=4)
    packs: int = options.number(1, "1 or 2", low=1, high=2)

    all_actions = (Draw(), *map(Play, tr.PACK_52))

    @property
    def pack(self):
        """A short one, so that the stock soon runs out."""
        lowest = 3 if self.packs == 1 else 6
        return tuple(card for card in tr.PACK_52 if lowest <= card.rank <= 8) * self.packs

    def start(self, decks):
        size = (len(self.pack) - 3) // self.players  # So that nearly every match has a reshuffle.
        hands, rest = deal_hands(decks[0], players=self.players, size=size, dealer=0)
        return Table(1, tuple(tuple(sorted(hand)) for hand in hands), rest[:1], rest[1:])

    def reshuffle(self, pile, number, decks):
        return decks.reshuffle(pile, number)

    def advance(self, state, action, decks):
        hand = list(state.hands[state.turn])
        if isinstance(action, Play):
            hand.remove(action.card)
            return state.holding(hand, pile=(*state.pile, action.card))
        if not state.stock:
            stock = self.reshuffle(state.pile[:-1], state.reshuffles, decks)
            state = Table(state.turn, state.hands, state.pile[-1:], stock, state.reshuffles + 1)
        return state.holding([*hand, state.stock[0]], stock=state.stock[1:])

    def turn(self, state):
        return state.turn if self.legal_actions(state) else None

    def legal_actions(self, state):
        if not all(state.hands):
            return []
        top, hand = state.pile[-1], dict.fromkeys(state.hands[state.turn])
        plays = [Play(card) for card in hand if card.rank in (8, top.rank) or card.suit is top.suit]
        return plays or [Draw()] * bool(state.stock or state.pile[1:])

    def scores(self, state):
        return [-len(hand) for hand in state.hands]

    def zones(self, state):
        for seat, hand in enumerate(state.hands):
            yield tr.Zone("hand", hand, owner=seat, seen_by=(seat,))
        yield tr.Zone("pile", state.pile, layout="pile", seen_by=tr.EVERYONE)
        yield tr.Zone("stock", state.stock, layout="pile")

    def details(self, state, seat):
        return Reshuffles(state.reshuffles)

    def opening_events(self, state):
        return [*deal_events(0, 0, state.hands), CardTurnedUp(state.pile[0])]

    def events(self, before, action, after):
        seat = before.turn
        if isinstance(action, Play):
            return [CardPlayed(seat, action.card)]
        hand = after.hands[seat]
        card = next(each for each in hand if hand.count(each) > before.hands[seat].count(each))
        return [*[Reshuffled()] * (not before.stock), CardDrawn(seat, card), CardDrawn(seat, None)]

    def sample(self, view, rng):
        zones = tr.sample_zones(view, rng)
        hands = tuple(tuple(sorted(zones["hand", seat])) for seat in range(self.players))
        pile, stock = zones["pile", None], zones["stock", None]
        return Table(view.turn or 0, hands, pile, stock, view.details.count)
