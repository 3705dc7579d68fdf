"""The checks that events and the recap tell what happened, and enough of it."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from typing import Any

from trickrules import Acted, Card, Cards, Event, Game, Zone, tricks
from trickrules._support.members import parts_of
from trickrules.core.cards import spell
from trickrules.core.zones import seen_from
from trickrules.testing.steps import Step, cards_in, require, step_of
from trickrules.tricks import Called, CardPlayed, CardsShown, DealStarted, HandDealt, TrickGame

_INTO_A_HAND = (HandDealt, tricks.CardDrawn, tricks.CardPickedUp, tricks.CardsReceived)
_OUT_OF_A_HAND = (CardPlayed, tricks.CardDiscarded, tricks.CardPassed, tricks.CardTurnedUp)


def events_agree(game: Game) -> None:
    """The standard events say what the state does, and every deal is told as the first was."""
    if game.previous is None and game.is_sampled:
        return
    step = step_of(game)
    if before := step.before:
        _require_the_action(step, before)
        _require_the_winner(step)
        _require_the_totals(step, before)
        if step.is_new_deal:
            _require_the_deal(step, step_of(game.history()[0]))
    _require_the_holders(step)
    if isinstance(game.rules, TrickGame):
        _require_the_dealer(step)
        _require_the_hands(step)


def _false(event: Event, truth: str) -> AssertionError:
    return AssertionError(f"An event says '{event}' But {truth}.")


def _all(kind: Any, step: Step) -> list[Any]:
    return [event for event in step.events if isinstance(event, kind)]


def _require_the_action(step: Step, before: Step) -> None:
    """The first event of its kind tells of the action. Later ones may tell of forced moves."""
    action, turn = step.game.last_action, before.game.turn
    if _all(tricks.CallSealed, step):  # All the calls are told in their own order.
        return
    kind = CardPlayed if step.played else Called if isinstance(action, tricks.Call) else Acted
    for event in _all((kind, Acted), step)[:1]:
        match event:
            case CardPlayed(_, card) if card != step.played:
                raise _false(event, f"the action was '{action}'")
            # If the card was not the player's own, games differ on whom they name.
            case CardPlayed(seat, card) if seat != turn:
                if card in before.owned_by(turn) - before.owned_by(seat):
                    raise _false(event, f"seat {seat} did not hold {card}")
            case Called(seat, call) if (seat, call) != (turn, action):
                raise _false(event, f"the action was seat {turn}'s '{action}'")
            case Acted(seat) if seat != turn:
                raise _false(event, f"it was seat {turn}'s turn")


def _require_the_winner(step: Step) -> None:
    if (trick := _gathered(step)) and (won := _winner_of(trick, step)):
        events, is_trick_game = _all(tricks.TrickWon, step), isinstance(step.game.rules, TrickGame)
        require(events or not is_trick_game, f"No event says who won the trick [{spell(trick)}].")
        if events and (events[0].seat, events[0].card) != won:
            raise _false(events[0], f"seat {won[0]} took [{spell(trick)}] with {won[1]}")


def _require_the_totals(step: Step, before: Step) -> None:
    game, scored = step.game, _all(tricks.DealScored, step)
    if scored and tuple(scored[-1].scores) != game.scores:
        raise _false(scored[-1], f"the totals are {game.scores}")
    if isinstance(game.rules, TrickGame) and game.rules.ends_deal(before.game.state, game.state):
        require(scored, "A deal was scored, but no DealScored event says so.")


def _require_the_dealer(step: Step) -> None:
    deal = step.game.state.deal
    for event in _all(DealStarted, step)[-1:]:
        if (event.deal, event.dealer) != (deal.number, deal.dealer):
            raise _false(event, f"seat {deal.dealer} dealt deal {deal.number + 1}")


def _require_the_holders(step: Step) -> None:
    """A card that an event gives to a seat is with it, unless it is told of again or face up."""
    for place, event in enumerate(step.events):
        # After a deal, nothing is left to bear out what was told of the deal before.
        if isinstance(event, HandDealt if step.is_new_deal else (*_INTO_A_HAND, CardsShown)):
            stray, later = cards_in(event) - step.owned_by(event.seat), step.events[place + 1 :]
            if isinstance(event, CardsShown):
                stray -= (step.before or step).owned_by(event.seat) | step.owned_by(None)
            elif stray:
                stray -= cards_in([each for each in later if not isinstance(each, HandDealt)])
                stray -= step.known_to(None)
            if stray and not any(isinstance(each, DealStarted) for each in later):
                raise _false(event, f"seat {event.seat} does not have {spell(sorted(stray))}")


def _require_the_deal(step: Step, first: Step) -> None:
    """A later deal is told as the first was."""
    game, how = step.game, "End `events` with `self.opening_events(after)` after a deal."
    for seat in range(game.rules.players):
        require(
            not (_tells_hand(step, seat) is False and _tells_hand(first, seat)),
            f"Seat {seat} was told its cards in the first deal, but not in this one. {how}",
        )
    kinds: tuple[type, ...] = (DealStarted,) if _all(DealStarted, first) else ()
    # An opening that would read the same now tells of the match, and not of its first deal.
    with suppress(Exception):
        if not kinds and [*game.rules.opening_events(game.state)] != first.events:
            kinds = tuple(map(type, first.events))
    is_announced = not kinds or _all(kinds, step)
    require(is_announced, f"The first deal was announced, but this one is not. {how}")


def _tells_hand(step: Step, seat: int) -> bool | None:
    """Whether the events name all of its own cards that a seat sees. `None` if it sees none."""
    own = cards_in([seen_from(seat, zone).cards for zone in step.zones if zone.owner == seat])
    return own <= cards_in(step.told(seat)) if own else None


def _require_the_hands(step: Step) -> None:
    """Each seat's events take it from the hand that it had to the hand that it has."""
    earlier = step.before.hands if step.before else {}
    for seat, hand in step.hands.items():
        moves = [event for event in step.told(seat) if getattr(event, "seat", None) == seat]
        if not moves and hand == earlier.get(seat):
            continue
        followed = Counter(earlier.get(seat, ()))
        for event in moves:
            if isinstance(event, HandDealt):
                followed.clear()
            if isinstance(event, _INTO_A_HAND):
                followed.update(parts_of(event, Card))
            elif isinstance(event, _OUT_OF_A_HAND):
                followed.subtract(parts_of(event, Card))
        followed.subtract(hand)
        wrong = {card for card, count in followed.items() if count}
        # A game that moves cards in a way of its own tells of them in events of its own.
        if wrong := wrong and wrong - cards_in([*filter(_is_the_games_own, step.told(seat))]):
            raise AssertionError(
                f"Seat {seat} cannot follow its hand from its events: "
                f"they are wrong about {spell(sorted(wrong))}."
            )


