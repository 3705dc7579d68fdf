"""The game's own scoring, asked about tricks and card points alone.

A rule book is called with a stand-in for the play, which has nothing else. If it reaches for more,
the quick position cannot model that deal, and search goes through `Game.apply`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from trickrules._quick import changed
from trickrules.rules import Rules, _overrides, _sides
from trickrules.tricks import CardPlay, DeclaredDeal, Playing, TrickGame

if TYPE_CHECKING:
    from typing import TypeAlias

    AnyTrickGame: TypeAlias = TrickGame[Any, Any, Any]

_THE_COURSE = (TrickGame.advance, TrickGame.legal_actions, TrickGame.turn, TrickGame.scores)


class UnmodelledError(Exception):
    """The rules go by something that the quick position has forgotten."""


class _Haul(CardPlay):
    """A play that knows only what each seat has taken. Any other member raises."""

    __slots__ = ("points", "tricks_won")

    def __init__(self) -> None:
        pass


class _Unknown:
    """In place of a hidden pile. Any use of it raises."""

    def _refuse(self, *args: object) -> Any:
        raise UnmodelledError

    __bool__ = __eq__ = __getitem__ = __hash__ = __iter__ = __len__ = _refuse


def is_modelled(rules: AnyTrickGame, deal: DeclaredDeal[Any]) -> bool:
    """Whether nothing happens in the rest of this deal but cards played by its terms."""
    if any(_overrides(rules, method) for method in _THE_COURSE):
        return False
    state = Playing(deal, _Haul())
    try:
        is_eventful = rules.legal_declarations(state) or rules.ends_early(state)
        return not is_eventful and rules.after_trick(state) is state
    except Exception:
        return False


def blinded(deal: DeclaredDeal[Any]) -> DeclaredDeal[Any]:
    """A deal without its hidden piles, so that what follows from it holds for every sample."""
    return changed(deal, stock=_Unknown(), discards=_Unknown(), passed=_Unknown())


class Payoff:
    """What each seat scores in one deal, by the tricks and card points that it ends with."""

    def __init__(self, rules: AnyTrickGame, deal: DeclaredDeal[Any]) -> None:
        self.rules, self.deal = rules, deal
        self._known: dict[tuple[int, ...], tuple[int, ...]] = {}

    def __call__(self, won: Sequence[int], points: Sequence[int]) -> tuple[int, ...]:
        key = (*won, *points)
        if (scored := self._known.get(key)) is None:
            haul: Any = _Haul()
            haul.tricks_won, haul.points = tuple(won), tuple(points)
            try:
                scores = self.rules.score_play(self.deal, haul)
            except Exception as error:  # A true fault will be met again, on a real state.
                raise UnmodelledError from error
            scored = self._known[key] = tuple([score.points for score in scores])
        return scored


class Lead:
    """How far one seat's points are above the mean of its opponents'. Alone, its points."""

    def __init__(self, rules: Rules, seat: int) -> None:
        self.seat = seat
        self.side = next(side for side in _sides(rules) if seat in side)
        self.opponents = [each for each in range(rules.players) if each not in self.side]

    def __call__(self, points: Sequence[int]) -> float:
        theirs = sum([points[seat] for seat in self.opponents])
        count = len(self.opponents) or 1
        return (points[self.seat] * count - theirs) / count
