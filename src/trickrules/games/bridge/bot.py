"""Bridge's default bot: it bids by the system, and plays as `TrickBot` does."""

from collections.abc import Callable, Sequence
from math import exp
from random import Random
from typing import Any

import attrs

from trickrules import Action, Cards, View
from trickrules.bots import TrickBot, choices, default_bot
from trickrules.games.bridge.hands import Hand
from trickrules.games.bridge.rules import Bridge
from trickrules.games.bridge.system import Meaning, call_for, pictures_of


def read_the_auction(view: View[Any]) -> Callable[[Sequence[Cards]], float]:
    """How well some hands, as they were dealt, fit what their seats' calls have shown."""
    pictures = pictures_of(view.details.auction)
    unseen = [
        seat
        for seat in range(4)
        if view.zone("hand", seat).count > len(view.zone("hand", seat).cards)
    ]
    return lambda hands: exp(-sum([pictures[seat].misfit(Hand(hands[seat])) for seat in unseen]))


def by_the_system(view: View[Any]) -> Meaning | None:
    """The system's call for the seat to speak, or `None` once the auction is over."""
    if view.details.phase != "auction" or (seat := view.turn) is None:
        return None
    return call_for(Hand(view.zone("hand", seat).cards), view.details.auction, seat)


@attrs.frozen(kw_only=True)
class BridgeBot(TrickBot):
    reads: Callable[[View[Any]], Callable[[Sequence[Cards]], float]] | None = read_the_auction

    def __call__(self, view: View[Any], rng: Random) -> Any:
        legal: Sequence[Action] = choices(view)
        if (meaning := by_the_system(view)) and meaning.call in legal:  # A house rule may bar it.
            return meaning.call
        return super().__call__(view, rng)

    def explain(self, view: View[Any], call: Action) -> Meaning | None:
        meaning = by_the_system(view)
        return meaning if meaning and meaning.call == call else None


default_bot.register(Bridge, lambda rules: BridgeBot())
