"""The game's own scoring, asked about as few plays as will do.

A rule is a pure function. So if it reads only the counts of one play, it gives the same for every
play with those counts. A `_Watcher` learns which fields it reads.
"""

from __future__ import annotations

from collections.abc import Sequence, Set
from enum import IntEnum
from functools import cache, lru_cache
from types import FunctionType
from typing import Any, TypeAlias

import attrs

from trickrules import Cards
from trickrules._engine.position import Numbers, Tables
from trickrules.tricks import CardPlay, DeclaredDeal, Playing, TrickGame
from trickrules.tricks.game import has_own_course

AnyTrickGame: TypeAlias = TrickGame[Any, Any, Any]
Points: TypeAlias = tuple[int, ...]


class Basis(IntEnum):
    """What a deal's score goes by. Each takes in those before it."""

    COUNTS = 0  # Each seat's tricks and card points, and what everyone knows of the deal.
    HIDDEN_CARDS = 1  # Cards that no play can move, such as the discards.
    LAST_TRICK = 2  # Who took the last trick.
    HOLDERS = 3  # Who was dealt which card, which no play can change.
    WHOLE_PLAY = 4


_BASIS_OF_A_FIELD = {
    **dict.fromkeys(attrs.fields_dict(DeclaredDeal), Basis.COUNTS),
    **dict.fromkeys(("tricks_won", "points", "terms", "trick"), Basis.COUNTS),
    **dict.fromkeys(("secrets", "hands"), Basis.HIDDEN_CARDS),
    "turn": Basis.LAST_TRICK,
    "holders": Basis.HOLDERS,
}


def _basis_of(reads: Set[str]) -> Basis:
    bases = [_BASIS_OF_A_FIELD.get(name, Basis.WHOLE_PLAY) for name in reads]
    return max(bases, default=Basis.COUNTS)


class BasisError(Exception):
    """The score goes by more than was supposed. Start again, on the `Basis` in its `args`."""


class Payoff:
    """What each seat scores, for each way in which the play can end from one state.

    It also serves any other state that differs only in what its `basis` leaves out.
    """

    def __init__(
        self, rules: AnyTrickGame, state: Playing[Any], tables: Tables, basis: Basis
    ) -> None:
        self.rules, self.state, self.tables, self.basis = rules, state, tables, basis
        self.reads_the_piles = False  # Whether an `estimate` has asked what a seat has taken.
        self._reads, self._holders = set[str](), cache(state.play.holders)
        self._deal = _Watcher(state.deal, self._reads)
        self._known: dict[tuple[int, ...], Points] = {}

    def of(self, won: Sequence[int], points: Sequence[int], last: int, line: Numbers) -> Points:
        """The score, given each seat's tricks and card points, and who took the last trick.

        The `line` of cards is needed only on the basis `WHOLE_PLAY`. It may raise `BasisError`.
        """
        if self.basis is Basis.WHOLE_PLAY:
            return self._score(self.state.deal, _replayed(self, line))
        key = (*won, *points, last) if self.basis >= Basis.LAST_TRICK else (*won, *points)
        if key not in self._known:
            try:
                scores = self._score(self._deal, self._ending(self._reads, won, points, last))
            except Exception as error:  # A true fault will be met again, on a true play.
                raise BasisError(Basis.WHOLE_PLAY) from error
            if (basis := _basis_of(self._reads)) > self.basis:
                raise BasisError(basis)
            self._known[key] = scores
        return self._known[key]

    def estimate(
        self, won: Sequence[int], points: Sequence[int], last: int, piles: Sequence[Cards] = ()
    ) -> Points | None:
        """The score for a heuristic, whatever the basis. `None` if the rules cannot say.

        `piles` are what each seat has taken, which need not agree with the counts.
        """
        piles, reads = piles or [()] * len(won), set[str]()
        play = self._ending(reads, won, points, last, taken=piles.__getitem__)
        try:
            return self._score(self.state.deal, play)
        except Exception:
            return None
        finally:
            self.reads_the_piles |= "taken" in reads

    def _ending(
        self, reads: set[str], won: Sequence[int], points: Sequence[int], last: int, **more: object
    ) -> _Watcher:
        """The state's play, as it would stand at such an end in all but its tricks."""
        play = self.state.play
        out = play.terms.sitting_out
        hands = tuple([hand if seat in out else () for seat, hand in enumerate(play.hands)])
        more |= {"tricks_won": tuple(won), "points": tuple(points), "holders": self._holders}
        return _Watcher(play, reads, hands=hands, trick=(), turn=last, **more)

    def _score(self, deal: Any, play: Any) -> Points:
        return tuple([score.points for score in self.rules.score_play(deal, play)])


@lru_cache(maxsize=256)  # A search scores many lines that begin alike.
def _replayed(payoff: Payoff, line: Numbers) -> CardPlay:
    if not line:
        return payoff.state.play
    return _replayed(payoff, line[:-1]).after(payoff.tables.cards[line[-1]])


def is_only_card_play(rules: AnyTrickGame, state: Playing[Any], basis: Basis) -> bool:
    """Whether nothing can happen in the rest of a deal but cards played by its terms.

    That is so if the rules for between tricks do nothing, and never look at the play. On the basis
    of `COUNTS`, they must not look at the hidden piles either.
    """
    terms = state.play.terms
    if terms.then or has_own_course(rules):
        return False
    of_the_deal, of_the_play = set[str](), set[str]()
    parts: Any = _Watcher(state.deal, of_the_deal), _Watcher(state.play, of_the_play)
    state = Playing(*parts)
    try:
        if terms.declarations != "never" and tuple(rules.legal_declarations(state)):
            return False
        if rules.ends_early(state) or rules.after_trick(state) is not state:
            return False
    except Exception:  # They may take it that a trick has just been finished.
        return False
    return of_the_play <= {"terms"} and _basis_of(of_the_deal) <= min(basis, Basis.HIDDEN_CARDS)


class _Watcher:
    """A stand-in for an attrs value, which adds the name of each field that is read to `reads`.

    Members that are named in `instead` count as fields, and have the values given there. It raises
    nothing of its own, so a rule runs as it always does, whatever it catches or matches.
    """

    def __init__(self, value: object, reads: set[str], **instead: object) -> None:
        self.__value, self.__reads, self.__instead = value, reads, instead

    def __getattr__(self, name: str) -> Any:
        member = getattr(type(self.__value), name, None)
        if name not in self.__instead and isinstance(member, property | FunctionType):
            answer = member.__get__(self)  # It runs on the watcher, so its own reads are seen.
        else:
            self.__reads.add(name)
            answer = self.__instead[name] if name in self.__instead else getattr(self.__value, name)
        setattr(self, name, answer)  # One note is enough.
        return answer

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` and `match` go by this."""
        return type(self.__value)

    # Python looks for these on the real class, and never through `__getattr__`.

    def __eq__(self, other: object) -> bool:
        return self.__class__.__eq__(self, other)  # type: ignore[call-arg]

    def __hash__(self) -> int:
        return self.__class__.__hash__(self)  # type: ignore[call-arg]

    def __repr__(self) -> str:
        return self.__class__.__repr__(self)  # type: ignore[call-arg]

    def __reduce_ex__(self, protocol: Any) -> Any:
        self.__reads.add("all of it")
        return self.__value.__reduce_ex__(protocol)
