"""Checks that no seat learns a hidden card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest
from typing import Any

import attrs

from trickrules import Action, Card, Cards, Game, Zone, to_data
from trickrules.testing.replay import current_deal, name, require, rng_for, viewers
from trickrules.tricks import Play
from trickrules.zones import seen_from

SWAPS = 2  # For each seat, at each position checked.


def hands_are_private(game: Game) -> None:
    """Of another's `hand` or the `stock`, a seat knows only cards that it has seen elsewhere."""
    # `nothing_leaks` takes the zones' word for who may know what. This is the check on that word.
    for zone in () if game.is_over else game.rules.zones(game.state):
        for seat in viewers(game) if zone.name in ("hand", "stock") else ():
            if (seat is None or seat != zone.owner) and (known := _known(seat, zone)):
                before = game.rules.zones(game.previous.state) if game.previous else ()
                remembered = {card for earlier in before for card in _known(seat, earlier)}
                whose = "the" if zone.owner is None else f"seat {zone.owner}'s"
                require(
                    seat not in zone.seen_by and remembered.issuperset(known),
                    f"{name(seat).capitalize()} can see {whose} {zone.name}.",
                )


def nothing_leaks(game: Game) -> None:
    """Swapping two cards that a seat cannot know changes none of its views, events or refusals."""
    if game.is_over:  # The final scores may depend on cards that are never shown.
        return
    deal, decks = current_deal(game)
    zones = [zone for each in deal for zone in game.rules.zones(each.state)]
    actions = game.actions[deal[0].step :]
    played = {action.card for action in actions if isinstance(action, Play)}
    copies, rng = Counter(game.rules.pack), rng_for(game)
    for seat in viewers(game):
        known = played.union(*{_known(seat, zone) for zone in zones})
        unknown = sorted(set(copies) - known)
        for _ in range(SWAPS if decks and len(unknown) > 1 else 0):
            one, other = rng.sample(unknown, 2)
            if copies[one] == copies[other]:
                swap = {one: other, other: one}
                twins = _go_along(_redealt(deal[0], decks, swap), deal, actions, swap)
                _compare(deal, twins, seat, f"Swapping {one} and {other}")


def _known(seat: int | None, zone: Zone) -> Cards:
    return seen_from(seat, zone).cards if zone.known_to or seat in zone.seen_by else ()


def _redealt(game: Game, decks: Mapping[int, Cards], swap: dict[Card, Card]) -> Game:
    """A game at the start of a deal, with two cards swapped in the decks just taken."""
    stacked = dict(enumerate(game.decks))
    stacked |= {n: tuple(swap.get(card, card) for card in deck) for n, deck in decks.items()}
    every_deck = [stacked.get(n, ()) for n in range(max(stacked) + 1)]
    twin = Game.new(game.rules, seed=game.seed, decks=every_deck)
    if game.previous is None:
        return twin
    # The earlier deals are the same, so there is no need to play them again.
    return Game(twin._setup, game.previous.state, game.step - 1).apply(game.actions[-1])


def _go_along(
    twin: Game, deal: Sequence[Game], actions: Sequence[Action], swap: dict[Card, Card]
) -> list[Game]:
    """The twin of each game of a deal, for as long as play can go the same way."""
    twins = []
    for game, action in zip_longest(deal, actions):
        if twin.turn != game.turn:  # The rules tell: the holder of a card may have to lead.
            break
        twins.append(twin)
        if action is None or (swapped := _swapped(action, swap)) not in twin.legal_actions:
            break  # Play tells: a seat that did not follow suit had none.
        twin = twin.apply(swapped)
    return twins


def _swapped(action: Any, swap: dict[Card, Card]) -> Action:
    """A secret action follows its card: who passed one of the two now passes the other."""
    changes = {
        field.alias: swap[value]
        for field in attrs.fields(type(action))
        if isinstance(value := getattr(action, field.name), Card) and value in swap
    }
    swapped: Action = attrs.evolve(action, **changes) if changes else action
    return swapped


def _compare(deal: Sequence[Game], twins: Sequence[Game], seat: int | None, cause: str) -> None:
    """Compare the events at every step, and all else at the last."""
    for place, (game, twin) in enumerate(zip(deal, twins, strict=False)):
        for what, told in _TOLD.items():
            if (what == "events" or twin is twins[-1]) and told(game, seat) != told(twin, seat):
                # The table tells: in Go Fish, everyone sees how many cards were handed over.
                if list(map(_sizes, deal[: place + 1])) != list(map(_sizes, twins[: place + 1])):
                    return
                raise AssertionError(
                    f"{cause}, which {name(seat)} cannot know, changes its {what} "
                    f"at step {game.step}."
                )


def _sizes(game: Game) -> list[int]:
    return [len(zone.cards) for zone in game.rules.zones(game.state)]


_TOLD: dict[str, Callable[[Game, int | None], object]] = {
    "events": Game.events,
    "view": Game.view,
    "JSON": lambda game, seat: to_data((game.view(seat).details, game.events(seat))),
    "refusals": lambda game, seat: (
        seat == game.turn and [game.check(action) for action in game.rules.all_actions]
    ),
}
