"""The way back from a view to a state: the public facts, with the unseen cards filled in."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from trickrules._support.members import overrides
from trickrules._support.tuples import replacing
from trickrules.cards import Card, Cards, in_order
from trickrules.sampling import ZoneKey, ZoneSampler, unseen_cards
from trickrules.tricks.card_play import (
    cards_lacking,
    cards_played,
    duties_in_force,
    seats_of_the_trick,
    seen_in,
    tricks_so_far,
)
from trickrules.tricks.course import play_of
from trickrules.tricks.deal import Deal
from trickrules.tricks.details import Details
from trickrules.tricks.duties import ruled_out
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.states import Bidding, Discarding, Finished, Passing, Playing, State
from trickrules.tricks.trick import Play
from trickrules.tricks.zones import unplayed
from trickrules.view import View

if TYPE_CHECKING:
    from random import Random

Zones: TypeAlias = Mapping[ZoneKey, Cards]


def any_state(view: View[AnyRuleBook]) -> State[Any]:
    """A state with this view's public facts. The unseen cards lie anywhere, voids or no voids."""
    unseen, zones = unseen_cards(view), {}
    for zone in view.zones:
        gap = zone.count - len(zone.cards)
        zones[zone.name, zone.owner], unseen = zone.cards + unseen[:gap], unseen[gap:]
    facts: Details[Any] = view.details
    notes, deal, hands = facts._notes, _deal_of(view, zones), _by_seat("hand", zones, view)
    if facts.phase == "auction":
        return Bidding(deal, facts.auction, hands, speaker=notes.speaker)
    if facts.phase in ("passing", "discard"):
        phase = Passing if facts.phase == "passing" else Discarding
        return phase(deal, facts.auction, hands, speaker=notes.speaker, owing=notes.owing)

    declared = deal.declared(facts.auction, facts.contract)
    play = seen_in(view, facts.tricks, view.rules.terms_of(declared))
    turn = play.turn if facts.to_play is None else facts.to_play
    play = attrs.evolve(play, hands=hands, turn=turn, earlier=notes.earlier, voids=notes.voids)
    if facts.phase == "play":
        return Playing(declared, play)
    return Finished(declared, play, view.winners, earlier_trick=facts.last_trick)


def _deal_of(view: View[AnyRuleBook], zones: Zones) -> Deal:
    facts: Details[Any] = view.details
    notes = facts._notes
    return Deal(
        number=facts.deal,
        dealer=facts.dealer,
        stock=zones.get(("stock", None), ()),
        scores=view.scores,
        last_result=facts.last_result,
        turned_up=zones.get(("trump" if notes.turned_trump else "turned up", None), ()),
        turned_trump=notes.turned_trump,
        discards=tuple(zones.get(("discard", seat), ()) for seat in range(len(view.scores))),
        pass_offset=facts.pass_offset,
        bonus=facts.bonus or (0,) * len(view.scores),
        deals_scored=notes.deals_scored,
        seen=notes.seen,
        carried=facts.carry if not facts.last_result and any(facts.carry) else (),
    )


def _by_seat(name: str, zones: Zones, view: View) -> tuple[Cards, ...]:
    return tuple([in_order(zones[name, seat]) for seat in range(len(view.scores))])


