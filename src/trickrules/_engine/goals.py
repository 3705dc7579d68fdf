"""What each seat plays for, and which cards are worth taking, worked out from the scoring."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from trickrules._engine.payoff import Payoff, Points
from trickrules._engine.position import Position, Tables
from trickrules._engine.sides import Side
from trickrules.tricks.contracts import declarer_of

PARTNERS = 1024  # In a tally, a seat's own trick counts 1, and a partner's this much.
SHOOTING = 0.35  # With this share of the penalty cards, and the others none, a seat goes for all.


class Stakes(NamedTuple):
    """What hangs on the cards of a trick.

    Attributes:
        prizes: The cards that help whoever takes them, as a mask for each value, from the highest.
        penalties: The same for those that do harm.
        moon: If it pays to take all the penalties, how many of those cards make that worth trying.
        beyond_counts: What all cards together are worth, besides their card points.
        are_tricks_good: Whether tricks help, if card points settle that; otherwise `None`.
    """

    prizes: list[int]
    penalties: list[int]
    moon: int
    beyond_counts: float
    are_tricks_good: bool | None = None

    def shooter(self, points: Sequence[int], gone: int) -> int | None:
        """The seat that goes for the moon, given the mask of the counting cards that are `gone`."""
        most = max(points)
        is_shooting = most and most == sum(points) and 0 < self.moon <= gone.bit_count()
        return points.index(most) if is_shooting else None


def stakes_of(payoff: Payoff, position: Position) -> Stakes:
    """Ask the rules how an even ending would change, if one seat had more of something."""
    tables, seat = position.tables, position.turn
    side, total = Side.of(payoff.rules, payoff.state, seat), sum(tables.points[1:])
    players, tricks = len(position.won), sum(position.won) + position.tricks_left()
    if not (others := [each for each in position.rounds[seat] if each in side.opponents]):
        return Stakes(_by_value(tables, tables.points), [], 0, 0)

    def margin(points: int, own: Sequence[int] = (), theirs: Sequence[int] = ()) -> float:
        """With so many card points and these cards, while one opponent has the rest."""
        shares: list[tuple[int, int, Sequence[int]]] = [(0, 0, ())] * players
        shares[seat] = tricks // 2, points, own
        shares[others[0]] = tricks - tricks // 2, total - points, theirs
        won, taken, piles = zip(*shares, strict=True)
        scores = payoff.estimate(won, taken, seat, [*map(tables.cards_of, piles)])
        return side.margin(scores) if scores else 0

    sign = -1 if margin(total * 3 // 4) < margin(total // 4) else 1
    with_all, with_none = margin(total), margin(0)
    go_by_points = total and (sign < 0 or with_all > with_none or with_all == with_none == 0)
    is_moon = sign < 0 and with_all > margin(total // 4)
    values, extras = [sign * points for points in tables.points], [0.0] * len(tables.cards)
    if payoff.reads_the_piles:
        half = total // 2
        per_point = abs(margin(half + 1) - margin(half)) or 1
        extras[1:] = [margin(half, [n]) - margin(half, (), [n]) for n in range(1, len(extras))]
        values = [round(value + extras[n] / per_point) for n, value in enumerate(values)]
    for card in tables.ranking.excuses:  # It is best spent early, on any trick.
        values[tables.numbers.get(card, 0)] = min(values[1:])
    penalties = _by_value(tables, [-value for value in values])
    moon = round(SHOOTING * tables.counters.bit_count()) * is_moon
    are_good = sign > 0 if go_by_points else None
    return Stakes(_by_value(tables, values), penalties, moon, sum(extras), are_good)


def _by_value(tables: Tables, values: Sequence[int]) -> list[int]:
    """Where every card counts something, as in Tarot, the least of them count for nothing."""
    floor, pairs = max(0, min(values[1:])), [*zip(tables.bits, values, strict=True)]
    levels = sorted({value for value in values[1:] if value > floor}, reverse=True)
    return [sum(bit for bit, value in pairs if value == level) for level in levels]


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
            return self.setdefault(tally, most * self._are_tricks_good)
        return self.setdefault(tally, self._wanted(own, partners, most) if self.opponents else most)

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
        return scores and tuple([each + self._per_trick * won[n] for n, each in enumerate(scores)])
