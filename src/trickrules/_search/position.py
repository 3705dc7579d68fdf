"""The play of a deal as a mutable position: quick to go on from, and quick to take back."""

from __future__ import annotations

from collections.abc import Sequence

from trickrules._search.layout import Layout, Ruling
from trickrules.tricks.card_play import CardPlay


class Position:
    """What a `CardPlay` holds, less the way there. Cards are numbers, and hands are masks."""

    __slots__ = (
        "_past", "best", "hands", "layout", "points", "rounds", "ruling", "table", "trick", "turn",
        "winning", "won",
    )  # fmt: skip

    def __init__(self, play: CardPlay, layout: Layout) -> None:
        self.layout, self.ruling = layout, layout.ruling(play._setting.law)
        self.rounds = play._setting.rounds
        self.won, self.points = [*play.tricks_won], [*play.points]
        self.turn = play._played_by[0] if play._trick else play._turn
        self.trick: tuple[int, ...] = ()
        self.table = 0  # The trick as a mask.
        self.best = self.winning = 0  # The card that heads the trick, and its seat.
        self._past: list[tuple[int, int, tuple[int, ...], int, int, int, Ruling]] = []
        self.hands = [0] * len(self.won)
        for card in play._trick:
            self.play(layout.numbers[card])
        self.deal(play._hands)

    def deal(self, hands: Sequence[int]) -> None:
        """Give the seats in play other hands, as `_masks` masks, and forget the way back."""
        self.hands, self._past = [0] * len(hands), []
        for seat in self.rounds[0]:
            self.hands[seat] = self.layout.hand(hands[seat])

    def legal(self) -> int:
        """The cards that the duties allow."""
        hand, trick, ruling = self.hands[self.turn], self.trick, self.ruling
        for demanded in (
            ruling.by_lead[trick[0]] if trick and ruling.by_lead else ruling.demands(trick)
        ):
            hand = hand & demanded or hand
        return hand

    def distinct(self, cards: int, others: int) -> dict[int, int]:
        """Each card's number, mapped to that of the lowest card that it is as good as.

        Two cards are as good as each other if none of `others` lies between them in their suit.
        """
        layout, same = self.layout, dict[int, int]()
        may_merge = layout.is_regular and not (others | self.hands[self.turn]) & layout.wild
        for suit in layout.suits:
            left, lower = cards & suit, 0
            while left:
                bit = left & -left
                left ^= bit
                number = bit.bit_length()
                is_alike = lower and (
                    layout.kind[number] == layout.kind[lower]
                    and not others & suit & (bit - layout.bits[lower])
                    if may_merge
                    else layout.cards[number] == layout.cards[lower]
                )
                same[number], lower = same[lower] if is_alike else number, number
        return same

    def play(self, number: int) -> None:
        """Play a card. If it finishes the trick, `winning` is the seat that took it."""
        seat, trick, table, layout = self.turn, self.trick, self.table, self.layout
        self._past.append((seat, number, trick, table, self.best, self.winning, self.ruling))
        bit, onward = layout.bits[number], self.rounds[seat]
        self.hands[seat] ^= bit
        table |= bit
        trick += (number,)
        if table & layout.wild:
            place = self.ruling.winner(trick)
            self.best, self.winning = trick[place], onward[place + 1 - len(trick)]
        elif len(trick) == 1 or layout.beaten_by[self.best] & bit:
            self.best, self.winning = number, seat
        if len(trick) < len(onward):
            self.turn, self.trick, self.table = onward[1], trick, table
            return
        self.turn, self.trick, self.table = self.winning, (), 0
        self.won[self.winning] += 1
        if layout.has_points:
            self.points[self.winning] += sum([layout.points[each] for each in trick])
        if table & self.ruling.until:
            self.ruling = self.ruling.after(trick)

    def undo(self) -> None:
        """Take back the last card."""
        taker, was_finished = self.turn, not self.trick
        seat, number, self.trick, self.table, self.best, self.winning, self.ruling = (
            self._past.pop()
        )
        self.turn = seat
        self.hands[seat] ^= self.layout.bits[number]
        if was_finished:
            self.won[taker] -= 1
            if self.layout.has_points:
                self.points[taker] -= sum([self.layout.points[n] for n in (*self.trick, number)])

    def tricks_left(self) -> int:
        """How many are still to be finished, the current one included."""
        return self.hands[self.turn].bit_count()
