"""The check that events tell what happened, and enough of it."""

from __future__ import annotations

from typing import Any, cast

from trickrules import Acted, Event, Game, Zone
from trickrules.cards import spell
from trickrules.testing.chance import is_new_deal
from trickrules.testing.omissions import (
    INTO_A_HAND,
    require_hands_can_be_followed,
    require_the_deal,
)
from trickrules.testing.recap import winner_of
from trickrules.testing.replay import require
from trickrules.testing.table import (
    cards_in,
    events_at,
    gathered_trick,
    known_to,
    last_action,
    owned_by,
    zones_of,
)
from trickrules.tricks import (
    Call,
    Called,
    CardPlayed,
    CardsShown,
    DealScored,
    DealStarted,
    HandDealt,
    Play,
    TrickGame,
    TrickWon,
)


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
    action = last_action(game)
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
