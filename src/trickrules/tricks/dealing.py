"""Dealing one card at a time from the dealer's left, and the reverse."""

from collections.abc import Sequence

from trickrules.cards import Cards, CardsLike, parse_hands
from trickrules.errors import SetupError


def deal_hands(
    deck: Cards, *, players: int, size: int, dealer: int
) -> tuple[tuple[Cards, ...], Cards]:
    """The hands by seat, `size` cards each, and the cards left over."""
    dealt = players * size
    if dealt > len(deck):
        raise SetupError(f"{len(deck)} cards are too few for {players} hands of {size}.")
    hands = [deck[(seat - dealer - 1) % players : dealt : players] for seat in range(players)]
    return tuple(hands), deck[dealt:]


def stack_hands(hands: Sequence[CardsLike], *, dealer: int) -> Cards:
    """The top of a deck from which `deal_hands` deals these hands, given by seat."""
    cards = parse_hands(hands)
    in_turn = cards[dealer + 1 :] + cards[: dealer + 1]
    return tuple(card for one_round in zip(*in_turn, strict=True) for card in one_round)
