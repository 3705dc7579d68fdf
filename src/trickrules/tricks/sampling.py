"""The way back from a view to a state: the public facts, with the unseen cards filled in."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from trickrules._support.members import overrides
from trickrules._support.tuples import replacing
from trickrules.core.cards import Card, Cards, in_order
from trickrules.core.sampling import ZoneKey, ZoneSampler, unseen_cards
from trickrules.core.view import View
from trickrules.tricks.calls import Auction, Called
from trickrules.tricks.card_play import (
    CardPlay,
    cards_lacking,
    duties_in_force,
    seats_of_the_trick,
    seen_to_play,
    terms_now,
    tricks_before_set_up,
    tricks_so_far,
)
from trickrules.tricks.course import play_of
from trickrules.tricks.deal import Deal
from trickrules.tricks.details import Details
from trickrules.tricks.duties import ruled_out
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.states import Bidding, Discarding, Finished, Passing, Playing, Sealing, State
from trickrules.tricks.trick import Play, leader_after
from trickrules.tricks.zones import unplayed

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
    if facts.phase not in ("play", "over"):
        return _before_the_play(view, Bidding(deal, facts.auction, hands, speaker=notes.speaker))
    declared = deal.declared(facts.auction, facts.contract)
    terms = terms_now(view.rules.terms_of(declared), facts.tricks, notes.earlier)
    turn = leader_after(facts.tricks[-1]) if facts.tricks else 0  # Once the match is over.
    turn, trick = turn if facts.to_play is None else facts.to_play, zones["trick", None]
    play = CardPlay(hands, turn, trick, facts.tricks, terms, notes.earlier, notes.voids)
    if facts.phase == "play":
        return Playing(declared, play)
    return Finished(declared, play, view.winners, trick_of_the_deal_before=facts.last_trick)


def _before_the_play(view: View[AnyRuleBook], state: Bidding) -> Bidding:
    """The phase that the view is in. Of the sealed calls, it has only the viewer's own."""
    facts: Details[Any] = view.details
    notes = facts._notes
    if facts.phase == "passing":
        return state._asking(Passing, notes.owing, duties=notes.pass_duties)
    if facts.phase == "discard":
        return state._asking(Discarding, notes.owing, draws=notes.draws)
    if notes.sealed_by is None:
        return state
    own = [
        Called(seat, facts.sealed_call)
        for seat in notes.sealed_by
        if seat == view.seat and facts.sealed_call
    ]
    return state._asking(Sealing, notes.owing, sealed=tuple(own))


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
        discard_terms=notes.discard_terms,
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
        self.zones = ZoneSampler(view, by_zone | dict(self._never_discarded()), self._clues())

    def _never_discarded(self) -> Iterator[tuple[tuple[str, int], frozenset[Card]]]:
        """The cards that cannot lie face down in the pile of a seat that was asked just once."""
        deal, pack = self.example.deal, tuple(self.view.rules.pack)
        asked = [terms.seat for terms in deal._discard_terms]
        for terms in deal._discard_terms:
            if asked.count(terms.seat) == 1:
                cards = terms.never_face_down(pack, len(deal.discards[terms.seat]))
                yield ("discard", terms.seat), frozenset(cards)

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
        if not (isinstance(state, Bidding) or tricks_before_set_up(play)):
            lead = view.rules.first_leader(state.deal)
            if isinstance(lead, Card) and not any(lead in zone.cards for zone in view.zones):
                yield lead, [("hand", seat) for seat in _may_have_had_the_lead(play)]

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
        if isinstance(state, Sealing):
            state = attrs.evolve(state, deal=deal, hands=hands)
            return attrs.evolve(state, sealed=self._sealed_calls(state, rng))
        if isinstance(state, Bidding):
            return attrs.evolve(state, deal=deal, hands=hands)
        play = attrs.evolve(state.play, hands=hands)
        if play._earlier:
            earlier = play._earlier.with_every_player(seats_of_the_trick(play), rng)
            play = attrs.evolve(play, earlier=earlier)
        return attrs.evolve(state, deal=deal, play=play)

    def _sealed_calls(self, state: Sealing, rng: Random) -> Auction:
        """The viewer's own, and any legal call for each other seat that has sealed one."""
        known, sealed = {each.seat: each for each in state._sealed}, []
        for seat in self.view.details._notes.sealed_by:
            calls = self.view.rules.legal_calls(attrs.evolve(state, owing=(seat,)))
            sealed.append(known.get(seat) or Called(seat, rng.choice(tuple(calls))))
        return tuple(sealed)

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
        had += seen_to_play(self.play, receiver)
        return in_order(rng.sample(had, facts._notes.pass_counts[giver]))


def _may_have_had_the_lead(play: CardPlay) -> Iterator[int]:
    """The seat that led to the first trick, and those that sit out just before it."""
    seat = play._finished[0].leader if play._finished else seats_of_the_trick(play)[0]
    yield seat
    while (seat := (seat - 1) % len(play.hands)) in play.terms.sitting_out:
        yield seat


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
    hands = tuple(seen_to_play(play, seat) + hand for seat, hand in enumerate(play.hands))
    for lead, cards in tricks_so_far(play):
        for place, (seat, card) in enumerate(zip(seats_of_the_trick(lead), cards, strict=False)):
            # The hand starts with the card played, and its last card makes room for one in doubt.
            trick, between = cards[:place], hands[seat][1:-1]
            rest = [each for each in between if each not in lacking[seat]]
            doubted = ruled_out(card, duties_in_force(lead), trick, play.terms.ranking)
            for other in (doubted & lacking[seat]) - confirmed[seat]:
                supposed = tuple(map(in_order, replacing(hands, seat, (card, other, *rest))))
                then = attrs.evolve(lead, hands=supposed, turn=seat, trick=trick)
                if Play(card) not in rules.legal_actions(Playing(state.deal, then)):
                    confirmed[seat].add(other)
            hands = replacing(hands, seat, hands[seat][1:])
    return tuple(map(frozenset, confirmed))