def _is_the_games_own(event: Event) -> bool:
    return not any(cls.__module__.startswith("trickrules.tricks.") for cls in type(event).__mro__)


def last_trick_is_shown(game: Game) -> None:
    """A trick that has just been gathered is in the recap, or still lies face up."""
    if not (trick := _gathered(step := step_of(game))):
        return
    shown = Counter(card for zone in game.rules.recap(game.state) for card in zone.cards)
    require(
        Counter(trick) <= shown or not _needs_recap(trick, step),
        f"The trick [{spell(trick)}] is gathered, but the recap does not show it. Keep the last "
        "trick in the state, into the next deal too, and give its `zone()` from `recap`.",
    )
    if (zone := _in_recap(trick, game)) and (won := _winner_of(trick, step)):
        require(
            zone.owner in (None, won[0]),
            f"The recap gives [{spell(trick)}] to seat {zone.owner}, but seat {won[0]} took it.",
        )


def _needs_recap(trick: Cards, step: Step) -> bool:
    is_out_of_sight = step.is_new_deal or not step.known_to(None).issuperset(trick)
    # A game with no events has only what `Rules` requires, and makes no claim to tell a story.
    has_events = not step.says_only_who_acted
    return isinstance(step.game.rules, TrickGame) or (has_events and is_out_of_sight)


def _gathered(step: Step) -> Cards:
    """The trick that the last action completed and took off the table, if it did."""
    earlier = step.before.trick if step.before and not step.trick else ()
    return (*earlier, step.played) if earlier and step.played else ()


def _winner_of(trick: Cards, step: Step) -> tuple[int, Card] | None:
    """Who took the trick just gathered and with which card, by the state or else by the recap."""
    play = step.card_play
    is_in_state = play and play.finished and play.finished[-1].cards == trick
    zone = play.finished[-1].zone() if play and is_in_state else _in_recap(trick, step.game)
    if zone is None or zone.owner is None or zone.owner not in zone.played_by:
        return None
    return zone.owner, trick[zone.played_by.index(zone.owner)]


def _in_recap(trick: Cards, game: Game) -> Zone | None:
    zones = game.rules.recap(game.state)
    return next((zone for zone in zones if zone.name == "trick" and zone.cards == trick), None)
