"""Where the cards of an ending lie that are in no hand and no seat's tricks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from trickrules.core.cards import Cards, in_order, require_from_pack, spell
from trickrules.core.game import Game
from trickrules.errors import SetupError
from trickrules.positions.opening import shuffled
from trickrules.positions.position import Position
from trickrules.tricks import Deal, Ranking, Undertaking
from trickrules.tricks.deal import DeclaredDeal
from trickrules.tricks.duties import allowed_cards
from trickrules.tricks.knowledge import DiscardTerms


class Piles(NamedTuple):
    """The cards out of play.

    Attributes:
        unplaced: Those that the position gives no place, among which are any earlier tricks.
        out: Those that everyone saw played, though it is not known who took them.
        stock: The stock, and under it any cards that may or may not have been played.
        discards: Each seat's discards, as far as they are known.
        is_all_known: Whether the stock and the discards hold just the cards that they would.
    """

    unplaced: Cards
    out: Cards
    stock: Cards
    discards: tuple[Cards, ...]
    is_all_known: bool


def piles_of(
    position: Position,
    match: Game[Any],
    outline: DeclaredDeal[Any],
    discards: tuple[Cards, ...],
    tricks: int,
    seats_in_play: int,
) -> Piles:
    """Place them. `outline` has each pile at its true size, and so many `tricks` are over."""
    if len(position.stock) > (size := len(outline.stock)):
        raise SetupError(f"The stock holds {size} cards here, not {len(position.stock)}.")
    placed = sum(discards, position.cards + outline.turned_up)
    require_from_pack(placed, tuple(match.rules.pack))
    unplaced = shuffled(position, match, without=placed)
    named = _named_as_played(position, unplaced, tricks)
    played = tricks * seats_in_play
    if position.taken is None and played:
        # Everyone saw the cards played. Unless it is sure which they are, they stay unseen.
        out = unplaced if len(unplaced) == played else named
        unseen = _less(unplaced, out)
        is_all_known = len(out) == played and not unseen
        return Piles(unplaced, in_order(out), position.stock + unseen, discards, is_all_known)
    short = [seat for seat, pile in enumerate(discards) if len(pile) < len(outline.discards[seat])]
    if not short:
        return Piles(unplaced, (), position.stock + unplaced, discards, is_all_known=True)
    if len(short) == 1 and size == len(position.stock) and _may_deduce_discards(outline):
        piles = [pile + in_order(unplaced) * (seat in short) for seat, pile in enumerate(discards)]
        return Piles((), (), position.stock, tuple(piles), is_all_known=True)
    return Piles(unplaced, (), position.stock + unplaced, discards, is_all_known=False)


def _may_deduce_discards(outline: DeclaredDeal[Any]) -> bool:
    """Saved positions of the games that came before `Undertaking` have them in the stock."""
    return isinstance(outline.contract, Undertaking)


def _named_as_played(position: Position, unplaced: Cards, tricks: int) -> Cards:
    named = sum(position.played or (), ())
    earlier = unplaced if position.taken is None else sum(position.taken, ())
    if stray := _less(named, earlier):
        raise SetupError(f"played has {spell(stray)}, which cannot be in an earlier trick.")
    for seat, cards in enumerate(position.played or ()):
        if len(cards) > tricks:
            raise SetupError(
                f"played[{seat}] has {len(cards)} cards, but {tricks} tricks are over."
            )
    return named


def _less(cards: Cards, some: Cards) -> Cards:
    """Some cards in their order, less one copy of each of these."""
    left, kept = Counter(some), []
    for card in cards:
        left[card] -= 1
        kept += [card] * (left[card] < 0)
    return tuple(kept)


def shown_discards(
    outline: Deal, discards: Sequence[Cards], hands: Sequence[Cards]
) -> tuple[DiscardTerms, ...]:
    """How seats were asked to discard, with the cards that they showed. Each must be legal."""
    asked = {terms.seat: terms for terms in outline.known.discard_terms if discards[terms.seat]}
    for seat, terms in asked.items():
        for card in discards[seat]:
            if card not in allowed_cards((card, *hands[seat]), terms.duties, (), Ranking()):
                raise SetupError(f"Seat {seat} cannot have discarded {card}, with those cards.")
    return tuple(
        attrs.evolve(terms, shown=tuple(card for card in discards[seat] if card in terms.face_up))
        for seat, terms in asked.items()
    )
