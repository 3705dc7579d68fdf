"""Where a trick game's cards lie, and who knows them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from trickrules.core.cards import Cards
from trickrules.core.zones import EVERYONE, Zone
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.deal import Deal
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.states import State, laying_down, play_of
from trickrules.tricks.waiting import Passing


def zones_of(rules: AnyRuleBook, state: State[Any]) -> Iterator[Zone]:
    """The hands and the tricks, and then whichever other piles this deal has."""
    deal, play = state.deal, play_of(state)
    is_passing = isinstance(laying_down(state), Passing)
    if deal.known.seen or deal.pass_offset:
        for zone in play.zones():
            yield _with_known_cards(zone, deal, play, is_passing) if zone.name == "hand" else zone
    else:
        yield from play.zones()
    if is_passing:
        for seat, cards in enumerate(deal.passed):
            yield Zone("passed", cards, owner=seat, seen_by=(seat,))
    for seat, cards in enumerate(deal.discards):
        if cards:
            shown = sum([each.shown for each in deal.known.discard_terms if each.seat == seat], ())
            yield Zone("discard", cards, owner=seat, seen_by=(seat,), shown=shown)
    if deal.turned_up:
        yield Zone("trump" if deal.turned_trump else "turned up", deal.turned_up, seen_by=EVERYONE)
    # A game that deals the whole pack has no zone for a stock. Any other has, even when empty.
    if deal.stock or len(rules.pack) > rules.players * rules.cards_dealt(deal.number):
        yield Zone("stock", deal.stock, layout="pile")


def _with_known_cards(hand: Zone, deal: Deal, play: CardPlay, is_passing: bool) -> Zone:
    """A hand, with those of its cards that everyone has seen, and those that were passed to it."""
    seat = hand.owner
    assert seat is not None
    if deal.known.seen:
        seen = (each for each in deal.known.seen if each.seat == seat and not each.may_be_discarded)
        hand = attrs.evolve(hand, shown=tuple(each.card for each in seen))
    giver = deal.giver_to(seat)
    # Once the seat has discarded, its giver cannot tell which of the cards it kept.
    if deal.passed[giver] and not (is_passing or deal.discards[seat]):
        hand = attrs.evolve(hand, known_to={giver: unplayed(deal.passed[giver], seat, play)})
    return hand


def unplayed(cards: Cards, seat: int, play: CardPlay) -> Cards:
    """Those of some cards that a seat has not played. Of two copies, it may have played either."""
    return tuple((Counter(cards) - Counter(play.seen_to_play(seat))).elements())
