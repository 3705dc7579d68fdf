"""Samples of the unseen cards that lean toward the hands that the bids suggest."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import exp, inf
from random import Random
from typing import Any, NamedTuple, TypeAlias

from trickrules._engine.heuristics import Heuristics
from trickrules.core.cards import Cards
from trickrules.core.view import View
from trickrules.tricks import Bidding, Contract
from trickrules.tricks.game import sampler_for
from trickrules.tricks.knowledge import Known
from trickrules.tricks.sampling import Zones
from trickrules.tricks.states import State, play_of

CANDIDATES = 3  # For each guess in the play. The auction, where bids say more, takes four times it.
SPREAD = 1.0  # By about how many tricks a hand's looks and its bid differ.

Reader: TypeAlias = Callable[[View[Any]], Callable[[Sequence[Cards]], float]]
"""From a view, a function that says how likely some hands are, as they were dealt."""


class Suggestion(NamedTuple):
    """What a bid suggests: that the hands of some seats look worth from `low` to `high` tricks."""

    seats: tuple[int, ...]
    worth: Callable[[Cards], float]
    low: float
    high: float = inf


class Guess(NamedTuple):
    """Each seat's cards, and the whole state, which is built only if it is asked for."""

    hands: Sequence[Cards]
    state: Callable[[], Any]


class Guesses:
    """Each guess is one of a few samples, chosen by how well its hands fit their bids."""

    def __init__(
        self, view: View[Any], heuristics: Heuristics, example: State[Any], reads: Reader | None
    ) -> None:
        self.view, self.heuristics, rules = view, heuristics, view.rules
        # A game with a `sample` of its own may know more than the standard sampler does.
        sampler = sampler_for(view)
        is_usual = rules.sample(view, Random(0)) == sampler.draw(Random(0))
        self.sampler = sampler if is_usual else None
        play = play_of(example)
        self.played = [play.seen_to_play(seat) for seat in range(rules.players)]
        # A call tells of the hand as dealt, which a position that was set up does not hold.
        is_partial = play.tally.tricks_before_set_up
        self.own_fit = reads(view) if reads and not is_partial else None
        suggestions = () if is_partial or self.own_fit else self._suggestions(example)
        self.suggestions = [each for each in suggestions if each.seats != (view.seat,)]
        more = 4 if isinstance(example, Bidding) else 2 if self.own_fit else 1
        self.candidates = CANDIDATES * more if self.suggestions or self.own_fit else 1

    def _suggestions(self, state: State[Any]) -> Iterator[Suggestion]:
        heuristics, claims = self.heuristics, {}
        if not (likely := heuristics.standing(state)):
            return
        if not isinstance(contract := likely.deal.contract, Contract):
            for seat, bid in enumerate(self.view.details.bids):
                if bid is not None:
                    yield Suggestion((seat,), heuristics.worth(likely), bid, bid)
        # Earlier calls can be tried again only if they moved no cards.
        elif isinstance(state, Bidding) and not self._has_moved_cards(state):
            for place, called in enumerate(state.auction):
                before = Bidding(state.deal, state.auction[:place], state.hands)
                if claim := heuristics.claim(before.give_turn(called.seat), called.call):
                    claims[called.seat] = claim
        elif (claim := heuristics.claim_of(likely)) and self.view.details.auction:
            claims[contract.declarer] = claim
        for seat, claim in claims.items():
            if claim.helpers and seat != self.view.seat:
                yield Suggestion(self.view.rules.side(seat), claim.worth, claim.tricks)
            # Nobody bids on a partner's cards alone.
            own_part = claim.share + 1 if claim.helpers else claim.tricks
            yield Suggestion((seat,), claim.worth, own_part)

    def _has_moved_cards(self, state: Bidding) -> bool:
        size = self.view.rules.cards_dealt(state.deal.number)
        return state.deal.known != Known() or any(len(hand) != size for hand in state.hands)

    def draw(self, rng: Random) -> Guess:
        seats = range(len(self.played))
        if not (sampler := self.sampler):
            state = self.view.rules.sample(self.view, rng)
            return Guess([state.hand(seat) for seat in seats], lambda: state)
        deals = [sampler.zones.draw(rng) for _ in range(self.candidates)]
        if len(deals) > 1:
            deals = rng.choices(deals, [*map(self._fit, deals)])
        hands = [deals[0]["hand", seat] for seat in seats]
        return Guess(hands, cache(lambda: sampler.state_with(deals[0], rng)))

    def _fit(self, zones: Zones) -> float:
        if self.own_fit:
            hands = [zones["hand", seat] + played for seat, played in enumerate(self.played)]
            return self.own_fit(hands) + 1e-200  # Some sample must be chosen, even if none fits.
        misfit = 0.0
        for seats, worth, low, high in self.suggestions:
            tricks = sum([worth(zones["hand", seat] + self.played[seat]) for seat in seats])
            misfit += max(0, low - tricks, tricks - high) ** 2
        return exp(-min(misfit / 2 / SPREAD**2, 500))
