"""The checks that a seat is shown and told no more than it may know."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from trickrules import Action, Card, Cards, Game, Rules, Zone, to_data
from trickrules._support.members import overrides
from trickrules.core.cards import spell
from trickrules.core.game import origin_of
from trickrules.testing.chance import (
    Labels,
    Shuffle,
    current_deal,
    is_image,
    is_new_deal,
    shuffles_at,
    twin_of,
)
from trickrules.testing.reading import (
    backwards,
    cards_in,
    events_at,
    known_in,
    known_to,
    name,
    owned_by,
    require,
    rng_for,
    viewers,
    zones_of,
)
from trickrules.tricks import Call, HandDealt, Play, Playing, TrickGame
from trickrules.tricks.contracts import called_cards
from trickrules.tricks.states import Sealing

_ON_THE_LAYER = "use the state's show or turn_up, or name a dummy in the Terms"
_ON_PLAIN_RULES = "name the cards in an event that it sees, such as CardsShown or CardTurnedUp"

SWAPS = 2  # For each seat and shuffle, at each position checked.


def hands_are_private(game: Game) -> None:
    """Outside its own zones, a seat sees only cards that were played, or that it was told of."""
    # `nothing_leaks` holds the events to the zones, and this holds the zones to the events.
    if game.is_over or (game.previous is None and origin_of(game).position):
        return
    zones, action = zones_of(game), game.last_action
    # What a seat saw a step ago was checked then, so only what is new needs a reason.
    before = [] if game.previous is None or is_new_deal(game) else zones_of(game.previous)
    played = {action.card} if before and isinstance(action, Play) else set()
    mixed = _reshuffled(game)
    for seat in viewers(game):
        others = [zone for zone in zones if seat is None or zone.owner != seat]
        remembered = known_to(seat, before) - mixed
        if mixed:  # Another copy of a reshuffled card may have stayed where it was.
            remembered |= {card for *_, card in _places(seat, before) & _places(seat, zones)}
        if new := known_to(seat, others) - remembered - played:
            new = _undeclared(new, game, seat)
        for zone in others if new else ():
            cards = new.intersection(known_in(zone, seat))
            if cards and not _goes_without_saying(cards, zone, game, before):
                whose = "the" if zone.owner is None else f"seat {zone.owner}'s"
                how = _ON_THE_LAYER if isinstance(game.rules, TrickGame) else _ON_PLAIN_RULES
                raise AssertionError(
                    f"{name(seat).capitalize()} can see {whose} {zone.name}, but was never told of "
                    f"{spell(sorted(cards))}. If the rules show that, declare it: {how}."
                )


def _undeclared(cards: set[Card], game: Game, seat: int | None) -> set[Card]:
    """Those of some cards that a seat has not been told of since they were last shuffled."""
    has_events, lost = overrides(game.rules, Rules.events), set[Card]()
    for earlier in backwards(game):
        for event in events_at(earlier):
            if seat in event.seen_by and not (isinstance(event, HandDealt) and event.seat != seat):
                cards = cards - cards_in(event)
        if not cards or is_new_deal(earlier):
            break
        if isinstance(action := earlier.last_action, Play) or not has_events:
            cards = cards - cards_in(action)
        lost |= cards & _reshuffled(earlier)
        if earlier.previous is not None:
            cards = cards - lost - known_to(seat, zones_of(earlier.previous))
    return cards | lost


def _reshuffled(game: Game) -> set[Card]:
    """The cards whose places the last action has made everyone forget."""
    piles = (cards for (kind, _), cards in shuffles_at(game).items() if kind == "pile")
    return {card for cards in piles for card in cards}


def _places(seat: int | None, zones: list[Zone]) -> set[tuple[str, int | None, Card]]:
    return {(zone.name, zone.owner, card) for zone in zones for card in known_in(zone, seat)}


def _goes_without_saying(cards: set[Card], zone: Zone, game: Game, before: list[Zone]) -> bool:
    """Plain `Rules` need not have events, so they may do the commonest things with none."""
    if isinstance(game.rules, TrickGame):
        return False
    if _is_showdown(game, game.rules.players):
        return True
    if None not in zone.seen_by or zone.name in ("hand", "stock"):
        return False
    # A seat may lay cards on the table unchosen, as with War's flip or the books of Go Fish.
    # If it chose the card and the events left it out, they meant it for a secret.
    elsewhere = [each for each in before if (each.name, each.owner) != (zone.name, zone.owner)]
    held = {card for each in elsewhere if each.owner is not None for card in each.cards}
    rest = cards - (held - cards_in(game.last_action))
    # One card may be turned up from those that were not dealt.
    is_undealt = bool(shuffles_at(game)) or rest <= owned_by(None, before)
    return not rest or (len(rest) == 1 and is_undealt)


def _is_showdown(game: Game, steps: int) -> bool:
    """Whether the seats have nothing left to do in this deal but to say that they are ready."""
    if not steps or game.previous is None or cards_in(game.legal_actions):
        return False
    after = [game.apply(action) for action in game.legal_actions]
    if all(each.is_over or is_new_deal(each) for each in after):
        return True
    return len(after) == 1 and _is_showdown(after[0], steps - 1)


def nothing_leaks(game: Game) -> None:
    """Swapping two cards that a seat cannot know changes none of its views, events or refusals."""
    if game.is_over:  # The final scores may depend on cards that are never shown.
        return
    rng = rng_for(game)
    for since, shuffles in _shuffles_in_force(game):
        zones = [zone for each in since for zone in zones_of(each)]
        actions = [each.last_action for each in since[1:]]
        played = {action.card for action in actions if isinstance(action, Play)}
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
    for game, action in zip(games, (*(each.last_action for each in games[1:]), None), strict=True):
        if twin.turn != game.turn:  # The rules tell: the holder of a card may have to lead.
            break
        twins.append(twin)
        if action is None or (swapped := _swapped(action, swap)) not in twin.legal_actions:
            break  # Play tells: a seat that did not follow suit had none.
        twin = twin.apply(swapped)
    return twins


def _swapped(action: Any, swap: Labels) -> Action:
    """A secret action follows its card: who passed one of the two now passes the other."""
    if isinstance(action, Call):  # It is said aloud, whoever may hold the card that it names.
        return action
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


def partners_stay_secret(game: Game[Any]) -> None:
    """Until a called card is seen, a seat is told the same whichever other seat holds it."""
    if not (isinstance(game.state, Playing) and isinstance(game.rules, TrickGame)):
        return
    deal, rng = current_deal(game), rng_for(game)
    shuffles, zones = shuffles_at(deal[0]), [zone for each in deal for zone in zones_of(each)]
    for card in called_cards(game.state.deal.contract) if shuffles else ():
        for seat in viewers(game):
            known = known_to(seat, zones)
            for hand in game.state.play.hands if card not in known else ():
                # A card of the same suit is the likeliest to let the play go the same way.
                others = [each for each in hand if each not in known and card not in hand]
                others = [each for each in others if each.suit == card.suit] or others
                if others and game.rules.pack.count(other := rng.choice(others)) == 1:
                    swap = {card: other, other: card}
                    _compare(
                        deal, _go_along(twin_of(deal[0], swap, shuffles), deal, swap), seat, swap
                    )


def calls_stay_sealed(game: Game[Any]) -> None:
    """Until sealed calls are shown, the other seats are told the same whichever call was made."""
    before = game.previous
    if not (before and isinstance(before.state, Sealing) and len(before.state.owing) > 1):
        return
    for call in before.legal_actions:
        twin = before.apply(call)
        for seat in viewers(game):
            for what, told in _TOLD.items() if seat != before.turn else ():
                require(
                    told(game, seat) == told(twin, seat),
                    f"If seat {before.turn} seals '{call}' in place of '{game.last_action}', "
                    f"that changes the {what} of {name(seat)}.",
                )
