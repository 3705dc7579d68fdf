"""The checks that events and the recap tell what happened, and enough of it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from trickrules import Acted, Card, Cards, Event, Game, Zone, tricks
from trickrules._support.members import parts_of
from trickrules.core.cards import in_order, spell
from trickrules.core.zones import seen_from
from trickrules.testing.steps import Step, cards_in, require, step_of
from trickrules.tricks import Called, CardPlayed, CardsShown, DealStarted, HandDealt, TrickGame

_INTO_A_HAND = (HandDealt, tricks.CardDrawn, tricks.CardPickedUp, tricks.CardsReceived)
_OUT_OF_A_HAND = (CardPlayed, tricks.CardDiscarded, tricks.CardPassed, tricks.CardTurnedUp)


def events_agree(game: Game[Any]) -> None:
    """The standard events say what the state does, and every deal is told as the first was."""
    if game.previous is None and game.is_sampled:
        return
    step = step_of(game)
    if step.before and step.is_new_deal:
        _require_the_deal(step, step_of(game.history()[0]))
    for event, truth in (*_false_action(step), *_false_results(step), *_false_holders(step)):
        raise AssertionError(f"An event says '{event}' But {truth}.")
    if isinstance(game.rules, TrickGame):
        if (trick := _gathered(step)) and _winner_of(trick, step):
            require(_all(tricks.TrickWon, step), f"No event says who won [{spell(trick)}].")
        is_scored = game.previous and game.rules.ends_deal(game.previous.state, game.state)
        if is_scored and not _all(tricks.DealScored, step):
            raise AssertionError("A deal was scored, but no DealScored event says so.")
        _require_the_hands(step)


def _all(kind: Any, step: Step) -> list[Any]:
    return [event for event in step.events if isinstance(event, kind)]


def _false_action(step: Step) -> Iterator[tuple[Event, str]]:
    """The first event of its kind tells of the action. Later ones may tell of forced moves."""
    if not (before := step.before) or _all(tricks.CallSealed, step):  # Those are told together.
        return
    action, turn = step.game.last_action, before.game.turn
    kind = CardPlayed if step.played else Called if isinstance(action, tricks.Call) else Acted
    for event in _all((kind, Acted), step)[:1]:
        match event:
            case CardPlayed(_, card) if card != step.played:
                yield event, f"the action was '{action}'"
            # If the card was not the player's own, games differ on whom they name.
            case CardPlayed(seat, card) if seat != turn:
                if card in before.owned_by(turn) - before.owned_by(seat):
                    yield event, f"seat {seat} did not hold {card}"
            case Called(seat, call) if (seat, call) != (turn, action):
                yield event, f"the action was seat {turn}'s '{action}'"
            case Acted(seat) if seat != turn:
                yield event, f"it was seat {turn}'s turn"


def _false_results(step: Step) -> Iterator[tuple[Event, str]]:
    """Who won the trick, the new totals, and who has dealt."""
    game = step.game
    for event in _all(tricks.TrickWon, step)[:1]:
        if (won := _winner_of(trick := _gathered(step), step)) and (event.seat, event.card) != won:
            yield event, f"seat {won[0]} took [{spell(trick)}] with {won[1]}"
    for event in _all(tricks.DealScored, step)[-1:]:
        if tuple(event.scores) != game.scores:
            yield event, f"the totals are {game.scores}"
    for event in _all(DealStarted, step)[-1:] if isinstance(game.rules, TrickGame) else ():
        if (event.deal, event.dealer) != ((deal := game.state.deal).number, deal.dealer):
            yield event, f"seat {deal.dealer} dealt deal {deal.number + 1}"


def _false_holders(step: Step) -> Iterator[tuple[Event, str]]:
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
                yield event, f"seat {event.seat} does not have {spell(sorted(stray))}"


def _require_the_deal(step: Step, first: Step) -> None:
    """A later deal is told as the first was."""
    game, how = step.game, "End `events` with `self.opening_events(after)` after a deal."
    for seat in range(game.rules.players):
        if _untold(step, seat) and _untold(first, seat) == set():
            fault = f"Seat {seat} was told its cards in the first deal, but not in this one."
            raise AssertionError(f"{fault} {how}")
    kinds: tuple[type, ...] = (DealStarted,) if _all(DealStarted, first) else ()
    # An opening that would read the same now tells of the match, and not of its first deal.
    with suppress(Exception):
        if not kinds and [*game.rules.opening_events(game.state)] != first.events:
            kinds = tuple(map(type, first.events))
    is_announced = not kinds or _all(kinds, step)
    require(is_announced, f"The first deal was announced, but this one is not. {how}")


def _untold(step: Step, seat: int) -> set[Card] | None:
    """Those of its own cards that a seat sees, and no event names. `None` if it sees none."""
    own = {card for z in step.zones if z.owner == seat for card in seen_from(seat, z).cards}
    return own - cards_in(step.told(seat)) if own else None


def _require_the_hands(step: Step) -> None:
    """Each seat's events take it from the hand that it had to the hand that it has."""
    earlier = step.before.hands if step.before else {}
    moves = _all(_INTO_A_HAND + _OUT_OF_A_HAND, step)
    for seat, hand in step.hands.items():
        had, has = [*earlier.get(seat, ())], [*hand]  # What left the hand counts with what it has.
        for event in moves:
            if event.seat == seat and seat in event.seen_by:
                if isinstance(event, HandDealt):
                    had, has = [], [*hand]
                (had if isinstance(event, _INTO_A_HAND) else has).extend(parts_of(event, Card))
        if had != has and in_order(had) != in_order(has):
            wrong = {card for card in had + has if had.count(card) != has.count(card)}
            # A game that moves cards in a way of its own tells of them in events of its own.
            wrong -= cards_in([*filter(_is_the_games_own, step.told(seat))])
            fault = f"they are wrong about {spell(sorted(wrong))}"
            require(not wrong, f"Seat {seat} cannot follow its hand from its events: {fault}.")


def _is_the_games_own(event: Event) -> bool:
    return not any(cls.__module__.startswith("trickrules.tricks.") for cls in type(event).__mro__)


def last_trick_is_shown(game: Game) -> None:
    """A trick that has just been gathered is in the recap, or still lies face up."""
    if not (trick := _gathered(step := step_of(game))):
        return
    shown = Counter(card for zone in game.rules.recap(game.state) for card in zone.cards)
    is_face_up = not step.is_new_deal and step.known_to(None).issuperset(trick)
    # A game with no events has only what `Rules` requires, and makes no claim to tell a story.
    is_excused = not isinstance(game.rules, TrickGame) and (is_face_up or step.says_only_who_acted)
    require(
        Counter(trick) <= shown or is_excused,
        f"The trick [{spell(trick)}] is gathered, but the recap does not show it. Keep the last "
        "trick in the state, into the next deal too, and give its `zone()` from `recap`.",
    )
    if (zone := _in_recap(trick, game)) and (won := _winner_of(trick, step)):
        fault = f"The recap gives [{spell(trick)}] to seat {zone.owner}, but seat {won[0]} took it."
        require(zone.owner in (None, won[0]), fault)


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
