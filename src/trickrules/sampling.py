"""Deal the cards that a seat has not seen, in any way that agrees with what it knows."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, TypeAlias

from trickrules._lottery import Lottery
from trickrules._masks import BITS, WIDTH, every_copy, mask_of
from trickrules.cards import PACK_54, Card, Cards, Suit
from trickrules.errors import SetupError
from trickrules.view import View

if TYPE_CHECKING:
    from random import Random

ZoneKey: TypeAlias = tuple[str, int | None]


def sample_zones(
    view: View,
    rng: Random,
    *,
    lacking: Mapping[ZoneKey, Collection[Suit | Card]] | None = None,
    within: Iterable[tuple[Card, Collection[ZoneKey]]] = (),
) -> dict[ZoneKey, Cards]:
    """Fill every zone of a view: its known cards first, and then cards that the seat has not seen.

    Every consistent deal is equally likely. Deals are counted, not tried and thrown away, so a
    position with a single consistent deal is as quick as any.

    Args:
        view: What the seat knows.
        rng: The source of chance.
        lacking: Suits or cards that are not among a zone's unseen cards, by its name and owner.
        within: Pairs of an unseen card and the zones, one of which it is known to lie in.

    Returns:
        The cards of each zone, by name and owner.

    Raises:
        SetupError: No deal is consistent.
    """
    barred = {
        key: mask_of(card for card in PACK_54 if card in some or card.suit in some)
        for key, some in ((key, tuple(some)) for key, some in (lacking or {}).items())
    }
    return _Sampler(view, barred, within).draw(rng)


class _Sampler:
    """`sample_zones`, with what is lacking as masks, prepared once for any number of draws."""

    def __init__(
        self,
        view: View,
        lacking: Mapping[ZoneKey, int],
        within: Iterable[tuple[Card, Collection[ZoneKey]]] = (),
    ) -> None:
        self.known = {(zone.name, zone.owner): zone.cards for zone in view.zones}
        self.gaps = {
            (zone.name, zone.owner): zone.count - len(zone.cards)
            for zone in view.zones
            if zone.count > len(zone.cards)
        }
        unseen = mask_of(view.rules.pack) & ~mask_of(sum(self.known.values(), ()))
        if unseen.bit_count() != sum(self.gaps.values()):
            raise SetupError("The zones of this view do not add up to the pack.")

        barred = {key: every_copy(lacking.get(key, 0), unseen) for key in self.gaps}
        unplaced = unseen
        for card, keys in within:
            bit = BITS[card.index]
            while bit <= unplaced and not bit & unplaced:
                bit <<= WIDTH
            bit &= unplaced
            unplaced ^= bit
            barred = {key: mask if key in keys else mask | bit for key, mask in barred.items()}
        self.lottery = Lottery(unseen, tuple(self.gaps.values()), tuple(barred.values()))

    def draw(self, rng: Random) -> dict[ZoneKey, Cards]:
        zones = self.known.copy()
        for key, cards in zip(self.gaps, self.lottery.draw(rng), strict=True):
            zones[key] += tuple(cards)
        return zones
