"""The game's own scoring, asked about as few plays as will do."""

from __future__ import annotations

from collections.abc import Sequence, Set
from enum import IntEnum
from functools import cache
from typing import Any, TypeAlias

import attrs

from trickrules._engine.tables import Tables
from trickrules._engine.watcher import watched
from trickrules.core.cards import Cards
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
    """The score goes by more than was supposed. Start again, on this `basis`."""

    def __init__(self, basis: Basis) -> None:
        self.basis = basis


class Payoff:
    """What each seat scores, for each way in which the play can end from one state.

    Short of `WHOLE_PLAY`, it also serves other states that are the same as far as its basis goes.
    """

    def __init__(self, rules: AnyTrickGame, state: Playing[Any], basis: Basis) -> None:
        self.rules, self.state, self.basis = rules, state, basis
        self.reads_the_piles = False  # Whether an `estimate` has asked what a seat has taken.
        self._reads, self._holders = set[str](), cache(state.play.holders)
        self._deal = watched(state.deal, self._reads)
        self._known: dict[tuple[int, ...], Points] = {}
        self._line: list[int] = []  # The latest line that was scored, and the plays along it.
        self._plays = [state.play]

    def of_counts(self, won: Sequence[int], points: Sequence[int], last: int) -> Points:
        """The score, given each seat's tricks and card points, and who took the last trick."""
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

    def of_line(self, line: list[int], tables: Tables) -> Points:
        """The score of the true play that these cards lead to, by the plain rules."""
        pairs = enumerate(zip(line, self._line, strict=False))
        shared = next((place for place, (new, old) in pairs if new != old), len(self._line))
        del self._plays[shared + 1 :]
        for card in tables.cards_of(line[shared:]):
            self._plays.append(self._plays[-1].after(card))
        self._line = line
        return self._score(self.state.deal, self._plays[-1])

    def estimate(
        self, won: Sequence[int], points: Sequence[int], last: int, piles: Sequence[Cards] = ()
    ) -> Points | None:
        """`of_counts` for a heuristic, whatever the basis. `None` if the rules cannot say.

        `piles` are what each seat has taken, which need not agree with the counts.
        """
        piles, reads = piles or [()] * len(won), set[str]()
        try:
            return self._score(
                self.state.deal, self._ending(reads, won, points, last, taken=piles.__getitem__)
            )
        except Exception:
            return None
        finally:
            self.reads_the_piles |= "taken" in reads

    def _ending(
        self, reads: set[str], won: Sequence[int], points: Sequence[int], last: int, **more: object
    ) -> CardPlay:
        """The state's play, as it would stand at such an end in all but its tricks."""
        play = self.state.play
        out = play.terms.sitting_out
        hands = tuple([hand if seat in out else () for seat, hand in enumerate(play.hands)])
        more |= {"tricks_won": tuple(won), "points": tuple(points), "holders": self._holders}
        return watched(play, reads, hands=hands, trick=(), turn=last, **more)

    def _score(self, deal: DeclaredDeal[Any], play: CardPlay) -> Points:
        return tuple([score.points for score in self.rules.score_play(deal, play)])


def is_only_card_play(rules: AnyTrickGame, state: Playing[Any], basis: Basis) -> bool:
    """Whether nothing can happen in the rest of a deal but cards played by its terms.

    That is so if the rules for between tricks do nothing, and never look at the play. On the basis
    of `COUNTS`, they must not look at the hidden piles either.
    """
    terms = state.play.terms
    if terms.then or has_own_course(rules):
        return False
    of_the_deal, of_the_play = set[str](), set[str]()
    state = Playing(watched(state.deal, of_the_deal), watched(state.play, of_the_play))
    try:
        if terms.declarations != "never" and tuple(rules.legal_declarations(state)):
            return False
        if rules.ends_early(state) or rules.after_trick(state) is not state:
            return False
    except Exception:  # They may take it that a trick has just been finished.
        return False
    return of_the_play <= {"terms"} and _basis_of(of_the_deal) <= min(basis, Basis.HIDDEN_CARDS)
