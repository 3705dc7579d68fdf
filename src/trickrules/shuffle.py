"""The decks of a match, all fixed by one seed."""

from __future__ import annotations

import hashlib
import secrets
import struct
from collections.abc import Sequence
from functools import partial

import attrs

from trickrules._checks import is_list, is_whole
from trickrules._text import quote
from trickrules.cards import Cards, CardsLike, parse_cards, require_from_pack
from trickrules.errors import SetupError, TrickRulesError


@attrs.frozen(repr=False)
class Decks:
    """The source of a match's shuffles: `decks[n]` is deck number n, top card first.

    A deck depends on the seed, its number and the pack, and never on what the players did.
    """

    _pack: Cards
    _seed: int
    _stacked: tuple[Cards, ...]

    __iter__ = None  # There is no last deck.

    def __getitem__(self, number: int) -> Cards:
        pack = self._pack
        # Saved games depend on this construction, so it can never change.
        stream = hashlib.shake_256(b"trickrules:%d:%d" % (self._seed, number))
        keys = struct.unpack(f">{len(pack)}Q", stream.digest(8 * len(pack)))
        deck = sorted(pack, key=partial(next, iter(keys)))  # Each card in turn takes the next key.
        if number >= len(self._stacked):
            return tuple(deck)
        for card in self._stacked[number]:
            deck.remove(card)
        return (*self._stacked[number], *deck)


def read_seed(seed: object) -> int:
    """A checked seed, or a fresh one for `None`."""
    if seed is None:
        return secrets.randbits(128)
    if is_whole(seed) and 0 <= int(seed) < 2**256:
        return int(seed)
    raise SetupError(f"seed must be a whole number from 0 to below 2**256, not {quote(seed)}.")


def read_stacked(decks: Sequence[CardsLike], pack: Cards) -> tuple[Cards, ...]:
    """The cards that a caller wants on top of each deck, checked against the pack."""
    if not is_list(decks):
        raise SetupError(
            f"decks must be a list of decks, as in [['AS', 'KS']], not {quote(decks)}."
        )
    stacked = []
    for number, deck in enumerate(decks):
        try:
            cards = parse_cards(deck)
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
