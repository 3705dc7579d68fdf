"""A game in its first week, on plain `Rules`: no catalogue, and no `__str__` but its actions'."""

import attrs

import trickrules as tr


@attrs.frozen
class Swap(tr.Action):
    card: tr.Card

    def __str__(self):
        return f"swap {self.card}"


@attrs.frozen
class KnockNow(tr.Action):
    def __str__(self):
        return "knock"


@attrs.frozen
class RoundStarted(tr.PublicEvent):
    dealer: int
    stake: int


@attrs.frozen
class CardSwapped(tr.PublicEvent):
    seat: int
    card: tr.Card


@attrs.frozen
class Knocked(tr.PublicEvent):
    seat: int


@attrs.frozen
class HandsCompared(tr.PublicEvent):
    pips: tuple[int, ...]


@attrs.frozen
class RoundWon(tr.PublicEvent):
    winner: int
    points: int


@attrs.frozen
class Info:
    dealer: int
    swaps_left: int
    last_discard: tr.Card | None
    is_last_turn: bool


@attrs.frozen
class State:
    hands: tuple[tr.Cards, ...]
    stock: tr.Cards
    discards: tr.Cards = ()
    is_over: bool = False

    @property
    def pips(self):
        return tuple(sum(card.rank for card in hand) for hand in self.hands)

    @property
    def winner(self):
        return self.pips.index(max(self.pips))


@tr.rule_module
class Knock(tr.Rules):
    """Swap cards until someone knocks, or for three turns. The higher hand wins."""

    players = 2
    all_actions = (KnockNow(), *map(Swap, tr.PACK_52))

    def start(self, decks):
        return State((decks[0][:2], decks[0][2:4]), decks[0][4:])

    def turn(self, state):
        return None if state.is_over else len(state.discards) % 2

    def legal_actions(self, state):
        return () if state.is_over else (KnockNow(), *map(Swap, state.hands[self.turn(state)]))

    def advance(self, state, action, decks):
        if action == KnockNow():
            return attrs.evolve(state, is_over=True)
        swapped = {action.card: state.stock[0]}
        hands = tuple(tuple(swapped.get(card, card) for card in hand) for hand in state.hands)
        discards = (*state.discards, action.card)
        return State(hands, state.stock[1:], discards, len(discards) == 3)

    def scores(self, state):
        return [int(state.is_over and seat == state.winner) for seat in (0, 1)]

    def zones(self, state):
        yield from (tr.Zone("hand", state.hands[n], owner=n, seen_by=(n,)) for n in (0, 1))
        yield tr.Zone("stock", state.stock, layout="pile")
        yield tr.Zone("discard_pile", state.discards, seen_by=tr.EVERYONE)

    def details(self, state, seat):
        left = 3 - len(state.discards)
        return Info(1, left, state.discards[-1] if state.discards else None, left == 1)

    def opening_events(self, state):
        return [RoundStarted(dealer=1, stake=1)]

    def events(self, before, action, after):
        seat = self.turn(before)
        yield Knocked(seat) if action == KnockNow() else CardSwapped(seat, action.card)
        if after.is_over:
            yield from (HandsCompared(after.pips), RoundWon(after.winner, 1))

    def explain(self, view, action):
        return tr.Refusal("not_held", f"You do not hold {action.card}.", {"card": action.card})
