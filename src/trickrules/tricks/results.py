"""How a deal came out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic, TypeVar

import attrs

from trickrules._support.members import RARE
from trickrules.saying.facts import WithSides
from trickrules.tricks.contracts import Contract, Sides, declarer_of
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
class DealResult(WithSides, Generic[C_co]):
    """How a scored deal came out.

    Attributes:
        contract: What the calls led to.
        taken: How many tricks the declarer's side took; 0 if there was no declarer.
        tricks_won: How many each seat took.
        scores: What each seat scored.
        tie_break: Each seat's tie-break points, if the deal ended in a tie for the match; or empty.
        last_trick: The last trick; `None` if the deal was scored unplayed.
        sides: Who played with whom, if the contract settled that; otherwise empty.
    """

    contract: C_co
    taken: int
    tricks_won: tuple[int, ...]
    scores: tuple[Score, ...]
    tie_break: tuple[int, ...]
    last_trick: Trick | None
    sides: Sides = attrs.field(default=(), kw_only=True, repr=False, metadata={RARE: True})

    @property
    def is_made(self) -> bool:
        """Whether there was a declarer, and its side made the contract."""
        if (declarer := declarer_of(self.contract)) is None:
            return False
        if isinstance(self.contract, Contract):
            return self.contract.is_made_by(self.taken, self.scores[declarer].points)
        return self.scores[declarer].points > 0

    @property
    def is_for_tricks(self) -> bool:
        """Whether the contract was a promise of so many tricks."""
        return isinstance(self.contract, Contract)

    def __str__(self) -> str:
        scored = [(seat, score) for seat, score in enumerate(self.scores) if score.points]
        sums = "; ".join(f"seat {seat} scores {score}" for seat, score in scored) or "nobody scores"
        if declarer_of(self.contract) is None:
            return f"The deal is over: {sums}."
        outcome = "is made" if self.is_made else "fails"
        if not self.is_for_tricks:
            return f"The contract, {self.contract}, {outcome}: {sums}."
        tricks = f"{self.taken} trick{'' if self.taken == 1 else 's'}"
        return f"{self.contract} {outcome} with {tricks}: {sums}."
