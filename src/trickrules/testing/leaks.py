"""The check that a seat is told no more than the zones show it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from trickrules import Action, Card, Cards, Game, to_data
from trickrules.testing.chance import (
    Labels,
    Shuffle,
    current_deal,
    is_image,
    shuffles_at,
    twin_of,
)
from trickrules.testing.replay import name, rng_for, viewers
from trickrules.testing.table import known_in, known_to, last_action, zones_of
from trickrules.tricks import Play

SWAPS = 2  # For each seat and shuffle, at each position checked.


def nothing_leaks(game: Game) -> None:
    """Swapping two cards that a seat cannot know changes none of its views, events or refusals."""
    if game.is_over:  # The final scores may depend on cards that are never shown.
        return
    rng = rng_for(game)
    for since, shuffles in _shuffles_in_force(game):
        zones = [zone for each in since for zone in zones_of(each)]
        played = {action.card for action in map(last_action, since[1:]) if isinstance(action, Play)}
        copies = [Counter(cards) for cards in shuffles.values()]
        for seat in viewers(game):
            unknown = sorted(set[Card]().union(*copies) - played - known_to(seat, zones))
            for _ in range(SWAPS if len(unknown) > 1 else 0):
                one, other = rng.sample(unknown, 2)
                if all(each[one] == each[other] for each in copies):
                    swap = {one: other, other: one}
                    twins = _go_along(twin_of(since[0], swap, shuffles), since, swap)
                    _compare(since, twins, seat, swap)


def _shuffles_in_force(game: Game) -> Iterator[tuple[Sequence[Game], dict[Shuffle, Cards]]]:
    """The shuffles of the deal and of its latest reshuffle, each with the games since."""
    deal = current_deal(game)
    dealt = shuffles_at(deal[0])
    yield deal, dealt
    for place in range(len(deal) - 1, 0, -1):
        taken = shuffles_at(deal[place])
        if fresh := {shuffle: cards for shuffle, cards in taken.items() if shuffle not in dealt}:
            yield deal[place:], fresh
            return


def _go_along(twin: Game, games: Sequence[Game], swap: Labels) -> list[Game]:
    """The twin of each game, for as long as play can go the same way."""
    twins = []
    for game, action in zip(games, (*map(last_action, games[1:]), None), strict=True):
        if twin.turn != game.turn:  # The rules tell: the holder of a card may have to lead.
            break
        twins.append(twin)
        if action is None or (swapped := _swapped(action, swap)) not in twin.legal_actions:
            break  # Play tells: a seat that did not follow suit had none.
        twin = twin.apply(swapped)
    return twins


def _swapped(action: Any, swap: Labels) -> Action:
    """A secret action follows its card: who passed one of the two now passes the other."""
    changes = {
        field.alias: swap[value]
        for field in attrs.fields(type(action))
        if isinstance(value := getattr(action, field.name), Card) and value in swap
    }
    swapped: Action = attrs.evolve(action, **changes) if changes else action
    return swapped


def _compare(games: Sequence[Game], twins: Sequence[Game], seat: int | None, swap: Labels) -> None:
    """Compare the events at every step, and all else at the last."""
    pairs = list(zip(games, twins, strict=False))
    for place, (game, twin) in enumerate(pairs):
        for what, told in _TOLD.items():
            if (what == "events" or twin is twins[-1]) and told(game, seat) != told(twin, seat):
                if not all(_look_alike(*pair, seat, swap) for pair in pairs[: place + 1]):
                    return
                one, other = swap
                raise AssertionError(
                    f"Swapping {one} and {other}, which {name(seat)} cannot know, "
                    f"changes its {what} at step {game.step}."
                )


def _look_alike(game: Game, twin: Game, seat: int | None, swap: Labels) -> bool:
    """Whether the swap is all that parts two tables. If it is not, the twin proves nothing.

    A hidden card may move others, as in Go Fish, or complete a meld that must be shown. And a pile
    that is put in the order of a fresh deck does not follow the swap.
    """
    zones, twins = zones_of(game), zones_of(twin)
    seen, seen_in_twin = (
        [sorted(known_in(zone, seat)) for zone in each] for each in (zones, twins)
    )
    return seen == seen_in_twin and is_image(zones, twins, swap)


_TOLD: dict[str, Callable[[Game, int | None], object]] = {
    "events": Game.events,
    "view": Game.view,
    "JSON": lambda game, seat: to_data((game.view(seat).details, game.events(seat))),
    "refusals": lambda game, seat: (
        seat == game.turn and [game.check(action) for action in game.rules.all_actions]
    ),
}
