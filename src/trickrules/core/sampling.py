"""Deal the cards that a seat has not seen, in any way that agrees with what it knows."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping
from random import Random
from typing import Any, TypeAlias

from trickrules._support.checks import require_rng
from trickrules._support.lottery import Lottery
from trickrules.core.cards import Card, Cards, Suit, in_order, parse_for_pack
from trickrules.core.custom_cards import CustomSuit, read_suit
from trickrules.core.view import View, require_view
from trickrules.errors import CardError, SetupError

ZoneKey: TypeAlias = tuple[str, int | None]


def sample_zones(
    view: View,
    rng: Random,
    *,
    lacking: Mapping[ZoneKey, Collection[Suit | CustomSuit | Card]] | None = None,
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
    pack = require_view(view).rules.pack
    require_rng(rng)
    barred = {
        key: {card for each in some for card in _cards_meant(each, pack)}
        for key, some in (lacking or {}).items()
    }
    return ZoneSampler(view, barred).draw(rng)


def _cards_meant(suit_or_card: Any, pack: Cards) -> Iterable[Card]:
    """A card, or those of a suit. The jokers' suit is `None`."""
    try:
        suit = read_suit(suit_or_card)
    except CardError:
        return parse_for_pack([suit_or_card], tuple(pack))
    return [card for card in pack if card.suit == suit]


def unseen_cards(view: View) -> Cards:
    """The cards of the pack that no zone shows to this seat, sorted."""
    seen = Counter(card for zone in view.zones for card in zone.cards)
    return in_order((Counter(view.rules.pack) - seen).elements())


class ZoneSampler:
    """`sample_zones`, prepared once for any number of draws.

    Args:
        view: What the seat knows.
        lacking: The cards that are not among a zone's unseen ones.
        clues: Unseen cards, each with the zones that it may lie in.
    """

    def __init__(
        self,
        view: View,
        lacking: Mapping[Any, Container[Card]],
        clues: Iterable[tuple[Card, Collection[ZoneKey]]] = (),
    ) -> None:
        self._known = {(zone.name, zone.owner): zone.cards for zone in view.zones}
        self._unseen = unseen_cards(view)
        self._gaps = {
            (zone.name, zone.owner): zone.count - len(zone.cards)
            for zone in view.zones
            if zone.count > len(zone.cards)
        }
        if len(self._unseen) != sum(self._gaps.values()):
            raise SetupError("The zones of this view do not add up to the pack.")

        # A ticket is a card's place among the unseen ones, which keeps two copies of a card apart.
        tickets = dict(enumerate(self._unseen))
        barred: dict[ZoneKey, set[int]] = {key: set() for key in self._gaps}
        for key in barred.keys() & lacking.keys():
            barred[key] = {ticket for ticket, card in tickets.items() if card in lacking[key]}
        for card, zones in clues:
            for ticket in [ticket for ticket, each in tickets.items() if each == card][:1]:
                del tickets[ticket]  # A second clue to this card is about another copy.
                for key in barred.keys() - zones:
                    barred[key].add(ticket)
        self._lottery = Lottery([*self._gaps.values()], [*barred.values()])

    def draw(self, rng: Random) -> dict[ZoneKey, Cards]:
        """The cards of each zone."""
        zones = self._known.copy()
        for key, tickets in zip(self._gaps, self._lottery.draw(rng), strict=True):
            zones[key] += tuple([self._unseen[ticket] for ticket in tickets])
        return zones
