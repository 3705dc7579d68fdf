"""A deal's duties as masks: what they allow, which one is broken, and what a card reveals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, reduce
from operator import and_

from trickrules._masks import ANY_CARD, BITS, mask_of
from trickrules.cards import PACK_54, Card, Cards
from trickrules.tricks.duties import Duty
from trickrules.tricks.ranking import Ranking

WILD = 1000  # The strength of a wild card, which is above that of any other.


class Law:
    """The duties in force, under one ranking. Get one from `law_of`."""

    __slots__ = (
        "by_lead",
        "demands",
        "duties",
        "on_lead",
        "quiet",
        "ranking",
        "strength",
        "until",
        "wild",
    )

    def __init__(self, ranking: Ranking, duties: tuple[Duty, ...]) -> None:
        self.ranking, self.duties = ranking, duties
        self.until = mask_of({card for duty in duties for card in duty.until})
        self.wild = mask_of(set(ranking.wild_cards()))
        self.strength = _with_wild_cards(ranking._tables.strength, self.wild)
        # What each duty demands of the seat that plays next to a trick.
        self.demands: Callable[[Cards], tuple[int, ...]] = lru_cache(maxsize=4096)(self._demands)
        self.on_lead = tuple(filter(None, self.demands(())))
        # The same by the index of the card led, if no duty reads further.
        self.by_lead: tuple[tuple[int, ...], ...] = ()
        # By the card led, the cards that can follow it and surely reveal nothing.
        self.quiet = (0,) * len(PACK_54)
        if all(duty._reads_only_the_lead or not callable(duty.follow) for duty in duties):
            self.by_lead = tuple(tuple(filter(None, self.demands((led,)))) for led in PACK_54)
            self.quiet = tuple(reduce(and_, masks, ANY_CARD) for masks in self.by_lead)

    def __reduce__(self) -> tuple[object, ...]:
        return _shared, (self.ranking, self.duties)

    def winner(self, trick: Cards) -> int:
        """`Ranking.winner`, which is asked only about a trick with a wild card."""
        strength, best, place, winner = self.strength[trick[0].index], 0, 0, 0
        for card in trick:
            if strength[card.index] > best:
                best, winner = strength[card.index], place
            place += 1  # noqa: SIM113
        return winner if best < WILD else self.ranking.winner(trick)

    def _demands(self, trick: Cards) -> tuple[int, ...]:
        return tuple(mask_of(duty._demands(trick, self.ranking)) & ANY_CARD for duty in self.duties)

    def masks(self, trick: Cards) -> tuple[int, ...]:
        """`demands`, by the quickest way. It may leave out the duties that demand nothing."""
        if not trick:
            return self.on_lead
        return self.by_lead[trick[0].index] if self.by_lead else self.demands(trick)

    def after(self, played: int) -> Law:
        """The law once these cards lie in finished tricks."""
        return _lapsed(self, played & self.until) if played & self.until else self

    def broken(self, hand: int, trick: Cards, card: Card) -> tuple[Duty, int] | None:
        """The first duty that a card from this hand would break, and the cards that keep it."""
        for duty, demanded in zip(self.duties, self.demands(trick), strict=True):
            hand = hand & demanded or hand
            if not hand & BITS[card.index]:
                return duty, hand
        return None

    def reveals(self, trick: Cards, card: Card) -> int:
        """The cards that a seat cannot hold, since it played this one to the trick."""
        possible, lacking, bit = ANY_CARD, 0, BITS[card.index]
        for demanded in self.masks(trick):
            if demanded & bit:
                possible &= demanded
            else:
                lacking |= possible & demanded
        return lacking

    def lacking(
        self, tricks: Iterable[tuple[Sequence[int], Cards]], since: int, known: Sequence[int]
    ) -> list[int]:
        """Add to `known`, by seat, all that is revealed from trick number `since` on.

        A trick is its seats and its cards, and this is the law of the first.
        """
        law, lacking = self, list(known)
        for number, (seats, cards) in enumerate(tricks):
            if cards and number >= since:
                if law.on_lead:
                    lacking[seats[0]] |= law.reveals((), cards[0])
                quiet = law.quiet[cards[0].index]
                for place in range(1, len(cards)):
                    if not BITS[cards[place].index] & quiet:
                        lacking[seats[place]] |= law.reveals(cards[:place], cards[place])
            if law.until:
                law = law.after(mask_of(cards))
        return lacking


def _with_wild_cards(
    strength: tuple[tuple[int, ...], ...], wild: int
) -> tuple[tuple[int, ...], ...]:
    rows = {
        row: tuple(WILD if bit & wild else each for bit, each in zip(BITS, row, strict=True))
        for row in set(strength)
    }
    return tuple(rows[row] for row in strength)


law_of = lru_cache(maxsize=256)(Law)


def _shared(ranking: Ranking, duties: tuple[Duty, ...]) -> Law:
    return law_of(ranking, duties)


@lru_cache(maxsize=1024)
def _lapsed(law: Law, played: int) -> Law:
    left = tuple(duty for duty in law.duties if not played & mask_of(duty.until))
    return law_of(law.ranking, left)
