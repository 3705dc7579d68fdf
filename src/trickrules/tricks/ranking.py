"""How the cards rank in one deal: their suits in play, their heights and their points."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

import attrs

from trickrules._checks import whole_number
from trickrules._text import quote
from trickrules.cards import MAX_CARDS, PACK_54, Card, Cards, CardsLike, Rank, Suit, parse_cards
from trickrules.errors import SetupError

# A group is a suit in play. Top trumps with no trump suit make one, and so do loose jokers.
_SUITS = (*Suit, None, None)
_ONLY_TOP_TRUMPS, _JOKERS = 4, 5
_RANKS = {str(rank): rank for rank in Rank} | {"T": Rank.TEN}
_ACES_HIGH = tuple(reversed(Rank))


class _Tables(NamedTuple):
    """A ranking as look-ups by a card's index."""

    group: tuple[int, ...]
    trumps: int  # The group of the trumps.
    members: tuple[Cards, ...]  # By group, from the lowest card up.
    strength: tuple[tuple[int, ...], ...]  # By the card led. It is 0 for a card that cannot win.
    points: tuple[int, ...]


def _read_trump(trump: str | None) -> Suit | None:
    return None if trump is None else Suit.parse(trump)


def _read_rank(rank: object) -> Rank:
    found = _RANKS.get(rank.upper()) if isinstance(rank, str) else rank
    if not isinstance(found, Rank):
        raise SetupError(f"{quote(rank)} is no rank. Write an order as 'A 10 K Q J'.")
    return found


def _read_order(order: str | Iterable[Rank | str]) -> tuple[Rank, ...]:
    if order is _ACES_HIGH:
        return _ACES_HIGH
    ranks = order.replace(",", " ").split() if isinstance(order, str) else order
    if not isinstance(ranks, Iterable) or isinstance(ranks, Mapping | Set):
        raise SetupError(f"order must list ranks, as in 'A 10 K Q J', not {quote(order)}.")
    return tuple(map(_read_rank, ranks))


def _read_cards(cards: CardsLike) -> Cards:
    return parse_cards(cards) if cards else ()


def _read_hand(cards: Any) -> Cards:
    is_loose = isinstance(cards, Iterable) and not isinstance(cards, Sequence | Mapping)
    return parse_cards([*islice(cards, MAX_CARDS + 1)] if is_loose else cards)


def _read_pairs(
    pairs: Mapping[Any, Any] | Iterable[tuple[Any, Any]],
) -> tuple[tuple[Card | Rank, Any], ...]:
    if type(pairs) is tuple and not pairs:
        return ()
    try:
        items = dict(pairs).items()
    except (TypeError, ValueError):
        raise SetupError(f"Give a dict by card or rank, not {quote(pairs)}.") from None
    return tuple((key if isinstance(key, Rank) else Card.parse(key), each) for key, each in items)


