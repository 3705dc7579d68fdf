"""The play of a deal in numbers and masks, which is quick to go on from."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from trickrules._engine.tables import Demands, Numbers, Tables, wild_winner
from trickrules.core.cards import Card, Cards
from trickrules.tricks import CardPlay, Terms, Trick
from trickrules.tricks.terms import round_from


@attrs.define(eq=False)  # A frozen class is slower to build.
class Position:
    """What a `CardPlay` holds, less the way there. Cards are numbers, and hands are masks.

    Attributes:
        rounds: For each seat, the seats in play once round the table from it.
        won: How many tricks each seat has taken.
        points: What their cards are worth.
        trick: The cards of the current trick.
        table: The same as a mask.
        best: The card that heads the trick or, between tricks, that headed the last.
        winning: The seat that played it.
        line: The cards that have been played since the hands were `dealt`.
    """

    tables: Tables
    terms: Terms
    rounds: list[tuple[int, ...]]
    demands: Demands
    hands: list[int]
    won: list[int]
    points: list[int]
    turn: int
    trick: Numbers = ()
    table: int = 0
    best: int = 0
    winning: int = 0
    line: Numbers = ()

    @staticmethod
    def of(play: CardPlay, tables: Tables) -> Position:
        players, terms, in_force = len(play.hands), play.terms, play.duties
        places = [place for place, duty in enumerate(terms.duties) if duty in in_force]
        rounds = [round_from(seat, players, terms.sitting_out) for seat in range(players)]
        counts, demands = ([*play.tricks_won], [*play.points]), tables.demands(tuple(places))
        position = Position(tables, terms, rounds, demands, [0] * players, *counts, play.seats[0])
        for card in play.trick:
            position = position.after(tables.numbers[card])
        return position.dealt(play.hands)

    def dealt(self, hands: Sequence[Cards]) -> Position:
        """With these cards for the seats in play."""
        in_play, hand = self.rounds[0], self.tables.hand
        masks = [hand(cards) if seat in in_play else 0 for seat, cards in enumerate(hands)]
        return attrs.evolve(self, hands=masks, line=())

    def legal(self) -> int:
        """The cards that the duties allow."""
        hand = self.hands[self.turn]
        for demanded, kept in self.demands.of(self.trick):
            if hand & demanded:
                hand &= kept
        return hand

    @property
    def is_regular(self) -> bool:
        """Whether two cards that the tables cannot tell apart do equally well."""
        return self.tables.is_regular and not self.terms.gather

    @property
    def is_last(self) -> bool:
        """Whether the next card finishes the trick."""
        return len(self.trick) + 1 == len(self.rounds[0])

    def tricks_left(self) -> int:
        """How many are still to be finished, the current one included."""
        return self.hands[self.turn].bit_count()

    def equivalents(self, cards: int, others: int) -> dict[int, int]:
        """Each card's number, mapped to that of the lowest card that it is as good as.

        Two cards are as good as each other if none of `others` lies between them in their suit.
        """
        tables, same = self.tables, dict[int, int]()
        may_merge = self.is_regular and not (others | self.hands[self.turn]) & tables.wild
        for suit in tables.suits:
            left, lower = cards & suit, 0
            while left:
                bit = left & -left
                left ^= bit
                number = bit.bit_length()
                is_alike = lower and (
                    tables.kind[number] == tables.kind[lower]
                    and not others & suit & (bit - tables.bits[lower])
                    if may_merge
                    else tables.cards[number] == tables.cards[lower]
                )
                same[number], lower = same[lower] if is_alike else number, number
        return same

    def after_card(self, card: Card) -> Position:
        """Once the seat to play has played a card that it holds."""
        return self.after((self.tables.copies[card] & self.hands[self.turn]).bit_length())

    def after(self, number: int) -> Position:
        tables, seat, best, winning = self.tables, self.turn, self.best, self.winning
        hands, won, points, demands = self.hands.copy(), self.won, self.points, self.demands
        bit, onward = tables.bits[number], self.rounds[seat]
        trick, table, turn = (*self.trick, number), self.table | bit, onward[1 % len(onward)]
        hands[seat] ^= bit
        if table & tables.wild:
            place = wild_winner(tables, trick)
            best, winning = trick[place], onward[place + 1 - len(trick)]
        elif len(trick) == 1 or tables.beaten_by[best] & bit:
            best, winning = number, seat
        if len(trick) == len(onward):
            won, points = won.copy(), points.copy()
            turn = self.gather(trick, self.rounds[turn], winning, won, points)
            trick, table, demands = (), 0, demands.after(table)
        return Position(
            tables, self.terms, self.rounds, demands, hands, won, points,
            turn, trick, table, best, winning, (*self.line, number),
        )  # fmt: skip

    def gather(
        self, cards: Numbers, seats: tuple[int, ...], best: int, won: list[int], points: list[int]
    ) -> int:
        """Add a finished trick to `won` and `points`, and say who leads next."""
        tables = self.tables
        if not self.terms.gather:
            won[best] += 1
            points[best] += sum([tables.points[card] for card in cards]) if tables.has_points else 0
            return best
        usual = Trick(seats[0], tables.cards_of(cards), best, played_by=seats)
        trick = self.terms.gathered(usual, tuple(won))
        if trick.winner is not None:
            won[trick.winner] += 1
        for seat, share in trick.shares():
            if seat is not None:
                points[seat] += tables.ranking.points_of(share)
        return trick.next_to_lead
