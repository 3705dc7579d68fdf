"""A pack laid out for search: a bit for each card, from the weakest up to the highest trump.

So the cheapest card of any set is its lowest bit, and the best is its highest. A card is known by
its number, which is its bit's `bit_length()`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import and_

from trickrules._masks import ANY_CARD, BITS, WIDTH, adder, cards_of, mask_of
from trickrules.cards import Card, Cards
from trickrules.tricks._law import Law
from trickrules.tricks.duties import FOLLOW_SUIT, HEAD_THE_TRICK, PLAY_A_TRUMP, Duty

_GO_BY_ORDER_ALONE = (FOLLOW_SUIT.follow, PLAY_A_TRUMP.follow, HEAD_THE_TRICK.follow)


class Layout:
    """Look-ups by a card's number, for one pack under one ranking and its duties."""

    def __init__(self, law: Law, pack: Cards) -> None:
        ranking, tables = law.ranking, law.ranking._tables
        self.law = law

        def standing(card: Card) -> tuple[int, int]:
            return tables.strength[card.index][card.index], card.index

        ordered = sorted(pack, key=standing)
        self.cards = (ordered[0], *ordered)  # Number 0 stands for no card.
        self.bits = (0, *(1 << place for place in range(len(ordered))))
        self.numbers = {card: ordered.index(card) + 1 for card in ordered}
        self._copies = [self._where(lambda each: each.index == n) for n in range(WIDTH)]  # noqa: B023
        self.every_copy = adder(self._copies, 0)
        self._first_copy = adder([mask & -mask for mask in self._copies], 0)

        groups = [self._where(lambda card: tables.group[card.index] == n) for n in range(6)]  # noqa: B023
        self.suits = tuple(filter(None, groups))
        self.trumps = groups[tables.trumps]
        self.wild = self.every_copy(law.wild)
        self.suit = [groups[tables.group[card.index]] for card in self.cards]
        self.points = [tables.points[card.index] for card in self.cards]
        self.has_points = bool(ranking.points)
        # The cards that take the trick from this one, if no wild card is in it.
        self.beaten_by = [
            self._where(lambda each: row[each.index] > row[card.index])  # noqa: B023
            for card, row in ((card, tables.strength[card.index]) for card in self.cards)
        ]
        self.above = [*map(and_, self.beaten_by, self.suit)]

        # Neighbours in a suit are interchangeable, if they are of a kind and the layout is regular.
        lists = [mask_of(set(cards)) for duty in law.duties for cards in _lists_of(duty)]
        self.kind = [
            (tables.points[card.index], *(bool(BITS[card.index] & mask) for mask in lists))
            for card in self.cards
        ]
        heights = {(tables.group[card.index], standing(card)[0]) for card in ordered}
        self.is_regular = len(heights) == len(ordered) and all(
            duty.follow in _GO_BY_ORDER_ALONE for duty in law.duties if callable(duty.follow)
        )
        self._rulings: dict[Law, Ruling] = {}

    def _where(self, test: Callable[[Card], bool]) -> int:
        return sum(bit for bit, card in zip(self.bits, self.cards, strict=True) if test(card))

    def hand(self, mask: int) -> int:
        """A hand's `_masks` mask in this layout."""
        first = self._first_copy(mask)
        return first if mask <= ANY_CARD else first | self.hand(mask >> WIDTH) << 1

    def held(self, card: Card, hand: int) -> int:
        """The number of a hand's last copy of a card."""
        return (self._copies[card.index] & hand).bit_length()

    def trick(self, numbers: Sequence[int]) -> Cards:
        return tuple([self.cards[number] for number in numbers])

    def ruling(self, law: Law) -> Ruling:
        if law not in self._rulings:
            self._rulings[law] = Ruling(law, self)
        return self._rulings[law]


class Ruling:
    """A `Law` in a layout's bits."""

    def __init__(self, law: Law, layout: Layout) -> None:
        self.law, self.layout = law, layout
        self.until = layout.every_copy(law.until)
        self.on_lead = self._demands(())
        self.by_lead = [self._demands((n,)) for n in range(len(layout.cards)) if law.by_lead]
        self.demands = lru_cache(maxsize=4096)(self._demands)
        self.winner = lru_cache(maxsize=4096)(self._winner)

    def _demands(self, trick: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(map(self.layout.every_copy, self.law.masks(self.layout.trick(trick))))

    def _winner(self, trick: tuple[int, ...]) -> int:
        return self.law.winner(self.layout.trick(trick))

    def after(self, trick: Sequence[int]) -> Ruling:
        """The duties that are left once this trick is finished."""
        return self.layout.ruling(self.law.after(mask_of(self.layout.trick(trick))))


def _lists_of(duty: Duty) -> list[Cards]:
    return [cards for cards in (duty.lead, duty.follow, duty.until) if not callable(cards)]


@lru_cache(maxsize=64)
def layout_of(law: Law, pack: int) -> Layout:
    """The layout of a pack, given as a `_masks` mask."""
    return Layout(law, cards_of(pack))