@attrs.frozen(cache_hash=True)
class Ranking:
    """The order of the cards in one deal.

    To change who wins a trick in a way that no order can express, subclass it and override
    `winner`. The duties, the bots and the solver all obey that.

    Attributes:
        trump: The trump suit, or `None`.
        order: The ranks within a suit, highest first, as in `"A 10 K Q J"`. Any that it leaves
            out come below these. By default, aces are high.
        top_trumps: Cards that are the highest trumps whatever their printed suit, highest first.
        points: What cards are worth when taken, as in `{Rank.ACE: 11, "QS": 13}`. By default, 0.
        names: What a refusal calls a top trump, as in `{"JD": "the left bower"}`.

    Examples:
        >>> euchre = Ranking(Suit.HEARTS, top_trumps="JH JD")
        >>> euchre.winner(parse_cards("AH JD AD"))
        1
    """

    trump: Suit | None = attrs.field(default=None, converter=_read_trump)
    order: tuple[Rank, ...] = attrs.field(
        default=_ACES_HIGH, converter=_read_order, kw_only=True, repr=False
    )
    top_trumps: Cards = attrs.field(default=(), converter=_read_cards, kw_only=True)
    points: tuple[tuple[Card | Rank, int], ...] = attrs.field(
        default=(), converter=_read_pairs, kw_only=True, repr=False
    )
    names: tuple[tuple[Card | Rank, str], ...] = attrs.field(
        default=(), converter=_read_pairs, kw_only=True, repr=False
    )
    _tables: _Tables = attrs.field(init=False, eq=False, repr=False)

    @_tables.default
    def _tabulate(self) -> _Tables:
        return _tabulate(self.trump, self.order, self.top_trumps, self.points)

    def suit(self, card: Card) -> Suit | None:
        """A card's suit in play. A joker has none, nor has a top trump when no suit is trump."""
        return _SUITS[self._tables.group[Card.parse(card).index]]

    def is_trump(self, card: Card) -> bool:
        """Whether a card is a trump."""
        return self._tables.group[Card.parse(card).index] == self._tables.trumps

    def following(self, led: Card) -> Cards:
        """The cards that follow suit to a lead, lowest first. None follow a joker of no suit."""
        group = self._tables.group[Card.parse(led).index]
        return () if group == _JOKERS else self._tables.members[group]

    def wild_cards(self) -> Iterable[Card]:
        """The cards without which a trick goes the usual way, so that `winner` need not be asked.

        If a subclass overrides `winner`, that is every card. Naming fewer makes search quicker.
        """
        return () if type(self).winner is Ranking.winner else PACK_54

    def winner(self, cards: Sequence[Card]) -> int:
        """The place of the highest trump or, without one, of the highest card of the suit led.

        Of two equal cards, the first wins. The trick need not be complete.
        """
        try:
            strength = self._tables.strength[cards[0].index]
            strengths = [strength[card.index] for card in cards]
        except (AttributeError, LookupError, TypeError):  # True cards need no second look.
            if not (trick := parse_cards(cards)):
                raise SetupError("A trick with no cards has no winner.") from None
            return Ranking.winner(self, trick)
        return strengths.index(max(strengths))

    def reason(self, cards: Sequence[Card]) -> str | None:
        """A code for why the winning card won, which `say` puts into words: `trump` or `suit_led`.

        If a subclass overrides `winner`, there is none unless it overrides this too.
        """
        if type(self).winner is not Ranking.winner:
            return None
        best = parse_cards(cards)[self.winner(cards)]
        return "trump" if self.is_trump(best) else "suit_led" if best.suit else None


@lru_cache(maxsize=256)
def _tabulate(
    trump: Suit | None,
    order: tuple[Rank, ...],
    top_trumps: Cards,
    points: tuple[tuple[Card | Rank, int], ...],
) -> _Tables:
    trumps = _SUITS.index(trump) if trump else _ONLY_TOP_TRUMPS
    group = tuple(
        trumps if card in top_trumps else _SUITS.index(card.suit) if card.suit else _JOKERS
        for card in PACK_54
    )
    ladder = (
        *(rank for rank in Rank if rank not in order),
        *reversed(order),
        *reversed(top_trumps),
    )
    rungs = {each: rung for rung, each in enumerate(ladder, start=2)}
    height = [rungs.get(card) or rungs.get(card.rank, 1) for card in PACK_54]
    upward = sorted(PACK_54, key=lambda card: height[card.index])
    groups = range(len(_SUITS))
    strength = [
        tuple(
            len(ladder) + 1 + high if own == trumps else high if own == led else 0
            for own, high in zip(group, height, strict=True)
        )
        for led in groups
    ]
    worth = {key: whole_number(each, "A card's points", -(10**9), 10**9) for key, each in points}
    return _Tables(
        group,
        trumps,
        tuple(tuple(card for card in upward if group[card.index] == each) for each in groups),
        tuple(strength[each] for each in group),
        tuple(worth.get(card, worth.get(card.rank, 0)) for card in PACK_54),
    )


_plain = cache(Ranking)


def trick_winner(cards: CardsLike, trump: Suit | str | None = None) -> int:
    """The place in `cards` of the highest trump or, without one, the highest of the suit led.

    Aces are high, and the first of two equal cards wins. For any other order, use a `Ranking`.
    """
    return _plain(_read_trump(trump)).winner(cards)  # type: ignore[arg-type]  # It reads text too.