class Sampler:
    """The states that agree with all that one seat knows.

    `usual_legal_actions` is `TrickGame`'s, so that a house rule with its own can be told apart.
    """

    def __init__(self, view: View[AnyRuleBook], usual_legal_actions: object) -> None:
        self.view, self.example = view, any_state(view)
        self.play = play_of(view.rules, self.example)
        lacking = cards_lacking(self.play)
        if any(lacking) and overrides(view.rules, usual_legal_actions):
            lacking = _confirmed(view.rules, self.example, lacking)
        by_zone = {("hand", seat): cards for seat, cards in enumerate(lacking)}
        self.zones = ZoneSampler(view, by_zone, self._clues())

    def _clues(self) -> Iterator[tuple[Card, list[ZoneKey]]]:
        """Cards that are known to be with a seat, though its zones do not show them."""
        view, state, play = self.view, self.example, self.play
        deal = state.deal
        with_seat = [(each.seat, each.card) for each in deal._seen if each.may_be_discarded]
        if deal.pass_offset and view.seat is not None and not isinstance(state, Passing):
            receiver = (view.seat + deal.pass_offset) % len(deal.scores)
            if deal.discards[receiver]:
                kept = unplayed(view.details.passed, receiver, play)
                with_seat += [(receiver, card) for card in kept]
        for seat, card in dict.fromkeys(with_seat):
            if seat != view.seat and card not in view.zone("hand", seat).cards:
                yield card, [("hand", seat), ("discard", seat)]
        if not (isinstance(state, Bidding) or play.trick or play.finished):
            lead = view.rules.first_leader(state.deal)
            if isinstance(lead, Card) and lead not in view.zone("hand", play.turn).cards:
                yield lead, [("hand", play.turn)]

    def draw(self, rng: Random) -> State[Any]:
        """One of them, at random."""
        return self.state_with(self.zones.draw(rng), rng)

    def state_with(self, zones: Zones, rng: Random) -> State[Any]:
        """The state in which the cards lie so."""
        state, hands = self.example, _by_seat("hand", zones, self.view)
        deal: Any = attrs.evolve(
            state.deal,
            stock=zones.get(("stock", None), ()),
            discards=tuple([zones.get(("discard", seat), ()) for seat in range(len(hands))]),
            passed=tuple([self._passed_by(seat, zones, rng) for seat in range(len(hands))]),
        )
        if isinstance(state, Bidding):
            return attrs.evolve(state, deal=deal, hands=hands)
        return attrs.evolve(state, deal=deal, play=attrs.evolve(state.play, hands=hands))

    def _passed_by(self, giver: int, zones: Zones, rng: Random) -> Cards:
        """What a seat passed. If the viewer had no part in that, it is made up."""
        facts: Details[Any] = self.view.details
        if not facts.pass_offset:
            return ()
        receiver = (giver + facts.pass_offset) % len(self.view.scores)
        if facts.phase == "passing":
            return in_order(zones["passed", giver])
        if self.view.seat in (giver, receiver):
            return facts.passed if self.view.seat == giver else facts.received
        had = in_order(zones["hand", receiver]) + zones.get(("discard", receiver), ())
        had += cards_played(self.play, receiver)
        return in_order(rng.sample(had, facts._notes.pass_counts[giver]))


@attrs.frozen
class _ThisView:
    """A view as a key that only the same object matches. To compare two would cost a sample."""

    view: View[AnyRuleBook] = attrs.field(eq=id)


def sampler_for(view: View[AnyRuleBook], usual_legal_actions: object) -> Sampler:
    """A view's `Sampler`. The latest few are kept, since a search samples one view many times."""
    return _sampler_for(_ThisView(view), usual_legal_actions)


@lru_cache(maxsize=16)
def _sampler_for(key: _ThisView, usual_legal_actions: object) -> Sampler:
    return Sampler(key.view, usual_legal_actions)


def _confirmed(
    rules: AnyRuleBook, state: Any, lacking: tuple[frozenset[Card], ...]
) -> tuple[frozenset[Card], ...]:
    """Keep of `lacking` only what holds under a house rule that has its own `legal_actions`.

    A seat cannot hold a card if, with that in hand, one that it played would have been illegal.
    """
    play, confirmed = state.play, [set[Card]() for _ in lacking]
    hands = tuple(cards_played(play, seat) + hand for seat, hand in enumerate(play.hands))
    for lead, cards in tricks_so_far(play):
        for place, (seat, card) in enumerate(zip(seats_of_the_trick(lead), cards, strict=False)):
            trick, rest = cards[:place], [c for c in hands[seat][1:-1] if c not in lacking[seat]]
            doubted = ruled_out(card, duties_in_force(lead), trick, play.terms.ranking)
            for other in (doubted & lacking[seat]) - confirmed[seat]:
                supposed = tuple(map(in_order, replacing(hands, seat, (card, other, *rest))))
                then = attrs.evolve(lead, hands=supposed, turn=seat, trick=trick)
                if Play(card) not in rules.legal_actions(Playing(state.deal, then)):
                    confirmed[seat].add(other)
            hands = replacing(hands, seat, hands[seat][1:])
    return tuple(map(frozenset, confirmed))
