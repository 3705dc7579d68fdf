"""Reading any game's table: where the cards lie, who knows them, and what has just been told."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any, TypeVar

import attrs

from trickrules import Action, Card, Cards, Event, Game, Zone
from trickrules.sampling import ZoneKey
from trickrules.tricks import CardPlay, Play, TrickGame, course
from trickrules.zones import seen_from

T = TypeVar("T")

_INDEX = attrgetter("index")


def zones_of(game: Game) -> list[Zone]:
    return list(game.rules.zones(game.state))


def in_order(cards: Iterable[Card]) -> list[Card]:
    """`sorted`, but several times as quick."""
    return sorted(cards, key=_INDEX)


def layout(zones: Iterable[Zone]) -> dict[ZoneKey, list[Card]]:
    """Which cards each zone holds, whatever their order."""
    return {(zone.name, zone.owner): in_order(zone.cards) for zone in zones}


def hands_of(zones: Iterable[Zone]) -> dict[int | None, Cards]:
    """The zones called `hand`, by seat."""
    return {zone.owner: tuple(zone.cards) for zone in zones if zone.name == "hand"}


def owned_by(seat: int | None, zones: Iterable[Zone]) -> set[Card]:
    """The cards in a seat's zones. For `None`, those in the zones of no seat."""
    return {card for zone in zones if zone.owner == seat for card in zone.cards}


def known_in(zone: Zone, seat: int | None) -> Cards:
    """Those of a zone's cards that a seat knows."""
    if seat in zone.seen_by:
        return zone.cards
    return seen_from(seat, zone).cards if zone.known_to or zone.shown else ()


def known_to(seat: int | None, zones: Iterable[Zone]) -> set[Card]:
    """Every card that a seat knows the place of."""
    return set[Card]().union(*[known_in(zone, seat) for zone in zones])


def last_action(game: Game) -> Action | None:
    return game._action


def events_at(game: Game) -> list[Event]:
    """What the last action caused, whoever may know of it."""
    if game.previous is not None and game._action is not None:
        return [*game.rules.events(game.previous.state, game._action, game.state)]
    return [] if game.is_sampled else [*game.rules.opening_events(game.state)]


def parts_of(value: Any, kind: type[T]) -> Iterator[T]:
    """Everything of one kind within a state, an event or an action, however deep."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, tuple | list | frozenset):
        for item in value:
            yield from parts_of(item, kind)
    elif not isinstance(value, Card | int | str) and attrs.has(type(value)):
        for field in attrs.fields(type(value)):
            yield from parts_of(getattr(value, field.name), kind)


def cards_in(value: object) -> set[Card]:
    """The cards that an event or an action names."""
    return set(parts_of(value, Card))


def trick_of(zones: Iterable[Zone]) -> Cards:
    """The cards of the current trick. A game with no zone called `trick` has none."""
    return next((tuple(zone.cards) for zone in zones if zone.name == "trick"), ())


def gathered_trick(game: Game) -> Cards:
    """The trick that the last action completed and took off the table, if it did."""
    action = last_action(game)
    if game.previous is None or not isinstance(action, Play) or trick_of(zones_of(game)):
        return ()
    earlier = trick_of(zones_of(game.previous))
    return (*earlier, action.card) if earlier else ()


def card_play_of(game: Game) -> CardPlay | None:
    """The state's own `CardPlay`, with its terms, if it has one for the cards now in hand."""
    if isinstance(game.rules, TrickGame):
        state: Any = game.state
        return course.play_of(game.rules, state)
    hands = {seat: tuple(sorted(hand)) for seat, hand in hands_of(zones_of(game)).items()}
    for play in parts_of(game.state, CardPlay):
        if all(hands.get(seat, hand) == hand for seat, hand in enumerate(play.hands)):
            return play
    return None
