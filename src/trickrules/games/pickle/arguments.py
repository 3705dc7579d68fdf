"""Checks on what a caller gives Pickle's scoring methods."""

from collections.abc import Sequence

from trickrules import PACK_54, Card, CardError, Cards, CardsLike, SetupError, Suit, parse_cards
from trickrules.games.pickle.auction import MINIMUM_BID, TRICKS
from trickrules.options import one_a_seat, whole_number


def read_deal(
    players: int, declarer: int, bid: int, tricks_won: Sequence[int]
) -> tuple[int, int, list[int]]:
    """The same three, if a deal could end so."""
    declarer = whole_number(declarer, "declarer", 0, players - 1)
    bid = whole_number(bid, "bid", MINIMUM_BID[players], TRICKS)
    counts = one_a_seat(tricks_won, "tricks_won", players)
    won = [whole_number(count, "Each of tricks_won", 0, TRICKS) for count in counts]
    if sum(won) != TRICKS:
        raise SetupError(f"tricks_won must add up to {TRICKS}, not {sum(won)}.")
    return declarer, bid, won


def read_captured(players: int, captured: Sequence[CardsLike]) -> list[Cards]:
    """Each seat's cards, if one pack could hold them all."""
    one_a_seat(captured, "captured", players)
    cards = [parse_cards(each) for each in captured]
    parse_cards(sum(cards, ()), pack=PACK_54)
    return cards


def read_trick(cards: Sequence[Card]) -> Cards:
    """One card or more."""
    if not (trick := parse_cards(cards)):
        raise SetupError("A trick with no cards has no winner.")
    return trick


def read_trump(trump: str | None) -> Suit | None:
    """A suit, or `None` for no trump."""
    try:
        return None if trump is None else Suit.parse(trump)
    except CardError:
        given = repr(trump[:20]) if isinstance(trump, str) else f"a {type(trump).__name__}"
        raise SetupError(f"trump must be C, D, H, S or None, not {given}.") from None
