"""What events must not leave out: a later deal, or a card that joins or leaves a hand."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress

from trickrules import Card, Event, Game, Zone
from trickrules.cards import spell
from trickrules.testing.replay import require
from trickrules.testing.table import (
    cards_in,
    events_at,
    hands_of,
    known_to,
    parts_of,
    zones_of,
)
from trickrules.tricks import (
    CardDiscarded,
    CardDrawn,
    CardPassed,
    CardPickedUp,
    CardPlayed,
    CardsReceived,
    CardTurnedUp,
    DealStarted,
    HandDealt,
)

INTO_A_HAND = (HandDealt, CardDrawn, CardPickedUp, CardsReceived)
_OUT_OF_A_HAND = (CardPlayed, CardDiscarded, CardPassed, CardTurnedUp)


def require_the_deal(events: list[Event], game: Game, zones: list[Zone]) -> None:
    """A later deal is told as the first was."""
    first = game.history()[0]
    opening, how = events_at(first), "End `events` with `self.opening_events(after)` after a deal."
    for seat in range(game.rules.players):
        is_left_out = _tells_hand(events, seat, zones) is False
        require(
            not (is_left_out and _tells_hand(opening, seat, zones_of(first))),
            f"Seat {seat} was told its cards in the first deal, but not in this one. {how}",
        )
    kinds: set[type] = {DealStarted for event in opening if isinstance(event, DealStarted)}
    # An opening that would read the same now tells of the match, and not of its first deal.
    with suppress(Exception):
        if not kinds and [*game.rules.opening_events(game.state)] != opening:
            kinds = set(map(type, opening))
    require(
        not kinds or any(isinstance(event, tuple(kinds)) for event in events),
        f"The first deal was announced, but this one is not. {how}",
    )


def _tells_hand(events: list[Event], seat: int, zones: list[Zone]) -> bool | None:
    """Whether the events name all of its own cards that a seat sees. `None` if it sees none."""
    own = known_to(seat, [zone for zone in zones if zone.owner == seat])
    return own <= cards_in([event for event in events if seat in event.seen_by]) if own else None


def require_hands_can_be_followed(
    events: list[Event], before: list[Zone], zones: list[Zone]
) -> None:
    """Each seat's events take it from the hand that it had to the hand that it has."""
    earlier = hands_of(before)
    for seat, hand in hands_of(zones).items():
        told = [event for event in events if seat in event.seen_by]
        moves = [event for event in told if getattr(event, "seat", None) == seat]
        if not moves and hand == earlier.get(seat):
            continue
        followed = _following(Counter(earlier.get(seat, ())), moves)
        followed.subtract(hand)
        if wrong := {card for card, count in followed.items() if count}:
            # A game that moves cards in a way of its own tells of them in events of its own.
            wrong -= cards_in([event for event in told if not _is_standard(event)])
        require(
            not wrong,
            f"Seat {seat} cannot follow its hand from its events: "
            f"they are wrong about {spell(sorted(wrong))}.",
        )


def _following(hand: Counter[Card], events: list[Event]) -> Counter[Card]:
    for event in events:
        if isinstance(event, HandDealt):
            hand.clear()
        if isinstance(event, INTO_A_HAND):
            hand.update(parts_of(event, Card))
        elif isinstance(event, _OUT_OF_A_HAND):
            hand.subtract(parts_of(event, Card))
    return hand


def _is_standard(event: Event) -> bool:
    return any(cls.__module__.startswith("trickrules.tricks.") for cls in type(event).__mro__)
