"""How a deal came out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic, TypeVar

import attrs

from trickrules.tricks.calls import Contract
from trickrules.tricks.trick import Trick

if TYPE_CHECKING:
    import typing_extensions

    C_co = typing_extensions.TypeVar("C_co", covariant=True, default=Contract)
else:
    C_co = TypeVar("C_co", covariant=True)


@attrs.frozen
class Score:
    """What one seat scores in a deal.

    Attributes:
        points: How much.
        working: The sum that gives it, such as `5 × 5 + 2 × 3`; empty if there is none.
        carry: A count that goes on to the next deal, as `Deal.carry`: the bags of Spades, say.
    """

    points: int
    working: str = ""
    carry: int = attrs.field(default=0, kw_only=True)

    @staticmethod
    def sum_of(*parts: int, carry: int = 0) -> Score:
        """The score that adds up some parts. Its working shows those that are not 0.

        Examples:
            >>> print(Score.sum_of(40, 2, 0, -100))
            40 + 2 - 100 = -58
        """
        first, *rest = [part for part in parts if part] or [0]
        working = "".join([f" - {-part}" if part < 0 else f" + {part}" for part in rest])
        return Score(sum(parts), working and f"{first}{working}", carry=carry)

    def __str__(self) -> str:
        return f"{self.working} = {self.points}" if self.working else str(self.points)


@attrs.frozen
class DealResult(Generic[C_co]):
    """How a scored deal came out.

    Attributes:
        contract: What the calls led to.
        taken: How many tricks the declarer's side took; 0 if there was no `Contract`.
        tricks_won: How many each seat took.
        scores: What each seat scored.
        tie_break: Each seat's tie-break points, if the deal ended in a tie for the match; or empty.
        last_trick: The last trick; `None` if the deal was scored unplayed.
    """

    contract: C_co
    taken: int
    tricks_won: tuple[int, ...]
    scores: tuple[Score, ...]
    tie_break: tuple[int, ...]
    last_trick: Trick | None

    @property
    def is_made(self) -> bool:
        """Whether there was a `Contract`, and the declarer's side made it."""
        if not isinstance(contract := self.contract, Contract):
            return False
        return contract.is_made_by(self.taken, self.scores[contract.declarer].points)

    def __str__(self) -> str:
        scored = [(seat, score) for seat, score in enumerate(self.scores) if score.points]
        sums = "; ".join(f"seat {seat} scores {score}" for seat, score in scored) or "nobody scores"
        if not isinstance(self.contract, Contract):
            return f"The deal is over: {sums}."
        outcome = "is made" if self.is_made else "fails"
        tricks = f"{self.taken} trick{'' if self.taken == 1 else 's'}"
        return f"{self.contract} {outcome} with {tricks}: {sums}."
