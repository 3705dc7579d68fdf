"""A whole game, with only what `Rules` requires."""

import attrs

import trickrules as tr


@attrs.frozen
class Swap(tr.Action):
    card: tr.Card | None

    def __str__(self) -> str:
        return f"swap {self.card}" if self.card else "stand"


@attrs.frozen
class Table:
    turn: int
    hands: tuple[tr.Cards, ...]
    stock: tr.Cards


@tr.rule_module
class OneSwap(tr.Rules[Table, Swap, str]):
    players = 2
    all_actions = tuple(map(Swap, (None, *tr.PACK_52)))

    def start(self, decks: tr.Decks) -> Table:
        deck = decks[0]
        return Table(0, (deck[:5], deck[5:10]), deck[10:])

    def advance(self, state: Table, action: Swap, decks: tr.Decks) -> Table:
        if action.card is None:
            return Table(state.turn + 1, state.hands, state.stock)
        drawn = state.stock[0]
        hands = (tuple(drawn if c == action.card else c for c in hand) for hand in state.hands)
        return Table(state.turn + 1, tuple(hands), (*state.stock[1:], action.card))

    def turn(self, state: Table) -> int | None:
        return state.turn if state.turn < 2 else None

    def legal_actions(self, state: Table) -> list[Swap]:
        return [*map(Swap, (None, *sorted(state.hands[state.turn])))] if state.turn < 2 else []

    def scores(self, state: Table) -> list[int]:
        # Until the end, a total would give a hand away.
        return [sum(card.rank for card in hand) if state.turn == 2 else 0 for hand in state.hands]

    def zones(self, state: Table) -> list[tr.Zone]:
        hands = [tr.Zone("hand", state.hands[seat], owner=seat, seen_by=(seat,)) for seat in (0, 1)]
        return [*hands, tr.Zone("stock", state.stock, layout="pile")]

    def details(self, state: Table, seat: int | None) -> str:
        return "Swap one card for the top of the stock, or stand."
