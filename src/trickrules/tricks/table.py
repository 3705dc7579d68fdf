"""Where a trick game's cards lie, and who knows them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from trickrules._quick import changed
from trickrules.cards import Cards
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.deal import Deal
from trickrules.tricks.rule_book import RuleBook
from trickrules.zones import EVERYONE, Zone, _new_zone


def zones_of(deal: Deal, play: CardPlay, *, is_passing: bool, has_stock: bool) -> list[Zone]:
    """The hands and the tricks, and then whichever other piles this deal has."""
    zones = [*play.zones()]
    if deal._seen or (deal.pass_offset and not is_passing):
        for seat in range(len(deal.scores)):
            zones[seat] = _with_known_cards(zones[seat], seat, deal, play, is_passing)
    return zones + piles_of(deal, is_passing=is_passing, has_stock=has_stock)


def has_stock(rules: RuleBook[Any, Any, Any], deal: Deal) -> bool:
    """A game that deals the whole pack has no zone for a stock. Any other has, even when empty."""
    return bool(deal.stock) or len(rules.pack) > rules.players * rules.cards_dealt(deal.number)


def piles_of(deal: Deal, *, is_passing: bool, has_stock: bool) -> list[Zone]:
    """The cards that lie outside the hands and the tricks."""
    zones: list[Zone] = []
    if is_passing:
        zones += _face_down("passed", enumerate(deal.passed))
    if any(deal.discards):
        zones += _face_down("discard", (pile for pile in enumerate(deal.discards) if pile[1]))
    if deal.turned_up:
        name = "trump" if deal.turned_trump else "turned up"
        zones.append(_new_zone(name, deal.turned_up, None, "row", EVERYONE, None, (), ()))
    if has_stock:
        zones.append(_new_zone("stock", deal.stock, None, "pile", (), None, (), ()))
    return zones


def _face_down(name: str, piles: Iterable[tuple[int, Cards]]) -> Iterator[Zone]:
    return (Zone(name, cards, owner=seat, seen_by=(seat,)) for seat, cards in piles)


def _with_known_cards(hand: Zone, seat: int, deal: Deal, play: CardPlay, is_passing: bool) -> Zone:
    shown = [each.card for each in deal._seen if each.seat == seat and not each.may_be_discarded]
    giver, known_to = (seat - deal.pass_offset) % len(deal.scores), None
    # Once the seat has discarded, its giver cannot tell which of the cards it kept.
    if deal.passed[giver] and not (is_passing or deal.discards[seat]):
        known_to = {giver: unplayed(deal.passed[giver], seat, play)}
    return changed(hand, known_to=known_to, shown=tuple(shown))


def played_by(seat: int, play: CardPlay) -> Cards:
    """The cards that a seat has played in this deal."""
    tricks = [(trick.played_by, trick.cards) for trick in play._finished]
    tricks.append((play._played_by, play.trick))
    return tuple(cards[seats.index(seat)] for seats, cards in tricks if seat in seats)


def unplayed(cards: Cards, seat: int, play: CardPlay) -> Cards:
    """Those of some cards that a seat has not played. Of two copies, it may have played either."""
    return tuple((Counter(cards) - Counter(played_by(seat, play))).elements())
