"""Which calls are worth trying, in an auction whose calls say nothing that the engine can read.

A seat's call is often only the first of several: in Skat it bids, takes the skat and names a game.
A *plan* is such a run of its own calls. Each is tried as a whole on many guesses, so that no later
call is chosen with a look at the hidden cards.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from trickrules._engine.heuristics import PASS, Heuristics
from trickrules._support.members import parts_of
from trickrules.core.actions import Action
from trickrules.core.cards import Card
from trickrules.tricks import Bidding, Playing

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
        is_own_call = isinstance(state, Bidding) and not state.waiting
        if not (is_own_call and state.turn == self.seat):
            return False
        return PASS not in self.heuristics.rules.legal_actions(state)

    def _shortlist(self, state: Bidding, legal: Sequence[Action], alike: int) -> list[Action]:
        """Games list their calls from the cheapest up, so the first few on any terms will do."""
        if len(legal) <= FEW_CALLS:
            return [*legal]
        if all(len([*parts_of(call, Card)]) == 1 for call in legal):
            plays, alike = self._best_cards(state, legal), CARDS_NAMED * alike
        else:
            plays = {call: self._play_after(state, call) for call in legal}
        kept, seen = [], Counter[object]()
        for call, likely in plays.items():
            seen[terms := (type(call), likely and likely.play.terms)] += 1
            if seen[terms] <= alike:
                kept.append(call)
        return kept

    def _play_after(self, state: Bidding, call: Action) -> Playing[Any] | None:
        return self.heuristics.standing(self.heuristics.after(state, call))

    def _best_cards(
        self, state: Bidding, legal: Sequence[Action]
    ) -> dict[Action, Playing[Any] | None]:
        """Calls that name a card, as for a partner, from the best that the seat lacks downwards.

        Each comes with the play that would follow, in which its card is weighed. A call may make
        its card's suit trump, so one call of each suit is followed to the play.
        """
        cards = {call: next(parts_of(call, Card)) for call in legal}
        one_a_suit = {card.suit: call for call, card in cards.items()}
        plays = {suit: self._play_after(state, call) for suit, call in one_a_suit.items()}

        def merit(call: Action) -> float:
            card = cards[call]
            if card in state.hands[self.seat] or not (likely := plays[card.suit]):
                return -1
            return self.heuristics.weights(likely).get(card.index, 0)

        return {call: plays[cards[call].suit] for call in sorted(legal, key=merit, reverse=True)}
