"""A plain `Rules` whose own members have names that the library might want for itself."""

import attrs

import trickrules as tr
from trickrules import options
from trickrules.tricks import Play


@attrs.frozen
class Table:
    round: int
    hands: tuple[tr.Cards, ...]
    shown: tr.Cards
    stock: tr.Cards
    totals: tuple[int, ...]


@attrs.frozen(kw_only=True)
class Showdown(tr.Rules[Table, Play, str]):
    """Each seat shows one of its two cards, and scores its rank, doubled on the lucky side."""

    dealer: int = options.number(0, "the seat that always deals", low=0, high=2)
    rounds: int = options.number(2, "how many", low=1, high=9)

    players = 3
    all_actions = tuple(map(Play, tr.PACK_52))
    sides = ("red", "black")

    def side(self, card: tr.Card) -> str:
        return self.sides[not card.is_red]

    def score(self, card: tr.Card, number: int) -> int:
        return card.rank * (2 if self.side(card) == self.sides[number % 2] else 1)

    def deal(self, deck: tr.Cards, number: int, totals: tuple[int, ...]) -> Table:
        return Table(number, (deck[:2], deck[2:4], deck[4:6]), (), deck[6:], totals)

    def start(self, decks: tr.Decks) -> Table:
        return self.deal(decks[0], 0, (0, 0, 0))

    def advance(self, state: Table, action: Play, decks: tr.Decks) -> Table:
        totals, shown = list(state.totals), (*state.shown, action.card)
        totals[self.turn(state)] += self.score(action.card, state.round)
        if len(shown) == 3 and state.round + 1 < self.rounds:
            return self.deal(decks[state.round + 1], state.round + 1, tuple(totals))
        hands = tuple(tuple(card for card in hand if card != action.card) for hand in state.hands)
        return Table(state.round, hands, shown, state.stock, tuple(totals))

    def turn(self, state: Table) -> int | None:
        return (self.dealer + 1 + len(state.shown)) % 3 if len(state.shown) < 3 else None

    def legal_actions(self, state: Table) -> list[Play]:
        seat = self.turn(state)
        return [] if seat is None else [*map(Play, sorted(state.hands[seat]))]

    def scores(self, state: Table) -> tuple[int, ...]:
        return state.totals

    def zones(self, state: Table):
        for seat, hand in enumerate(state.hands):
            yield tr.Zone("hand", hand, owner=seat, seen_by=(seat,))
        yield tr.Zone("shown", state.shown, seen_by=tr.EVERYONE)
        yield tr.Zone("stock", state.stock, layout="pile")

    def details(self, state: Table, seat: int | None) -> str:
        return f"The lucky side is {self.sides[state.round % 2]}."
