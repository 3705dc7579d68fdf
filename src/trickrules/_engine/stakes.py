"""Which cards are worth taking and which are worth avoiding, worked out from the game's scoring."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trickrules._engine.payoff import Payoff
from trickrules._engine.position import Position
from trickrules._engine.sides import Side
from trickrules._engine.tables import Tables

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
        shares = {
            seat: (tricks // 2, points, own),
            others[0]: (tricks - tricks // 2, total - points, theirs),
        }
        won, taken, piles = zip(
            *(shares.get(each, (0, 0, ())) for each in range(players)), strict=True
        )
        scores = payoff.estimate(won, taken, seat, [*map(tables.cards_of, piles)])
        return side.margin(scores) if scores else 0

    sign = -1 if margin(total * 3 // 4) < margin(total // 4) else 1
    go_by_points = total and (
        sign < 0 or margin(total) > margin(0) or margin(total) == margin(0) == 0
    )
    is_moon = sign < 0 and margin(total) > margin(total // 4)
    values, extras = [sign * points for points in tables.points], [0.0] * len(tables.cards)
    if payoff.reads_the_piles:
        half = total // 2
        per_point = abs(margin(half + 1) - margin(half)) or 1
        extras[1:] = [margin(half, [n]) - margin(half, (), [n]) for n in range(1, len(extras))]
        values = [
            round(value + extra / per_point) for value, extra in zip(values, extras, strict=True)
        ]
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
