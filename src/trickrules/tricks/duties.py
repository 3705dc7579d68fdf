"""What must be played. Each duty is written once, and serves legality, refusals and sampling."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import ClassVar, TypeAlias

import attrs

from trickrules.cards import PACK_54, Card, Cards, CardsLike, Rank, Suit, parse_cards
from trickrules.tricks.ranking import Ranking, _plain, _read_cards, _read_hand, _read_trump

_Demand: TypeAlias = Callable[[Cards, Ranking], Iterable[Card]]


def _read_demand(demand: CardsLike | _Demand) -> Cards | _Demand:
    return demand if callable(demand) else parse_cards(demand)


@attrs.frozen(cache_hash=True)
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

    Examples:
        >>> spades = Ranking().following(Card.parse("AS"))
        >>> others = [card for card in PACK_54 if card not in spades]
        >>> unbroken = Duty("not_broken", "You cannot lead spades yet", lead=others, until=spades)
    """

    code: str
    message: str
    lead: Cards = attrs.field(default=(), converter=_read_cards, kw_only=True, repr=False)
    follow: Cards | _Demand = attrs.field(
        default=(), converter=_read_demand, kw_only=True, repr=False
    )
    until: Cards = attrs.field(default=(), converter=_read_cards, kw_only=True, repr=False)

    # If `follow` reads only the card led, its answers fit in a table.
    _reads_only_the_lead: ClassVar[bool] = False

    def _demands(self, trick: Cards, ranking: Ranking) -> Iterable[Card]:
        if not trick:
            return self.lead
        return self.follow(trick, ranking) if callable(self.follow) else self.follow

    def _words(
        self, card: Card, allowed: Cards, trick: Cards, ranking: Ranking
    ) -> tuple[str, dict[str, object]]:
        """The refusal's sentence and params, when `card` is tried in place of those `allowed`."""
        return self.message, {}


class _FollowSuit(Duty):
    __slots__ = ()
    _reads_only_the_lead = True

    def _words(
        self, card: Card, allowed: Cards, trick: Cards, ranking: Ranking
    ) -> tuple[str, dict[str, object]]:
        suit = ranking.suit(trick[0])
        words = f"You must follow {suit.name.lower() if suit else 'with a trump'}"
        # What misleads is a card of that printed suit that is a trump, or the reverse.
        suspects = (trick[0], *allowed, *[card] * (card.suit is suit))
        stray = next((each for each in suspects if each.suit is not ranking.suit(each)), None)
        if stray is None:
            return words, {"suit": suit}
        name = dict(ranking.names).get(stray)
        counts_as = f"a {ranking.trump.name.lower()[:-1]}" if ranking.trump else "a trump"
        words += f", and {f'{stray}, {name},' if name else stray} counts as {counts_as}"
        return words, {"suit": suit, "top_trump": stray}


def _suit_led(trick: Cards, ranking: Ranking) -> Cards:
    return ranking.following(trick[0])


def _trumps(trick: Cards, ranking: Ranking) -> Iterable[Card]:
    return filter(ranking.is_trump, PACK_54)


def _winning_cards(trick: Cards, ranking: Ranking) -> Iterable[Card]:
    return (card for card in PACK_54 if ranking.winner((*trick, card)) == len(trick))


FOLLOW_SUIT: Duty = _FollowSuit("must_follow_suit", "You must follow suit", follow=_suit_led)
"""Whoever holds the suit led must play it. The `Ranking` says which cards belong to it."""

PLAY_A_TRUMP: Duty = Duty("must_trump", "You must play a trump", follow=_trumps)
"""Listed after `FOLLOW_SUIT`: whoever cannot follow must play a trump."""

HEAD_THE_TRICK: Duty = Duty("must_head_trick", "You must beat the trick", follow=_winning_cards)
"""Whoever can beat the cards played so far, within the duties listed before this, must."""


def follow_suit(hand: CardsLike, led: Suit | str | None) -> Cards:
    """The cards that may be played: those of the suit led or, without one, all of them."""
    cards, suit = _read_hand(hand), _read_trump(led)
    demanded = _suit_led((Card(Rank.ACE, suit),), _plain(None)) if suit else ()
    return tuple(card for card in cards if card in demanded) or cards
