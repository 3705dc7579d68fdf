"""Which calls are worth trying, in an auction whose calls say nothing that the engine can read.

A seat's call is often only the first of several: in Skat it bids, takes the skat and names a game.
A *plan* is such a run of its own calls. Each is tried as a whole on many guesses, so that no later
call is chosen with a look at the hidden cards.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from trickrules._engine.hand_value import card_weights
from trickrules._engine.heuristics import PASS, Heuristics
from trickrules._support.members import parts_of
from trickrules.actions import Action
from trickrules.cards import Card
from trickrules.tricks import Bidding
from trickrules.tricks.states import Owing

Plan: TypeAlias = tuple[Action, ...]

FEW_CALLS = 8  # So many are all tried.
FIRST_CALLS_ALIKE, LATER_CALLS_ALIKE = 2, 1  # Of more, so many that lead to the same terms.
CARDS_NAMED = 3  # For each of those, how many cards are tried in a call that names one.
LONGEST_PLAN = 3


class Planner:
    """Plans for the seat to act in a state."""

    def __init__(self, heuristics: Heuristics, start: Bidding) -> None:
        self.heuristics, self.start, self.seat = heuristics, start, start.turn

    def first_calls(self, legal: Sequence[Action]) -> list[Action]:
        """The calls to try now."""
        return self._shortlist(self.start, legal, FIRST_CALLS_ALIKE)

    def follow_ups(self, state: Any, room: int = LONGEST_PLAN - 1) -> Iterator[Plan]:
        """Each way for the seat to go on from a state, if the others have no more to say."""
        state = self.heuristics.quietly(state, until=self._must_choose)
        if not (room and state.deal.number == self.start.deal.number and self._must_choose(state)):
            yield ()
            return
        legal = tuple(self.heuristics.rules.legal_actions(state))
        for call in self._shortlist(state, legal, LATER_CALLS_ALIKE):
            for rest in self.follow_ups(self.heuristics.after(state, call), room - 1):
                yield call, *rest

    def _must_choose(self, state: Any) -> bool:
        is_own_call = isinstance(state, Bidding) and not isinstance(state, Owing)
        if not (is_own_call and state.turn == self.seat):
            return False
        return PASS not in self.heuristics.rules.legal_actions(state)

    def _shortlist(self, state: Bidding, legal: Sequence[Action], alike: int) -> list[Action]:
        """Games list their calls from the cheapest up, so the first few on any terms will do."""
        if len(legal) <= FEW_CALLS:
            return [*legal]
        if all(len([*parts_of(call, Card)]) == 1 for call in legal):
            return self._best_cards(state, legal)[: CARDS_NAMED * alike]
        kept, seen = [], Counter[object]()
        for call in legal:
            likely = self.heuristics.standing(self.heuristics.after(state, call))
            seen[terms := (type(call), likely and likely.play.terms)] += 1
            if seen[terms] <= alike:
                kept.append(call)
        return kept

    def _best_cards(self, state: Bidding, legal: Sequence[Action]) -> list[Action]:
        """A call that names a card, as for a partner, wants the best that the seat lacks."""
        if not (likely := self.heuristics.standing(state)):
            return [*legal]
        weights, hand = card_weights(*self.heuristics.scale_of(likely)), state.hands[self.seat]

        def merit(call: Action) -> float:
            card = next(parts_of(call, Card))
            return -1 if card in hand else weights.get(card.index, 0)

        return sorted(legal, key=merit, reverse=True)
