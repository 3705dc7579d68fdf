"""Pickle's own bots. One goes by rules of thumb, as a sensible beginner would."""

from collections.abc import Sequence
from itertools import chain
from random import Random

from trickrules import Card, Cards, Rank, SetupError, Suit, View
from trickrules.games.pickle.rules import PASS, TRICKS, Pickle
from trickrules.tricks import Bid, Called, Pass, Play

# How often a card takes a trick, by the number of players: (two, three, four, five).
SIDE_CARD = {
    Rank.ACE: (0.85, 0.75, 0.65, 0.6),
    Rank.KING: (0.65, 0.45, 0.35, 0.25),
    Rank.QUEEN: (0.5, 0.3, 0.15, 0.1),
}
LOW_SIDE_CARD = (0.25, 0.08, 0.03, 0.0)
HIGH_TRUMP = (1.1, 1.05, 1.0, 0.95)
LOW_TRUMP = (0.95, 0.8, 0.65, 0.55)
FROM_PARTNER = 2.3  # With hands of the usual size.
CAUTION = 0.4


def rule_of_thumb_bot(view: View[Pickle], rng: Random) -> Pass | Bid | Play:
    """Bid what the hand looks worth, win tricks cheaply, and leave a partner's tricks alone."""
    from trickrules.bots import choices  # It loads the search engine, which playing does not need.

    actions, seat, facts = choices(view), view.turn or 0, view.details
    if not isinstance(view.rules, Pickle):
        raise SetupError(f"This bot plays Pickle, not {type(view.rules).__name__}.")
    if facts.contract is None:
        calls = [action for action in actions if not isinstance(action, Play)]
        return choose_call(view.rules, seat, view.zone("hand", seat).cards, facts.auction, calls)
    cards = [action.card for action in actions if isinstance(action, Play)]
    return Play(choose_card(view.rules, cards, view.zone("trick").cards, facts.contract.trump))


def likely_tricks(rules: Pickle, hand: Cards, trump: Suit | None) -> float:
    """How many tricks a side may hope for if this hand names the trump."""
    column = min(rules.players, 5) - 2
    tricks = FROM_PARTNER * len(hand) / TRICKS * (len(rules.side(0)) - 1)
    for card in hand:
        if trump and card.suit is trump:
            tricks += (HIGH_TRUMP if card.rank >= Rank.QUEEN else LOW_TRUMP)[column]
        else:
            tricks += SIDE_CARD.get(card.rank, LOW_SIDE_CARD)[column]
    return tricks


def choose_call(
    rules: Pickle, seat: int, hand: Cards, auction: Sequence[Called], legal: Sequence[Pass | Bid]
) -> Pass | Bid:
    """The highest bid that the hand can bear in its best suit, but never over a partner's."""
    bids = [call for call in legal if isinstance(call, Bid)]
    bidders = [called.seat for called in auction if isinstance(called.call, Bid)]
    if not bids or (bidders and bidders[-1] in rules.side(seat)):
        return PASS
    trump = max(Suit, key=lambda suit: likely_tricks(rules, hand, suit))
    worth = likely_tricks(rules, hand, trump) - CAUTION
    in_suit = [bid for bid in bids if bid.trump is trump] or bids
    safe = [bid for bid in in_suit if bid.tricks <= worth]
    if safe:
        return safe[-1]
    return PASS if PASS in legal else in_suit[0]


def choose_card(rules: Pickle, legal: Sequence[Card], trick: Cards, trump: Suit | None) -> Card:
    """Lead the best card. Later, take the trick if it is not the partner's, or else throw low."""
    trumps = [card for card in legal if trump and card.suit is trump]
    cheapest_first = sorted(legal, key=lambda card: (card in trumps, rules.height(card)))
    if not trick:  # Cash the highest card of a side suit, and keep trumps to win the lead back.
        return ([c for c in cheapest_first if c not in trumps] or cheapest_first)[-1]
    place = len(trick)
    winners = [c for c in cheapest_first if rules.trick_winner((*trick, c), trump) == place]
    if rules.partners and rules.trick_winner(trick, trump) == place - 2:
        # A joker may hand the trick to an opponent, so take the cheapest card that does not.
        keeps = (c for c in cheapest_first if rules.trick_winner((*trick, c), trump) == place - 2)
        return next(chain(keeps, winners), cheapest_first[0])
    if not winners:
        return cheapest_first[0]
    # With others still to play, a low winner would be overtaken, unless it trumps.
    is_last, trumps_in = place == rules.players - 1, winners[0].suit is not trick[0].suit
    return winners[0] if is_last or trumps_in else winners[-1]
