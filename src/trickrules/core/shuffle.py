"""The decks of a match, all fixed by one seed."""

import hashlib
import secrets
import struct
from collections.abc import Sequence
from functools import reduce

import attrs

from trickrules._support.checks import is_list, is_whole, whole_number
from trickrules._support.text import quote
from trickrules._support.tuples import without
from trickrules.core.cards import Cards, CardsLike, parse_cards, parse_for_pack, require_from_pack
from trickrules.errors import SetupError, TrickRulesError


@attrs.frozen(repr=False)
class Decks:
    """The source of a match's shuffles: `decks[n]` is deck number n, top card first.

    A deck depends on the seed, its number, the pack and any cards stacked on top, never on play.
    """

    _pack: Cards
    _seed: int
    _stacked: tuple[Cards, ...]

    __iter__ = None  # There is no last deck.

    def __getitem__(self, number: int) -> Cards:
        deck = _shuffled(self._pack, b"trickrules:%d:%d" % (self._seed, number))
        on_top = self._stacked[number] if number < len(self._stacked) else ()
        return on_top + reduce(without, on_top, deck)

    def reshuffle(self, pile: CardsLike, number: int) -> Cards:
        """The cards of a pile in a new order, as when the discards become the stock.

        Count the match's reshuffles in the state, and give the count as `number`. Reshuffles
        are numbered separately from decks, so a reshuffle changes no later deal.
        """
        number = whole_number(number, "number", 0)
        return _shuffled(parse_cards(pile), b"trickrules:%d:pile:%d" % (self._seed, number))


def _shuffled(cards: Cards, label: bytes) -> Cards:
    # Saved games depend on this construction, so it can never change.
    keys = struct.unpack(f">{len(cards)}Q", hashlib.shake_256(label).digest(8 * len(cards)))
    return tuple([cards[place] for place in sorted(range(len(cards)), key=keys.__getitem__)])


@attrs.frozen(repr=False)
class WatchedDecks(Decks):
    """Decks that note which of them were taken."""

    drawn: dict[int, Cards] = attrs.field(factory=dict)

    def __getitem__(self, number: int) -> Cards:
        return self.drawn.setdefault(number, super().__getitem__(number))


def read_seed(seed: object) -> int:
    """A checked seed, or a fresh one for `None`."""
    if seed is None:
        return secrets.randbits(128)
    if is_whole(seed) and 0 <= int(seed) < 2**256:
        return int(seed)
    raise SetupError(f"seed must be a whole number from 0 to below 2**256, not {quote(seed)}.")


def derive_seed(purpose: str, seed: int, number: int) -> int:
    """A new seed, which does not give away the one that it came from."""
    return int.from_bytes(hashlib.shake_256(f"{purpose}:{seed}:{number}".encode()).digest(16))


def read_stacked(decks: Sequence[CardsLike], pack: Cards) -> tuple[Cards, ...]:
    """The cards that a caller wants on top of each deck, checked against the pack."""
    if not is_list(decks):
        raise SetupError(
            f"decks must be a list of decks, as in [['AS', 'KS']], not {quote(decks)}."
        )
    stacked = []
    for number, deck in enumerate(decks):
        try:
            cards = parse_for_pack(deck, pack)
            if len(cards) == 1 and isinstance(deck, str):
                # ["AS", "KS"] could be one deck of two cards, or two decks of one.
                raise SetupError(f"Give each deck as a list of its own, as in [['{cards[0]}']].")
            require_from_pack(cards, pack)
        except TrickRulesError as error:
            raise SetupError(f"decks[{number}]: {error}") from None
        stacked.append(cards)
    while stacked and not stacked[-1]:
        stacked.pop()
    return tuple(stacked)
