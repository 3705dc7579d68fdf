"""Samples of the unseen cards that lean toward the hands that the bids suggest."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import exp, inf
from typing import TYPE_CHECKING, Any, NamedTuple

from trickrules._masks import mask_of
from trickrules._quick import changed
from trickrules._search.manners import Manners
from trickrules.rules import _overrides
from trickrules.tricks import Bidding, Contract, TrickGame
from trickrules.tricks.table import played_by
from trickrules.tricks.worlds import worlds_of

if TYPE_CHECKING:
    from random import Random

    from trickrules.tricks.states import State
    from trickrules.view import View

CANDIDATES = 3  # For each guess in the play. The auction, where bids say more, takes four times it.
SPREAD = 1.0  # By about how many tricks a hand's looks and its bid differ.


class Hint(NamedTuple):
    """What a bid suggests: that the hands of some seats look worth from `low` to `high` tricks."""

    seats: tuple[int, ...]
    worth: Callable[[int], float]
    low: float
    high: float = inf


class Guesses:
    """Each guess is one of a few samples, chosen by how well its hands fit their bids."""

    def __init__(self, view: View[Any], manners: Manners, example: State[Any]) -> None:
        self.view, self.manners, rules = view, manners, view.rules
        is_usual = not _overrides(rules, TrickGame.sample)
        self.worlds = worlds_of(view, TrickGame.legal_actions) if is_usual else None
        self.played = [0] * rules.players
        if not isinstance(example, Bidding):
            self.played = [mask_of(played_by(seat, example.play)) for seat in range(rules.players)]
        self.hints = [hint for hint in self._hints(example) if hint.seats != (view.seat,)]
        self.candidates = (
            1 if not self.hints else CANDIDATES * (4 if isinstance(example, Bidding) else 1)
        )

    def _hints(self, state: State[Any]) -> Iterator[Hint]:
        manners, claims = self.manners, {}
        # A bid tells of the hand as dealt, which a position that was set up does not hold.
        is_partial = not isinstance(state, Bidding) and state.play._tricks_before
        if is_partial or not (likely := manners.standing(state)):
            return
        if not isinstance(contract := likely.deal.contract, Contract):
            for seat, bid in enumerate(self.view.details.bids):
                if bid is not None:
                    yield Hint((seat,), manners.worth(likely), bid, bid)
        # Earlier calls can be tried again only if they moved no cards.
        elif isinstance(state, Bidding) and not _overrides(self.view.rules, TrickGame.after_call):
            for place, called in enumerate(state.auction):
                before = changed(
                    state, auction=state.auction[:place], speaker=called.seat, owed=None
                )
                if claim := manners.claim(before, called.call):
                    claims[called.seat] = claim
        elif (claim := manners.claim_of(likely)) and self.view.details.auction:
            claims[contract.declarer] = claim
        for seat, claim in claims.items():
            if seat != self.view.seat:
                yield Hint(
                    self.view.rules.side(seat) if claim.helpers else (seat,),
                    claim.worth,
                    claim.tricks,
                )
                if claim.helpers:  # Nobody bids on a partner's cards alone.
                    yield Hint((seat,), claim.worth, claim.share + 1)

    def draw(self, rng: Random) -> State[Any]:
        if not self.worlds:
            sample: State[Any] = self.view.rules.sample(self.view, rng)
            return sample
        deals = [self.worlds.deal(rng) for _ in range(self.candidates)]
        if self.hints:
            deals = rng.choices(deals, [self._fit(hands) for hands, _ in deals])
        return self.worlds.state(*deals[0], rng)

    def _fit(self, hands: Sequence[int]) -> float:
        misfit = 0.0
        for seats, worth, low, high in self.hints:
            tricks = sum([worth(hands[seat] | self.played[seat]) for seat in seats])
            misfit += max(0, low - tricks, tricks - high) ** 2
        return exp(-min(misfit / 2 / SPREAD**2, 500))
