"""The checks that events and the recap tell what happened, and enough of it."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from typing import Any, cast

from trickrules import Acted, Card, Cards, Event, Game, Rules, Zone
from trickrules._support.members import overrides, parts_of
from trickrules.core.cards import spell
from trickrules.testing.chance import is_new_deal
from trickrules.testing.reading import (
    card_play_of,
    cards_in,
    events_at,
    gathered_trick,
    hands_of,
    known_to,
    owned_by,
    require,
    zones_of,
)
from trickrules.tricks import (
    Call,
    Called,
    CallSealed,
    CardDiscarded,
    CardDrawn,
    CardPassed,
    CardPickedUp,
    CardPlayed,
    CardsReceived,
    CardsShown,
    CardTurnedUp,
    DealScored,
    DealStarted,
    HandDealt,
    Play,
    TrickGame,
    TrickWon,
)

INTO_A_HAND = (HandDealt, CardDrawn, CardPickedUp, CardsReceived)
_OUT_OF_A_HAND = (CardPlayed, CardDiscarded, CardPassed, CardTurnedUp)


def events_agree(game: Game) -> None:
    """The standard events say what the state does, and every deal is told as the first was."""
    if game.previous is None and game.is_sampled:
        return
    events, zones, is_dealt = events_at(game), zones_of(game), is_new_deal(game)
    before = [] if game.previous is None else zones_of(game.previous)
    if game.previous is not None:
        _require_the_action(events, game, game.previous.turn, before)
        _require_the_winner(events, game)
        _require_the_totals(events, game, game.previous.state)
        if is_dealt:
            require_the_deal(events, game, zones)
    _require_the_holders(events, before, zones, is_dealt)
    if isinstance(game.rules, TrickGame):
        _require_the_dealer(events, game.state)
        require_hands_can_be_followed(events, before, zones)


def _false(event: Event, truth: str) -> AssertionError:
    return AssertionError(f"An event says '{event}' But {truth}.")


def _require_the_action(
    events: list[Event], game: Game, turn: int | None, before: list[Zone]
) -> None:
    """The first event of its kind tells of the action. Later ones may tell of forced moves."""
    action = game.last_action
    if any(isinstance(event, CallSealed) for event in events):  # All are told in their own order.
        return
    kind = CardPlayed if isinstance(action, Play) else Called if isinstance(action, Call) else Acted
    match event := next((each for each in events if isinstance(each, kind | Acted)), None):
        case CardPlayed(seat, card):
            if card not in cards_in(action):
                raise _false(event, f"the action was '{action}'")
            # If the card was not the player's own, games differ on whom they name.
            if card in owned_by(turn, before) - owned_by(seat, before):
                raise _false(event, f"seat {seat} did not hold {card}")
        case Called(seat, call) if (seat, call) != (turn, action):
            raise _false(event, f"the action was seat {turn}'s '{action}'")
        case Acted(seat) if seat != turn:
            raise _false(event, f"it was seat {turn}'s turn")


def _require_the_winner(events: list[Event], game: Game) -> None:
    event = next((each for each in events if isinstance(each, TrickWon)), None)
    if event is None and not isinstance(game.rules, TrickGame):
        return
    if (trick := gathered_trick(game)) and (won := winner_of(trick, game)):
        if event is None:
            raise AssertionError(f"No event says who won the trick [{spell(trick)}].")
        if (event.seat, event.card) != won:
            raise _false(event, f"seat {won[0]} took [{spell(trick)}] with {won[1]}")


def _require_the_totals(events: list[Event], game: Game, before: Any) -> None:
    scored, state = [event for event in events if isinstance(event, DealScored)], game.state
    if scored and tuple(scored[-1].scores) != game.scores:
        raise _false(scored[-1], f"the totals are {game.scores}")
    if isinstance(game.rules, TrickGame) and game.rules.ends_deal(before, cast("Any", state)):
        require(scored, "A deal was scored, but no DealScored event says so.")


def _require_the_dealer(events: list[Event], state: Any) -> None:
    for event in [each for each in events if isinstance(each, DealStarted)][-1:]:
        if (event.deal, event.dealer) != (state.deal.number, state.deal.dealer):
            raise _false(event, f"seat {state.deal.dealer} dealt deal {state.deal.number + 1}")


def _require_the_holders(
    events: list[Event], before: list[Zone], zones: list[Zone], is_dealt: bool
) -> None:
    """A card that an event gives to a seat is with it, unless it is told of again or face up."""
    for place, event in enumerate(events):
        # After a deal, nothing is left to bear out what was told of the deal before.
        if isinstance(event, HandDealt if is_dealt else (*INTO_A_HAND, CardsShown)):
            stray = cards_in(event) - owned_by(event.seat, zones)
            if isinstance(event, CardsShown):
                stray -= owned_by(event.seat, before) | owned_by(None, zones)
            elif stray:
                later = [each for each in events[place + 1 :] if not isinstance(each, HandDealt)]
                stray -= cards_in(later) | known_to(None, zones)
            is_redealt = any(isinstance(each, DealStarted) for each in events[place:])
            if stray and not is_redealt:
                raise _false(event, f"seat {event.seat} does not have {spell(sorted(stray))}")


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


def last_trick_is_shown(game: Game) -> None:
    """A trick that has just been gathered is in the recap, or still lies face up."""
    if not (trick := gathered_trick(game)):
        return
    shown = Counter(card for zone in game.rules.recap(game.state) for card in zone.cards)
    require(
        Counter(trick) <= shown or not _needs_recap(trick, game),
        f"The trick [{spell(trick)}] is gathered, but the recap does not show it. Keep the last "
        "trick in the state, into the next deal too, and give its `zone()` from `recap`.",
    )
    if (zone := _in_recap(trick, game)) and (won := winner_of(trick, game)):
        require(
            zone.owner in (None, won[0]),
            f"The recap gives [{spell(trick)}] to seat {zone.owner}, but seat {won[0]} took it.",
        )


def _needs_recap(trick: Cards, game: Game) -> bool:
    if isinstance(game.rules, TrickGame):
        return True
    # A game with no events has only what `Rules` requires, and makes no claim to tell a story.
    if not overrides(game.rules, Rules.events):
        return False
    return is_new_deal(game) or not known_to(None, zones_of(game)).issuperset(trick)


def winner_of(trick: Cards, game: Game) -> tuple[int, Card] | None:
    """Who took the trick just gathered and with which card, by the state or else by the recap."""
    play = card_play_of(game)
    is_in_state = play and play.finished and play.finished[-1].cards == trick
    zone = play.finished[-1].zone() if play and is_in_state else _in_recap(trick, game)
    if zone is None or zone.owner is None or zone.owner not in zone.played_by:
        return None
    return zone.owner, trick[zone.played_by.index(zone.owner)]


def _in_recap(trick: Cards, game: Game) -> Zone | None:
    zones = game.rules.recap(game.state)
    return next((zone for zone in zones if zone.name == "trick" and zone.cards == trick), None)
