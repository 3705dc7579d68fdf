"""What the checks share: reading any game's table and its past, and playing on at random."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from trickrules import Card, Cards, Event, Game, Zone
from trickrules._support.members import parts_of
from trickrules.core.cards import in_order
from trickrules.core.sampling import ZoneKey
from trickrules.core.view import R_co
from trickrules.core.zones import seen_from
from trickrules.tricks import CardPlay, Play, TrickGame, course


def zones_of(game: Game) -> list[Zone]:
    return list(game.rules.zones(game.state))


def layout(zones: Iterable[Zone]) -> dict[ZoneKey, Cards]:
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
    return seen_from(seat, zone).cards


def known_to(seat: int | None, zones: Iterable[Zone]) -> set[Card]:
    """Every card that a seat knows the place of."""
    return set[Card]().union(*[known_in(zone, seat) for zone in zones])


def events_at(game: Game) -> list[Event]:
    """What the last action caused, whoever may know of it."""
    if game.previous is not None and game.last_action is not None:
        return [*game.rules.events(game.previous.state, game.last_action, game.state)]
    return [] if game.is_sampled else [*game.rules.opening_events(game.state)]


def cards_in(value: object) -> set[Card]:
    """The cards that an event or an action names."""
    return set(parts_of(value, Card))


def trick_of(zones: Iterable[Zone]) -> Cards:
    """The cards of the current trick. A game with no zone called `trick` has none."""
    return next((tuple(zone.cards) for zone in zones if zone.name == "trick"), ())


def gathered_trick(game: Game) -> Cards:
    """The trick that the last action completed and took off the table, if it did."""
    action = game.last_action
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


def require(holds: object, otherwise: str) -> None:
    """An `assert` that `python -O` does not remove."""
    if not holds:
        raise AssertionError(otherwise)


def viewers(game: Game) -> tuple[int | None, ...]:
    """Every seat, and the spectator."""
    return (*range(game.rules.players), None)


def name(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def backwards(game: Game) -> Iterator[Game]:
    """This game, and then each one before it."""
    earlier: Game | None = game
    while earlier is not None:
        yield earlier
        earlier = earlier.previous


def rng_for(game: Game) -> Random:
    """Chance for a check, fixed by the position, so that a failure can be repeated."""
    return Random(f"{game.seed}:{game.step}")


def play_on(game: Game[R_co], rng: Random, steps: int) -> Iterator[Game[R_co]]:
    """The games that up to `steps` random actions lead to."""
    for _ in range(steps):
        if game.is_over:
            return
        game = game.apply(rng.choice(game.legal_actions))
        yield game
