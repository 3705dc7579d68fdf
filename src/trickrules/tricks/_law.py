"""A deal's duties as masks: what they allow, which one is broken, and what a card reveals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from trickrules._masks import ANY_CARD, BITS, mask_of
from trickrules.cards import PACK_54, Card, Cards
from trickrules.tricks.duties import Duty
from trickrules.tricks.ranking import Ranking


class Law:
    """The duties in force, under one ranking. Get one from `law_of`."""

    __slots__ = ("by_lead", "demands", "duties", "on_lead", "ranking", "until")

    def __init__(self, ranking: Ranking, duties: tuple[Duty, ...]) -> None:
        self.ranking, self.duties = ranking, duties
        self.until = mask_of({card for duty in duties for card in duty.until})
        # What each duty demands of the seat that plays next to a trick.
        self.demands: Callable[[Cards], tuple[int, ...]] = lru_cache(maxsize=4096)(self._demands)
        self.on_lead = tuple(filter(None, self.demands(())))
        # The same by the index of the card led, if no duty reads further.
        self.by_lead: tuple[tuple[int, ...], ...] = ()
        if all(duty._reads_only_the_lead or not callable(duty.follow) for duty in duties):
            self.by_lead = tuple(tuple(filter(None, self.demands((led,)))) for led in PACK_54)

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
            for place in range(len(cards)) if number >= since else ():
                lacking[seats[place]] |= law.reveals(cards[:place], cards[place])
            if law.until:
                law = law.after(mask_of(cards))
        return lacking


law_of = lru_cache(maxsize=256)(Law)


@lru_cache(maxsize=1024)
def _lapsed(law: Law, played: int) -> Law:
    left = tuple(duty for duty in law.duties if not played & mask_of(duty.until))
    return law_of(law.ranking, left)
