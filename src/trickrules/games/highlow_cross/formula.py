"""Just enough algebra to write the joker table as the rules print it, and to show each sum."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import attrs


@attrs.frozen
class Formula:
    """A multiplier times a sum of named terms, such as `-10 * (C + O)`."""

    terms: tuple[str, ...]
    times: int = 1

    def __add__(self, other: Formula) -> Formula:
        if (self.times, other.times) != (1, 1):
            raise TypeError("A multiplier or a sign applies to a whole sum, as in 2 * (C + O).")
        return Formula(self.terms + other.terms)

    def __rmul__(self, times: int) -> Formula:
        return Formula(self.terms, self.times * times)

    def __neg__(self) -> Formula:
        return -1 * self

    def __pos__(self) -> Formula:
        return self

    def score(self, rule: str, values: Mapping[str, int]) -> Score:
        """Its value, with a working that has the numbers filled in, such as `4 × (2 + 30)`."""
        terms = tuple([Term(name, values[name]) for name in self.terms])
        total = " + ".join([str(term.value) for term in terms])
        if len(terms) > 1:
            total = f"({total})"
        working = {0: "0", 1: total, -1: f"-{total}"}.get(self.times, f"{self.times} × {total}")
        points = self.times * sum([term.value for term in terms])
        return Score(points, working, rule, terms=terms, times=self.times)


@attrs.frozen
class Term:
    """A number in a score's sum.

    Attributes:
        name: `V` for one card, `C` the centre, `O` the player's own cards, or `T` all players'.
        value: What that came to.
    """

    name: str
    value: int


@attrs.frozen
class Score:
    """What one player scores in a round. It prints as `all high: 4 × (2 + 30) = 128`.

    Attributes:
        points: How much.
        working: The sum that gives it.
        rule: The stable name of the rule that applied.
        terms: What each number in the sum is.
        times: What their sum is multiplied by.
        each: For a cross that is both high and low, the score of each card in place of `terms`.
    """

    points: int
    working: str
    rule: str
    terms: tuple[Term, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)
    times: int = attrs.field(default=1, kw_only=True, eq=False, repr=False)
    each: tuple[Score, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)

    @property
    def adds_up(self) -> bool:
        """Whether `terms` or `each` give the points. A house rule's score may not."""
        parts = [self.times * term.value for term in self.terms]
        return sum(parts + [score.points for score in self.each]) == self.points

    def __str__(self) -> str:
        result = "" if self.working == str(self.points) else f" = {self.points}"
        return f"{self.rule}: {self.working}{result}"


def added_up(rule: str, each: Sequence[Score]) -> Score:
    """The sum of the scores of several cards."""
    working = " + ".join([score.working for score in each]).replace("+ -", "- ")
    return Score(sum([score.points for score in each]), working, rule, each=tuple(each))
