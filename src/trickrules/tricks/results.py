"""How a deal came out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic

import attrs

from trickrules import SetupError
from trickrules._support.typing_aids import TypeVar
from trickrules.core.events import Worded
from trickrules.tricks.contracts import Contract, Sides, declarer_of
from trickrules.tricks.trick import Trick

C_co = TypeVar("C_co", covariant=True, default=Contract)


@attrs.frozen
class Term:
    """One part of a score, such as the -100 that is called `nil`."""

    name: str
    points: int


@attrs.frozen
class Reason:
    """Why a deal scored as it did: a `code` such as `down`, and its numbers by name."""

    code: str
    numbers: tuple[tuple[str, int], ...]


@attrs.frozen
class Score(Worded):
    """What one seat scores in a deal.

    Attributes:
        points: How much.
        working: The sum that gives it, such as `5 × 5 + 2 × 3`; empty if there is none.
        carry: A count that goes on to the next deal, as `Deal.carry`: the bags of Spades, say.
        terms: The parts that `sum_of` was given `names` for. Each has a `name` and `points`.
        reasons: What `because` was given. Each has a `code`, and named `numbers`.
    """

    points: int
    working: str = ""
    carry: int = attrs.field(default=0, kw_only=True)
    # These only explain a score, so two scores are equal whatever they hold.
    terms: tuple[Term, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)
    reasons: tuple[Reason, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)

    @staticmethod
    def sum_of(*parts: int, carry: int = 0, names: Sequence[str] = ()) -> Score:
        """The score that adds up some parts. Its working shows those that are not 0.

        Args:
            parts: The points for each thing that counts.
            carry: As for any score.
            names: What players call each part.

        Examples:
            >>> from trickrules import say
            >>> print(Score.sum_of(40, 2, 0, -100))
            40 + 2 - 100 = -58
            >>> say(Score.sum_of(40, 2, -100, names=["bid", "bags", "nil"]))
            '40 (bid) + 2 (bags) - 100 (nil) = -58'
        """
        first, *rest = [part for part in parts if part] or [0]
        working = "".join([f" - {-part}" if part < 0 else f" + {part}" for part in rest])
        if names and len(names) != len(parts):
            raise SetupError(f"sum_of has {len(parts)} parts, and names for {len(names)}.")
        named = zip(names, parts, strict=False)
        terms = tuple([Term(name, part) for name, part in named if part])
        return Score(sum(parts), working and f"{first}{working}", carry=carry, terms=terms)

    def because(self, code: str, /, **numbers: int) -> Score:
        """The same score with a reason for players, as in `Score(2).because("euchred")`.

        The game's catalogue may give the code a sentence, with the numbers in it.
        """
        return attrs.evolve(self, reasons=(*self.reasons, Reason(code, (*numbers.items(),))))


@attrs.frozen
class DealResult(Worded, Generic[C_co]):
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
    sides: Sides = attrs.field(default=(), kw_only=True, repr=False)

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
        # Only for the catalogues: whether the contract was a promise of so many tricks.
        return isinstance(self.contract, Contract)

    @property
    def why(self) -> tuple[dict[str, object], ...]:
        # Only for the catalogues: each different reason, with its numbers and its first seat.
        found: dict[Reason, dict[str, object]] = {}
        for seat, score in enumerate(self.scores):
            for each in score.reasons:
                numbers = dict(each.numbers)
                facts = {"code": each.code, "seat": seat, "numbers": numbers or None}
                found.setdefault(each, facts | numbers)
        return tuple(found.values())
