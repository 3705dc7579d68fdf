"""The play of a deal as a mutable position: quick to go on from, and quick to take back."""

from __future__ import annotations

from collections.abc import Sequence

from trickrules._engine.tables import Demands, Numbers, Tables, allowed, wild_winner
from trickrules.core.cards import Card, Cards
from trickrules.tricks import CardPlay, Trick
from trickrules.tricks.terms import round_from


class Position:
    """What a `CardPlay` holds, less the way there. Cards are numbers, and hands are masks.

    Attributes:
        rounds: For each seat, the seats in play once round the table from it.
        won: How many tricks each seat has taken.
        points: What their cards are worth.
        trick: The cards of the current trick.
        table: The same as a mask.
        best: The card that heads the trick.
        winning: The seat that played it.
        is_regular: Whether two cards that the tables cannot tell apart do equally well.
    """

    __slots__ = (
        "_counts", "_past", "best", "demands", "hands", "is_regular", "points", "rounds", "table",
        "tables", "terms", "trick", "turn", "winning", "won",
    )  # fmt: skip

    def __init__(self, play: CardPlay, tables: Tables) -> None:
        players, terms, in_force = len(play.hands), play.terms, play.duties
        places = [place for place, duty in enumerate(terms.duties) if duty in in_force]
        self.tables, self.demands = tables, tables.demands(tuple(places))
        self.terms, self.is_regular = terms, tables.is_regular and not terms.gather
        self._counts: list[tuple[list[int], list[int]]] = []  # Before each trick that was gathered.
        self.rounds = [round_from(seat, players, terms.sitting_out) for seat in range(players)]
        self.won, self.points = [*play.tricks_won], [*play.points]
        self.turn = play.seats[0]
        self.trick: Numbers = ()
        self.table = self.best = self.winning = 0
        self.hands = [0] * players
        self._past: list[tuple[int, int, Numbers, int, int, int, Demands]] = []
        for card in play.trick:
            self.play(tables.numbers[card])
        self.deal(play.hands)

    def deal(self, hands: Sequence[Cards]) -> None:
        """Give the seats in play other hands, and forget the way back."""
        self.hands, self._past = [0] * len(hands), []
        for seat in self.rounds[0]:
            self.hands[seat] = self.tables.hand(hands[seat])

    def legal(self) -> int:
        """The cards that the duties allow."""
        return allowed(self.hands[self.turn], self.demands.of(self.trick))

    def number_of(self, card: Card) -> int:
        """The number of a card that the seat to play holds."""
        return self.tables.held(card, self.hands[self.turn])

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

    def play(self, number: int) -> None:
        """Play a card. If it finishes the trick, `winning` is the seat with its best card."""
        seat, trick, table, tables = self.turn, self.trick, self.table, self.tables
        self._past.append((seat, number, trick, table, self.best, self.winning, self.demands))
        bit, onward = tables.bits[number], self.rounds[seat]
        self.hands[seat] ^= bit
        table |= bit
        trick += (number,)
        if table & tables.wild:
            place = wild_winner(tables, trick)
            self.best, self.winning = trick[place], onward[place + 1 - len(trick)]
        elif len(trick) == 1 or tables.beaten_by[self.best] & bit:
            self.best, self.winning = number, seat
        if len(trick) < len(onward):
            self.turn, self.trick, self.table = onward[1], trick, table
            return
        self.turn, self.trick, self.table = self.winning, (), 0
        if self.terms.gather:
            self._counts.append((self.won.copy(), self.points.copy()))
            seats = self.rounds[onward[1 % len(onward)]]
            self.turn = self.gather(trick, seats, self.winning, self.won, self.points).next_to_lead
        else:
            self.won[self.winning] += 1
            if tables.has_points:
                self.points[self.winning] += sum([tables.points[each] for each in trick])
        if table & self.demands.until:
            self.demands = self.demands.after(table)

    def gather(
        self, cards: Numbers, seats: tuple[int, ...], best: int, won: list[int], points: list[int]
    ) -> Trick:
        """Ask the terms how a trick ends, and add it to `won` and `points`."""
        usual = Trick(seats[0], self.tables.cards_of(cards), best, played_by=seats)
        trick = self.terms.gathered(usual, tuple(won))
        if trick.winner is not None:
            won[trick.winner] += 1
        for seat, share in trick.shares():
            if seat is not None:
                points[seat] += self.tables.ranking.points_of(share)
        return trick

    def undo(self) -> None:
        """Take back the last card."""
        taker, was_finished = self.turn, not self.trick
        seat, number, self.trick, self.table, self.best, self.winning, self.demands = (
            self._past.pop()
        )
        self.turn = seat
        self.hands[seat] ^= self.tables.bits[number]
        if was_finished and self.terms.gather:
            self.won, self.points = self._counts.pop()
        elif was_finished:
            self.won[taker] -= 1
            if self.tables.has_points:
                self.points[taker] -= sum([self.tables.points[n] for n in (*self.trick, number)])

    def line(self) -> list[int]:
        """The cards that have been played since the hands were dealt to it."""
        return [step[1] for step in self._past]

    def tricks_left(self) -> int:
        """How many are still to be finished, the current one included."""
        return self.hands[self.turn].bit_count()
