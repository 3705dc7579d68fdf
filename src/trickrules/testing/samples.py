"""The check that a sample could be the real game, and is left to chance."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import Any

import attrs

from trickrules import Card, Game, View
from trickrules.testing.basics import cards_are_conserved
from trickrules.testing.chance import current_deal
from trickrules.testing.reading import (
    events_at,
    layout,
    name,
    play_on,
    require,
    rng_for,
    viewers,
    zones_of,
)
from trickrules.tricks import (
    CardPassed,
    CardPickedUp,
    CardPlayed,
    CardsReceived,
    CardsShown,
    CardTurnedUp,
    DealStarted,
    TrickGame,
)

TRIES = 40  # With two deals to choose from, a fair sample repeats itself so often once in 2**40.


def samples_agree(game: Game) -> None:
    """If the game can be sampled, a sample fits all that its seat knows, and is left to `rng`."""
    if not game.rules.can_sample:
        return
    is_followed = isinstance(game.rules, TrickGame) and not game.is_over
    deal = current_deal(game) if is_followed else []
    events = [event for each in deal for event in events_at(each)]
    for seat in viewers(game):
        view, rng = game.view(seat), rng_for(game)
        sample = Game.sample(view, rng)
        seen = sample.view(seat)
        differing = [
            f.alias
            for f in attrs.fields(type(view))
            if getattr(view, f.name) != getattr(seen, f.name)
        ]
        require(not differing, f"A sample shows {name(seat)} other {' and '.join(differing)}.")
        require(sample == Game.sample(view, rng_for(game)), "One rng gave two samples.")
        cards_are_conserved(sample)
        cards_are_conserved((sample, *play_on(sample, rng, 60))[-1])
        _require_chance(game, view, sample, rng)
        lying = layout(zones_of(sample))
        for holder, card in _traced(events, view):
            require(
                card in lying["hand", holder] + lying.get(("discard", holder), ()),
                f"A sample takes {card} from seat {holder}, though {name(seat)} knows it is there.",
            )


def _require_chance(game: Game, view: View, sample: Game, rng: Random) -> None:
    """The real game fits the view too. So if a sample is not it, there is a choice to make."""
    zones = zones_of(sample)
    if not game.is_over and layout(zones) != layout(zones_of(game)):
        require(
            any(zones_of(Game.sample(view, rng)) != zones for _ in range(TRIES)),
            f"Every sample for {name(view.seat)} has the same cards. Deal them with `rng`.",
        )


def _traced(events: Iterable[object], view: View[Any]) -> list[tuple[int, Card]]:
    """The cards that a seat has seen go to a holder, and that have not left it in the open.

    Once the holder has discarded, no zone shows them, and so the view does not settle it.
    """
    traced: set[tuple[int, Card]] = set()
    for event in events:
        match event:
            case DealStarted():  # The step that deals also ends the deal before.
                traced.clear()
            case CardPickedUp(seat, card):
                traced.add((seat, card))
            case CardsShown(seat, cards):
                traced.update((seat, card) for card in cards)
            case CardPlayed(seat, card) | CardTurnedUp(card, seat=int(seat)):
                traced.discard((seat, card))
            case CardPassed(seat):
                traced = {each for each in traced if each[0] != seat}
            case CardsReceived(seat, cards) if _giver(seat, view) == view.seat:
                traced.update((seat, card) for card in cards)
    return sorted(traced)


def _giver(seat: int, view: View[Any]) -> int:
    return int(seat - view.details.pass_offset) % len(view.scores)
