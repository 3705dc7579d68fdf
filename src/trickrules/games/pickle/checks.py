"""What Pickle says of a bad option, call or argument. The rules themselves are in `rules`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from trickrules import Card, CardError, Cards, CardsLike, Refusal, SetupError, Suit, parse_cards
from trickrules.games.pickle.ranking import JokerRanking
from trickrules.options import one_a_seat, whole_number
from trickrules.tricks import Contract, Deal

DEALS_TRIED = 100

# Options.


def require_fitting_options(rules: Any) -> None:
    """Raise `SetupError` for options that are each valid, but do not go together."""
    one_a_seat(rules.start_scores, "start_scores", rules.players)
    if rules.partners and rules.players != 4:
        message = f"partners needs 4 players, not {rules.players}."
        raise SetupError.of_option("partners", "partners_need_four", message)
    if rules.partners and rules.start_scores[:2] != rules.start_scores[2:]:
        message = "start_scores must be equal for partners: seats 0 and 2, 1 and 3."
        raise SetupError.of_option("start_scores", "partners_start_level", message)


def require_jokers_ranking(rules: Any) -> None:
    """Raise `SetupError` if a house rule's terms would never ask the rules who wins a trick."""
    deal = Deal(0, 0, rules.start_scores).declared((), Contract(0, 1, Suit.SPADES))
    with suppress(AttributeError):  # Its terms go by a contract of its own, so we cannot tell.
        if not isinstance(rules.terms_of(deal).ranking, JokerRanking):
            raise SetupError(
                f"{type(rules).__name__} has two rules for who wins a trick: the Ranking in its "
                "terms_of would hide its trick_winner or height. Keep the ranking of "
                "super().terms_of(deal), and change the rest with attrs.evolve."
            )


# Calls.

NO_TRUMP_NOT_ALLOWED = Refusal(
    "no_trump_not_allowed", "You must name a trump suit at this table: C, D, H or S."
)


def wrong_number(tricks: int, allowed: range, *, may_pass: bool) -> Refusal:
    """A bid is of too few tricks, or too many."""
    if not allowed:
        message = f"You must pass: nothing beats a bid of {allowed.start - 1}."
        return Refusal("bid_too_low", message, _limits(allowed))
    if len(allowed) == 1:
        amount = f"exactly {allowed.start}"
    else:
        amount = f"{allowed.start} or more" if tricks < allowed.start else f"at most {allowed[-1]}"
    code = "bid_too_low" if tricks < allowed.start else "bid_too_high"
    return Refusal(code, f"You must bid {amount} tricks{', or pass' * may_pass}.", _limits(allowed))


def dealer_must_bid(allowed: range) -> Refusal:
    """The dealer has passed, and may not."""
    message = f"You must bid {allowed.start} or more, as the dealer, since all others passed."
    return Refusal("dealer_must_bid", message, _limits(allowed))


def _limits(allowed: range) -> dict[str, int | None]:
    return {"lowest": min(allowed, default=None), "highest": max(allowed, default=None)}


# The arguments of the methods that a program may call for itself.


def read_deal(
    rules: Any, declarer: int, bid: int, tricks_won: Sequence[int], minimum: Mapping[int, int]
) -> tuple[int, int, list[int]]:
    """The same three, if a deal could end so."""
    declarer = whole_number(declarer, "declarer", 0, rules.players - 1)
    counts = one_a_seat(tricks_won, "tricks_won", rules.players)
    won = [whole_number(count, "Each of tricks_won", 0, len(rules.pack)) for count in counts]
    if not _is_ever_dealt(rules, tricks := sum(won)):
        raise SetupError(f"tricks_won must add up to {rules.cards_dealt(0)}, not {tricks}.")
    lowest = min(minimum.get(rules.players, 2), tricks)
    return declarer, whole_number(bid, "bid", lowest, tricks), won


def _is_ever_dealt(rules: Any, size: int) -> bool:
    """A house rule may deal hands that change in size, from a list with one for each deal."""
    with suppress(IndexError):
        return any(rules.cards_dealt(number) == size for number in range(DEALS_TRIED))
    return False


def read_captured(rules: Any, captured: Sequence[CardsLike]) -> list[Cards]:
    """Each seat's cards, if the pack could hold them all."""
    one_a_seat(captured, "captured", rules.players)
    cards = [parse_cards(each) for each in captured]
    parse_cards(sum(cards, ()), pack=rules.pack)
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
