"""What each seat is playing for, worked out from the game's scoring."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from trickrules._engine.payoff import Payoff, Points
from trickrules._engine.position import Position
from trickrules._engine.sides import Side
from trickrules._engine.stakes import Stakes
from trickrules.tricks.contracts import declarer_of

PARTNERS = 1024  # In a tally, a seat's own trick counts 1, and a partner's this much.


class Goal(dict[int, int]):
    """By a seat's tally, whether more tricks would be a gain. With 0, it should duck.

    At a tally of 0 it says how many would be, which tells one goal from another.
    """

    def __init__(self, payoff: Payoff, seat: int, position: Position, stakes: Stakes) -> None:
        self.payoff, self.side, self.seat = payoff, Side.of(payoff.rules, payoff.state, seat), seat
        in_play, tables = position.rounds[seat], position.tables
        self.partners = [each for each in in_play if each in self.side.seats and each != seat]
        self.opponents = [each for each in in_play if each not in self.side.seats]
        self.players, self.tricks = len(position.won), sum(position.won) + position.tricks_left()
        self.card_points = sum(tables.points[1:])
        self._per_trick = round(stakes.beyond_counts / self.tricks)
        self._are_tricks_good = stakes.are_tricks_good
        declarer = declarer_of(payoff.state.deal.contract)
        self.draws_trumps = declarer is None or declarer in self.side.seats
        self._points = cache(self._work_out_points)

    def tally(self, won: Sequence[int]) -> int:
        return won[self.seat] + PARTNERS * sum([won[seat] for seat in self.partners])

    def is_nil(self) -> bool:
        """Whether the seat's first trick would cost it much, and its second far less."""
        if self._are_tricks_good is not None or not self.opponents or self.tricks < 4:
            return False
        scores = [self._points(own, self.tricks // 3 if self.partners else 0) for own in range(3)]
        if not all(scores):
            return False
        none, one, two = (self.side.margin(each) for each in scores if each)
        return none - one > 4 * abs(one - two)

    def __missing__(self, tally: int) -> int:
        partners, own = divmod(tally, PARTNERS)
        most = self.tricks - partners - own
        if self._are_tricks_good is not None:
            wanted = most * self._are_tricks_good
        else:
            wanted = self._wanted(own, partners, most) if self.opponents else most
        self[tally] = wanted
        return wanted

    def _wanted(self, own: int, partners: int, most: int) -> int:
        """Count the tricks up to the first that would cost points or, failing that, margin."""
        for worth in (lambda points: points[self.seat], self.side.margin):
            if not (points := self._points(own, partners)):
                return most
            best, wanted = worth(points), 0
            for more in range(1, most + 1):
                if not (points := self._points(own + more, partners)):
                    return most
                value = worth(points)
                if value < best:
                    return wanted
                if value > best:
                    best, wanted = value, more
                    if own or partners:
                        return wanted
            if wanted:
                return most
        return most

    def _work_out_points(self, own: int, partners: int) -> Points | None:
        """The score if the opponents share the other tricks, and each trick has equal points."""
        won = [0] * self.players
        won[self.seat] = own
        if self.partners:
            won[self.partners[0]] = partners
        each, spare = divmod(self.tricks - own - partners, len(self.opponents))
        for place, seat in enumerate(self.opponents):
            won[seat] = each + (place < spare)
        points = [self.card_points * tricks // self.tricks for tricks in won]
        points[self.opponents[0]] += self.card_points - sum(points)
        scores = self.payoff.estimate(won, points, self.seat)
        return scores and tuple(
            [score + self._per_trick * tricks for score, tricks in zip(scores, won, strict=True)]
        )
