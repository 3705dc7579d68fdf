"""Deal the cards that a seat has not seen, in any way that agrees with what it knows."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from trickrules._checks import require_rng
from trickrules._lottery import Lottery
from trickrules._masks import ANY_CARD, BITS, cards_at, every_copy, mask_of
from trickrules.cards import PACK_52, PACK_54, Card, Cards, Suit
from trickrules.errors import CardError, SetupError
from trickrules.view import View, require_view

if TYPE_CHECKING:
    from random import Random

ZoneKey: TypeAlias = tuple[str, int | None]


def sample_zones(
    view: View,
    rng: Random,
    *,
    lacking: Mapping[ZoneKey, Collection[Suit | Card]] | None = None,
) -> dict[ZoneKey, Cards]:
    """Fill every zone of a view: its known cards first, and then cards that the seat has not seen.

    Every consistent deal is equally likely. Even a position with a single consistent deal is
    sampled quickly.

    Args:
        view: What the seat knows.
        rng: The source of chance.
        lacking: Suits or cards that are not among a zone's unseen cards, by its name and owner.

    Returns:
        The cards of each zone, by name and owner.

    Raises:
        SetupError: No deal is consistent.
    """
    require_view(view)
    require_rng(rng)
    barred = {
        key: mask_of({card for each in some for card in _cards_meant(each)})
        for key, some in (lacking or {}).items()
    }
    return _Sampler(view).restrict(barred).draw(rng)


def _cards_meant(suit_or_card: Any) -> Iterable[Card]:
    """A card, or those of a suit. The jokers' suit is `None`."""
    try:
        suit = None if suit_or_card is None else Suit.parse(suit_or_card)
    except CardError:
        return [Card.parse(suit_or_card)]
    return [card for card in PACK_54 if card.suit is suit]


class _Sampler:
    """`sample_zones`, prepared once for any number of draws."""

    def __init__(self, view: View) -> None:
        self.known: dict[ZoneKey, Cards] = {}
        self.gaps: dict[ZoneKey, int] = {}
        self._known_hands: tuple[list[int], dict[ZoneKey, Cards]] | None = None
        seen: Cards = ()
        for zone in view.zones:
            key = zone.name, zone.owner
            self.known[key] = cards = zone.cards
            seen += cards
            if zone.count > len(cards):
                self.gaps[key] = zone.count - len(cards)
        pack = _mask_of_pack(view.rules.pack)
        self.has_twins, self.unseen = pack > ANY_CARD, pack & ~mask_of(seen)
        if self.unseen.bit_count() != sum(self.gaps.values()):
            raise SetupError("The zones of this view do not add up to the pack.")

    def restrict(
        self, lacking: Mapping[Any, int], within: Iterable[tuple[Card, Collection[ZoneKey]]] = ()
    ) -> _Sampler:
        """Say what else is known, before any draw.

        `lacking` has masks. `within` pairs an unseen card with zones, one of which it lies in.
        """
        unplaced = unseen = self.unseen
        barred = [every_copy(lacking.get(key, 0), unseen) for key in self.gaps]
        for card, keys in within:
            copies = every_copy(BITS[card.index], unplaced)
            unplaced ^= (bit := copies & -copies)
            barred = [
                mask | bit * (key not in keys) for key, mask in zip(self.gaps, barred, strict=True)
            ]
        self.lottery = Lottery(unseen, tuple(self.gaps.values()), barred)
        return self

    def draw(self, rng: Random) -> dict[ZoneKey, Cards]:
        zones = self.known.copy()
        for key, bits in zip(self.gaps, self.lottery.draw(rng), strict=True):
            zones[key] += cards_at(bits)
        return zones

    def draw_hands(self, rng: Random, players: int) -> tuple[list[int], dict[ZoneKey, Cards]]:
        """As `draw`, but each seat's `hand` comes apart, as a mask."""
        if self._known_hands is None:
            piles = self.known.copy()
            self._known_hands = (
                [mask_of(piles.pop(("hand", seat))) for seat in range(players)],
                piles,
            )
        hands, zones = self._known_hands[0].copy(), self._known_hands[1].copy()
        for key, bits in zip(self.gaps, self.lottery.draw(rng), strict=True):
            if key in zones or key[1] is None:
                zones[key] += cards_at(bits)
            elif self.has_twins:
                hands[key[1]] = mask_of(self.known[key] + cards_at(bits))
            else:
                hands[key[1]] += sum(bits)
        return hands, zones


def _mask_of_pack(pack: Cards) -> int:
    return ANY_CARD if pack is PACK_54 else ANY_CARD >> 2 if pack is PACK_52 else mask_of(pack)
