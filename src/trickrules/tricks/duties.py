"""What must be played. Each duty is written once, and serves legality, refusals and sampling."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

import attrs

from trickrules import Card, Cards, CardsLike, parse_cards
from trickrules._support.members import meaning_of
from trickrules.tricks.ranking import Ranking, _read_cards

_Demand: TypeAlias = Callable[[Cards, Ranking], Iterable[Card]]


def _read_demand(demand: CardsLike | _Demand) -> Cards | _Demand:
    return demand if callable(demand) else parse_cards(demand)


@attrs.frozen(cache_hash=True, slots=False)
class Duty:
    """A rule of the form "if you hold one of these cards, you must play one of them".

    A game lists its duties in order, and each narrows what those before it left. So whoever plays
    some other card has shown that it holds none of those demanded, and samples respect that.

    Attributes:
        code: The code of its refusal.
        message: The rule as a sentence with no full stop. The cards that may be played are added.
        lead: The cards demanded of the seat that leads.
        follow: The cards demanded of the other seats, or a function that gives them from the trick
            so far and the `Ranking`.
        until: The duty lapses once a finished trick holds one of these cards.
        exempt: Cards that may be played in spite of the duty. To play one reveals nothing.

    Examples:
        >>> from trickrules import PACK_54
        >>> spades = Ranking().following(Card.parse("AS"))
        >>> others = [card for card in PACK_54 if card not in spades]
        >>> unbroken = Duty("not_broken", "You cannot lead spades yet", lead=others, until=spades)
    """

    code: str
    message: str
    lead: Cards = attrs.field(default=(), converter=_read_cards, kw_only=True, repr=False)
    follow: Cards | _Demand = attrs.field(
        default=(), converter=_read_demand, kw_only=True, repr=False, eq=meaning_of, hash=False
    )
    until: Cards = attrs.field(default=(), converter=_read_cards, kw_only=True, repr=False)
    exempt: Cards = attrs.field(default=(), converter=_read_cards, kw_only=True, repr=False)

    @cached_property
    def _leads(self) -> frozenset[Card]:
        return frozenset(self.lead)

    @cached_property
    def _endings(self) -> frozenset[Card]:
        return frozenset(self.until)

    def exempting(self, cards: CardsLike) -> Duty:
        """This duty with more cards that are `exempt`, as in `FOLLOW_SUIT.exempting("RJ")`."""
        return attrs.evolve(self, exempt=self.exempt + parse_cards(cards))


def demanded_cards(duty: Duty, trick: Cards, ranking: Ranking) -> frozenset[Card]:
    """The cards that a duty demands of whoever plays next to a trick."""
    if not trick:
        return duty._leads
    return frozenset(duty.follow(trick, ranking) if callable(duty.follow) else duty.follow)


def allowed_cards(hand: Cards, duties: Iterable[Duty], trick: Cards, ranking: Ranking) -> Cards:
    """The cards of a hand that may be played. A duty binds only a hand that can meet it."""
    for duty in duties:
        demanded = demanded_cards(duty, trick, ranking)
        if demanded and (met := [card for card in hand if card in demanded]):
            if duty.exempt:
                met = [card for card in hand if card in demanded or card in duty.exempt]
            hand = tuple(met)
    return hand


def ruled_out(card: Card, duties: Iterable[Duty], trick: Cards, ranking: Ranking) -> set[Card]:
    """The cards that a seat cannot hold, since with any of them it could not have played this."""
    lacking, met = set[Card](), list[frozenset[Card]]()
    for duty in duties:
        demanded = demanded_cards(duty, trick, ranking)
        if demanded and (card in demanded or card in duty.exempt):
            met.append(demanded.union(duty.exempt))
        else:  # The duty would have applied only among the cards that met the earlier ones.
            lacking |= demanded.intersection(*met)
    return lacking


def in_force(duties: Sequence[Duty], gone: Cards) -> Sequence[Duty]:
    """Those that have not lapsed, once these cards lie in finished tricks."""
    return [duty for duty in duties if not duty.until or duty._endings.isdisjoint(gone)]


def suit_led(trick: Cards, ranking: Ranking) -> frozenset[Card]:
    """What `FOLLOW_SUIT` demands."""
    led = ranking.card_led(trick)
    return _following(led, ranking) if led else frozenset()


@lru_cache(maxsize=2048)
def _following(led: Card, ranking: Ranking) -> frozenset[Card]:
    return frozenset(ranking.following(led))


def trumps(trick: Cards, ranking: Ranking) -> frozenset[Card]:
    """What `PLAY_A_TRUMP` demands."""
    return _trumps(ranking) if ranking.card_led(trick) else frozenset()


@lru_cache(maxsize=256)
def _trumps(ranking: Ranking) -> frozenset[Card]:
    return frozenset(filter(ranking.is_trump, ranking.cards))


@lru_cache(maxsize=4096)
def winning_cards(trick: Cards, ranking: Ranking) -> frozenset[Card]:
    """What `HEAD_THE_TRICK` demands."""
    return _winners(ranking.cards, trick, ranking)


def higher_trumps(trick: Cards, ranking: Ranking) -> frozenset[Card]:
    """What `OVERTRUMP` demands."""
    played = tuple([card for card in trick if card in _trumps(ranking)])
    return _trumps_above(played, ranking) if played else frozenset()


@lru_cache(maxsize=4096)
def _trumps_above(played: Cards, ranking: Ranking) -> frozenset[Card]:
    return _winners(_trumps(ranking), played, ranking)


def _winners(cards: Iterable[Card], trick: Cards, ranking: Ranking) -> frozenset[Card]:
    return frozenset(card for card in cards if ranking.winner((*trick, card)) == len(trick))


FOLLOW_SUIT: Duty = Duty("must_follow_suit", "You must follow suit", follow=suit_led)
"""Whoever holds the suit led must play it. The `Ranking` says which cards belong to it."""

PLAY_A_TRUMP: Duty = Duty("must_trump", "You must play a trump", follow=trumps)
"""Listed after `FOLLOW_SUIT`: whoever cannot follow must play a trump."""

OVERTRUMP: Duty = Duty("must_overtrump", "You must play a higher trump", follow=higher_trumps)
"""Listed after `PLAY_A_TRUMP`: whoever plays a trump must beat any in the trick, if it can."""

HEAD_THE_TRICK: Duty = Duty("must_head_trick", "You must beat the trick", follow=winning_cards)
"""Whoever can beat the cards played so far, within the duties listed before this, must."""
