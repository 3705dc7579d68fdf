"""What a seat is shown of a deal: where the cards lie, who plays with whom, and on what terms."""

from collections import Counter
from typing import Any

import attrs

from trickrules import EVERYONE, Cards, Zone
from trickrules.core.rules import sides_of
from trickrules.core.zones import seen_from
from trickrules.tricks import choosing, course
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.contracts import Sides, ThrownIn, against_the_rest, called_cards, makes_sides
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.states import Bidding, Finished, State, card_play_of, laying_down
from trickrules.tricks.tally import Tally
from trickrules.tricks.terms import Terms
from trickrules.tricks.waiting import Passing


def zones_of(rules: AnyRuleBook, state: State[Any]) -> list[Zone]:
    """The hands by seat, then the tricks, and then whichever other piles this deal has."""
    deal, play = state.deal, card_play_of(state)
    zones = [*play.zones()]
    for seen in deal.known.seen:
        if not seen.may_be_discarded:
            hand = zones[seen.seat]
            zones[seen.seat] = attrs.evolve(hand, shown=(*hand.shown, seen.card))
    is_passing = isinstance(laying_down(state), Passing)
    for giver, cards in enumerate(deal.passed):
        if is_passing:
            zones.append(Zone("passed", cards, owner=giver, seen_by=(giver,)))
        # Once the receiver has discarded, the giver cannot tell which of the cards it kept.
        elif cards and not deal.discards[seat := deal._receiver_from(giver)]:
            zones[seat] = attrs.evolve(zones[seat], known_to={giver: unplayed(cards, seat, play)})
    for seat, cards in enumerate(deal.discards):
        if cards:
            shown = sum([each.shown for each in deal.known.discard_terms if each.seat == seat], ())
            zones.append(Zone("discard", cards, owner=seat, seen_by=(seat,), shown=shown))
    if deal.turned_up:
        name = "trump" if deal.turned_trump else "turned up"
        zones.append(Zone(name, deal.turned_up, seen_by=EVERYONE))
    # A game that deals the whole pack has no zone for a stock. Any other has, even when empty.
    if deal.stock or len(rules.pack) > rules.players * rules.cards_dealt(deal.number):
        zones.append(Zone("stock", deal.stock, layout="pile"))
    return zones


def unplayed(cards: Cards, seat: int, play: CardPlay) -> Cards:
    """Those of some cards that a seat has not played. Of two copies, it may have played either."""
    return tuple((Counter(cards) - Counter(play.seen_to_play(seat))).elements())


def true_sides(rules: AnyRuleBook, state: State[Any]) -> Sides:
    """The sides of a state's deal, secret or not. Until its play begins, those of the match."""
    if isinstance(state, Bidding) or not makes_sides(state.deal.contract):
        return sides_of(rules)
    return against_the_rest(state.deal.contract.side(state.play), rules.players)


def known_sides(rules: AnyRuleBook, state: State[Any], viewer: int | None) -> Sides:
    """The sides as far as a seat knows them. Any seat that may yet be a partner stands alone."""
    if isinstance(state, Bidding | Finished) or not (called := called_cards(state.deal.contract)):
        return true_sides(rules, state)
    zones = [seen_from(viewer, zone) for zone in zones_of(rules, state)]
    seen = [card for zone in zones for card in zone.cards]
    if all(seen.count(card) == rules.pack.count(card) for card in called):
        return true_sides(rules, state)
    play, contract = state.play, state.deal.contract
    hands = [zone.cards for zone in zones if zone.name == "hand"]
    had = [hand + play.seen_to_play(seat) for seat, hand in enumerate(hands)]
    side = contract.side(CardPlay(tuple(had), play.seats, (), play.terms, Tally.empty(len(had))))
    others = [(seat,) for seat in range(rules.players) if seat not in side]
    return tuple(sorted(filter(None, [side, *others])))


def terms_in_sight(rules: AnyRuleBook, state: State[Any]) -> Terms:
    """The terms by which players sort their hands. They may be settled before the last discard."""
    if not isinstance(state, Bidding):
        return state.play.terms
    while waiting := laying_down(state):
        state = course.act_before_the_play(rules, state, choosing.choices(state, waiting)[0])
    if not tuple(rules.legal_calls(state)):
        contract = rules.contract_of(state)
        if not isinstance(contract, ThrownIn):
            return rules.terms_of(state.deal.declared(state.auction, contract))
    ranking = rules.ranking_before_play
    return Terms(attrs.evolve(ranking, trump=state.deal.turned_trump or ranking.trump))
