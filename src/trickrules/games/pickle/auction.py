"""The auction: one round, in which each seat passes or bids."""

from collections.abc import Sequence
from functools import cache

from trickrules import Refusal, Suit
from trickrules.games.pickle.options import PickleOptions
from trickrules.tricks import Bid, Called, Contract, Pass

TRICKS = 10
MINIMUM_BID = {2: 4, 3: 3, 4: 2, 5: 2}

PASS = Pass()
BIDS = tuple(Bid(tricks, trump) for tricks in range(1, TRICKS + 1) for trump in (*Suit, None))


def standing_bid(auction: Sequence[Called]) -> Contract | None:
    """The last bid so far, which is the highest."""
    for called in reversed(auction):
        if isinstance(called.call, Bid):
            return Contract(called.seat, called.call.tricks, called.call.trump)
    return None


def allowed_tricks(rules: PickleOptions, auction: Sequence[Called]) -> range:
    """An opening bid is any from the minimum. A later one is exactly one trick more."""
    standing = standing_bid(auction)
    if standing is None:
        return range(MINIMUM_BID[rules.players], TRICKS + 1)
    raises = range(standing.tricks + 1, TRICKS + 1)
    return raises if rules.jump_bids else raises[:1]


def may_pass(rules: PickleOptions, auction: Sequence[Called]) -> bool:
    """Anyone may pass, except a dealer who must bid because all the others have passed."""
    is_dealer = len(auction) == rules.players - 1
    return not (rules.dealer_must_bid and is_dealer and standing_bid(auction) is None)


def legal_calls(rules: PickleOptions, auction: Sequence[Called]) -> tuple[Pass | Bid, ...]:
    """Each seat speaks once. The pass comes first, and then the bids upward."""
    if len(auction) == rules.players:
        return ()
    return _calls(may_pass(rules, auction), allowed_tricks(rules, auction), rules.no_trump)


@cache
def _calls(may_pass: bool, tricks: range, no_trump: bool) -> tuple[Pass | Bid, ...]:
    bids = tuple(bid for bid in BIDS if bid.tricks in tricks and (bid.trump or no_trump))
    return (PASS, *bids) if may_pass else bids


def explain_call(
    rules: PickleOptions, auction: Sequence[Called], call: Pass | Bid
) -> Refusal | None:
    """The first rule of the auction that a call breaks."""
    allowed = allowed_tricks(rules, auction)
    limits = {"lowest": min(allowed, default=None), "highest": max(allowed, default=None)}
    if isinstance(call, Pass):
        message = f"You must bid {allowed.start} or more, as the dealer, since all others passed."
        return None if may_pass(rules, auction) else Refusal("dealer_must_bid", message, limits)
    if not allowed:
        return Refusal("bid_too_low", f"You must pass: nothing beats a bid of {TRICKS}.", limits)
    if call.tricks not in allowed:
        amount = f"exactly {allowed.start}" if len(allowed) == 1 else f"{allowed.start} or more"
        or_pass = ", or pass" if may_pass(rules, auction) else ""
        code = "bid_too_low" if call.tricks < allowed.start else "bid_too_high"
        return Refusal(code, f"You must bid {amount} tricks{or_pass}.", limits)
    if call.trump is None and not rules.no_trump:
        message = "You must name a trump suit at this table: C, D, H or S."
        return Refusal("no_trump_not_allowed", message)
    return None
