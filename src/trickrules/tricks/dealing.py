"""Dealing one card at a time from the dealer's left, and the reverse."""

from collections.abc import Sequence

from trickrules._support.checks import is_list, whole_number
from trickrules._support.text import quote
from trickrules.core.cards import Cards, CardsLike, parse_cards
from trickrules.errors import SetupError


def deal_hands(
    deck: Cards, *, players: int, size: int, dealer: int
) -> tuple[tuple[Cards, ...], Cards]:
    """The hands by seat, `size` cards each, and the cards left over."""
    deck = deck if isinstance(deck, tuple) else parse_cards(deck)
    dealt = whole_number(players, "players", 1) * whole_number(size, "size", 0)
    dealer = whole_number(dealer, "dealer", -players)
    if dealt > len(deck):
        raise SetupError(f"{len(deck)} cards are too few for {players} hands of {size}.")
    hands = [deck[(seat - dealer - 1) % players : dealt : players] for seat in range(players)]
    return tuple(hands), deck[dealt:]


def stack_hands(hands: Sequence[CardsLike], *, dealer: int) -> Cards:
    """The top of a deck from which `deal_hands` deals these hands, given by seat."""
    if not is_list(hands):
        raise SetupError(f"hands must be a list with each seat's cards, not {quote(hands)}.")
    cards = [*map(parse_cards, hands)]
    if len(set(sizes := [*map(len, cards)])) > 1:
        raise SetupError(f"The hands must be of one size, not {sizes}.")
    dealer = whole_number(dealer, "dealer", -len(cards)) % (len(cards) or 1)
    in_turn = cards[dealer + 1 :] + cards[: dealer + 1]
    return tuple(card for one_round in zip(*in_turn, strict=True) for card in one_round)
