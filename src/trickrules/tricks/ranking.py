"""How the cards rank in one deal: their suits in play, their heights and their points."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any

import attrs

from trickrules import PACK_54, Card, Cards, CardsLike, Rank, SetupError, Suit, parse_cards
from trickrules._support.checks import whole_number
from trickrules._support.members import overrides
from trickrules._support.text import quote
from trickrules.core.cards import MAX_CARDS
from trickrules.core.custom_cards import CustomCard, CustomSuit, has_standard_rank, read_suit

_RANKS = {str(rank): rank for rank in Rank} | {"T": Rank.TEN}
_ACES_HIGH = tuple(reversed(Rank))

# A card's first claim to a trick, and where it stands in its suit. The higher is the better.
_EXCUSE, _OFF_SUIT, _SUIT_LED, _TRUMP = range(4)
_LEFT_OUT, _IN_THE_ORDER, _TOP_TRUMP = range(3)


def _read_rank(rank: object) -> Any:
    found = _RANKS.get(rank.upper()) if isinstance(rank, str) else rank
    if not isinstance(found, Rank | CustomCard):
        raise SetupError(f"{quote(rank)} is no rank. Write an order as 'A 10 K Q J'.")
    return found


def _read_order(order: str | Iterable[Rank | str | Card]) -> tuple[Rank, ...]:
    ranks = order.replace(",", " ").split() if isinstance(order, str) else order
    if not isinstance(ranks, Iterable) or isinstance(ranks, Mapping | Set):
        raise SetupError(f"order must list ranks, as in 'A 10 K Q J', not {quote(order)}.")
    return tuple(map(_read_rank, ranks))


def _read_custom(pack: Iterable[Card]) -> Cards:
    return tuple([card for card in pack if isinstance(card, CustomCard)])


def _read_cards(cards: CardsLike) -> Cards:
    return parse_cards(cards) if cards else ()


def _read_hand(cards: Any) -> Cards:
    is_loose = isinstance(cards, Iterable) and not isinstance(cards, Sequence | Mapping)
    return parse_cards([*islice(cards, MAX_CARDS + 1)] if is_loose else cards)


def _read_pairs(
    pairs: Mapping[Any, Any] | Iterable[tuple[Any, Any]],
) -> tuple[tuple[Card | Rank, Any], ...]:
    try:
        items = dict(pairs).items()
    except (TypeError, ValueError):
        raise SetupError(f"Give a dict by card or rank, not {quote(pairs)}.") from None
    return tuple((key if isinstance(key, Rank) else Card.parse(key), each) for key, each in items)


def _read_points(
    points: Mapping[Any, Any] | Iterable[tuple[Any, Any]],
) -> tuple[tuple[Card | Rank, int], ...]:
    pairs = _read_pairs(points)
    return tuple(
        (key, whole_number(each, "A card's points", -(10**9), 10**9)) for key, each in pairs
    )


@attrs.frozen(cache_hash=True)
class Ranking:
    """The order of the cards in one deal.

    To change who wins a trick in a way that no order can express, subclass it and override
    `winner`. The duties, the bots and the solver all obey that.

    Attributes:
        trump: The trump suit, or `None`.
        order: The ranks within a suit, highest first, as in `"A 10 K Q J"`. Any that it leaves
            out come below these. By default, aces are high. A `CustomCard` may stand in it too, and
            otherwise goes by its number.
        top_trumps: Cards that are the highest trumps whatever their printed suit, highest first.
        points: What cards are worth when taken, as in `{Rank.ACE: 11, "QS": 13}`. By default, 0.
        names: What a refusal calls a top trump, as in `{"JD": "the left bower"}`.
        excuses: Cards that lose to any other. If one is led, the next card sets the suit.
        custom_cards: The game's own cards, if its pack has any. You may give the whole pack.

    Examples:
        >>> euchre = Ranking(Suit.HEARTS, top_trumps="JH JD")
        >>> euchre.winner(parse_cards("AH JD AD"))
        1
    """

    trump: Suit | None = attrs.field(default=None, converter=read_suit)
    order: tuple[Rank, ...] = attrs.field(
        default=_ACES_HIGH, converter=_read_order, kw_only=True, repr=False
    )
    top_trumps: Cards = attrs.field(default=(), converter=_read_cards, kw_only=True)
    points: tuple[tuple[Card | Rank, int], ...] = attrs.field(
        default=(), converter=_read_points, kw_only=True, repr=False
    )
    names: tuple[tuple[Card | Rank, str], ...] = attrs.field(
        default=(), converter=_read_pairs, kw_only=True, repr=False
    )
    excuses: Cards = attrs.field(default=(), converter=_read_cards, kw_only=True, repr=False)
    custom_cards: Cards = attrs.field(default=(), converter=_read_custom, kw_only=True, repr=False)

    @property
    def cards(self) -> Cards:
        """Every card that it can rank: the standard 54, and the game's own."""
        return PACK_54 + self.custom_cards

    def suit(self, card: Card) -> Suit | None:
        """A card's suit in play. A joker has none, nor has a top trump when no suit is trump."""
        card = Card.parse(card)
        return self.trump if card in self.top_trumps else card.suit

    def is_trump(self, card: Card) -> bool:
        """Whether a card is a trump."""
        return self._is_trump(Card.parse(card))

    def following(self, led: Card) -> Cards:
        """The cards that follow suit to a lead, lowest first. None follow a card of no suit."""
        if self._is_trump(led := Card.parse(led)):
            cards = [card for card in self.cards if self._is_trump(card)]
        else:
            suit = [card for card in self.cards if card.suit and card.suit == led.suit]
            cards = [card for card in suit if not self._is_trump(card)]
        return tuple(sorted(cards, key=self._height))

    def card_led(self, trick: Cards) -> Card | None:
        """The card that sets a trick's suit, if one has been played: the first but for excuses."""
        for card in trick:
            if card not in self.excuses:
                return card
        return None

    def strength(self, card: Card, led: Card) -> tuple[int, ...]:
        # A card's claim to a trick, where the greater wins.
        return _strengths(self, led.suit)(card)

    def winner(self, cards: Sequence[Card]) -> int:
        """The place of the highest trump or, without one, of the highest card of the suit led.

        Of two equal cards, the first wins. The trick need not be complete.
        """
        if not (trick := parse_cards(cards)):
            raise SetupError("A trick with no cards has no winner.")
        strength = _strengths(self, (self.card_led(trick) or trick[0]).suit)
        strengths = [*map(strength, trick)]
        return strengths.index(max(strengths))

    def reason(self, cards: Sequence[Card]) -> str | None:
        """A code for why the winning card won, which `say` puts into words: `trump` or `suit_led`.

        There is none for a trick that a subclass's `winner` gives to another card than usual.
        """
        if (place := self.winner(cards)) != Ranking.winner(self, cards):
            return None
        best = parse_cards(cards)[place]
        return "trump" if self.is_trump(best) else "suit_led" if best.suit else None

    def wild_cards(self) -> Iterable[Card]:
        """The cards without which a trick goes the usual way, so that search need not ask `winner`.

        If a subclass overrides `winner`, that is every card. Naming fewer makes search quicker.
        """
        return self.cards if overrides(self, Ranking.winner) else ()

    def points_of(self, cards: Iterable[Card]) -> int:
        """What some cards are worth."""
        points = _points_by_card(self)
        return sum([points.get(card, 0) for card in cards])

    def _is_trump(self, card: Card) -> bool:
        return card in self.top_trumps or (card.suit is not None and card.suit == self.trump)

    def _height(self, card: Card) -> tuple[int, int]:
        """Where a card stands in its suit: top trumps, those in the order, and then any others."""
        if card in self.top_trumps:
            return _TOP_TRUMP, -self.top_trumps.index(card)
        order: tuple[object, ...] = self.order
        if isinstance(card, CustomCard) and card in order:
            return _IN_THE_ORDER, -order.index(card)
        if has_standard_rank(card) and card.rank in order:
            return _IN_THE_ORDER, -order.index(card.rank)
        return _LEFT_OUT, card.rank

    def _strength(self, card: Card, suit_led: object) -> tuple[int, ...]:
        """Trumps come first, and then the suit led, each by height."""
        if card in self.excuses:
            return (_EXCUSE,)
        if self._is_trump(card):
            return _TRUMP, *self._height(card)
        return (_SUIT_LED, *self._height(card)) if card.suit == suit_led else (_OFF_SUIT,)


@lru_cache(maxsize=1024)
def _strengths(ranking: Ranking, suit_led: object) -> Callable[[Card], tuple[int, ...]]:
    """Each card's strength when one suit is led. It is worked out when it is first needed."""
    return cache(partial(ranking._strength, suit_led=suit_led))


@lru_cache(maxsize=256)
def _points_by_card(ranking: Ranking) -> dict[Card, int]:
    """A card's own points come before those of its rank."""
    given, cards = dict(ranking.points), filter(has_standard_rank, ranking.cards)
    by_rank = {card: given.get(card.rank, 0) for card in cards}
    return by_rank | {key: each for key, each in given.items() if isinstance(key, Card)}


def trick_winner(cards: CardsLike, trump: Suit | CustomSuit | str | None = None) -> int:
    """The place in `cards` of the highest trump or, without one, the highest of the suit led.

    Aces are high, and the first of two equal cards wins. For any other order, use a `Ranking`.
    """
    return Ranking(trump).winner(cards)  # type: ignore[arg-type]  # It reads text too.
