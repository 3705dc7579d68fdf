"""The check that zones show no more than the game has declared."""

from __future__ import annotations

from trickrules import Card, Game, Rules, Zone
from trickrules.cards import spell
from trickrules.rules import _overrides
from trickrules.testing.chance import is_new_deal, shuffles_at
from trickrules.testing.replay import backwards, name, viewers
from trickrules.testing.table import (
    cards_in,
    events_at,
    known_in,
    known_to,
    last_action,
    owned_by,
    zones_of,
)
from trickrules.tricks import HandDealt, Play, TrickGame

_ON_THE_LAYER = "use the state's show or turn_up, or name a dummy in the Terms"
_ON_PLAIN_RULES = "name the cards in an event that it sees, such as CardsShown or CardTurnedUp"


def hands_are_private(game: Game) -> None:
    """Outside its own zones, a seat sees only cards that were played, or that it was told of."""
    # `nothing_leaks` holds the events to the zones, and this holds the zones to the events.
    if game.is_over or (game.previous is None and game._setup.position):
        return
    zones, action = zones_of(game), last_action(game)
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
    has_events, lost = _overrides(game.rules, Rules.events), set[Card]()
    for earlier in backwards(game):
        for event in events_at(earlier):
            if seat in event.seen_by and not (isinstance(event, HandDealt) and event.seat != seat):
                cards = cards - cards_in(event)
        if not cards or is_new_deal(earlier):
            break
        if isinstance(action := last_action(earlier), Play) or not has_events:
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
    rest = cards - (held - cards_in(last_action(game)))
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
