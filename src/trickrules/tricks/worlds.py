"""The way back from a view to a state: the public facts, with the unseen cards filled in."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from trickrules._masks import BITS, cards_of, mask_of
from trickrules.cards import Card, Cards
from trickrules.rules import _overrides
from trickrules.sampling import ZoneKey, _Sampler
from trickrules.tricks.card_play import CardPlay, _resume
from trickrules.tricks.deal import Deal, DeclaredDeal
from trickrules.tricks.details import Details
from trickrules.tricks.states import Bidding, Finished, Playing
from trickrules.tricks.table import played_by, unplayed
from trickrules.tricks.trick import Play
from trickrules.view import View

if TYPE_CHECKING:
    from random import Random

    from trickrules.tricks.course import Book
    from trickrules.tricks.states import State


def any_state(view: View[Book]) -> State[Any]:
    """A state with this view's public facts. The unseen cards lie anywhere, voids or no voids."""
    seen = mask_of(card for zone in view.zones for card in zone.cards)
    unseen, zones = cards_of(mask_of(view.rules.pack) & ~seen), {}
    for zone in view.zones:
        gap = zone.count - len(zone.cards)
        zones[zone.name, zone.owner], unseen = zone.cards + unseen[:gap], unseen[gap:]
    return _state(view, zones, (((),) * view.rules.players))


class Worlds:
    """The states that agree with all that one seat knows."""

    def __init__(self, view: View[Book], usual_legal_actions: object) -> None:
        self.view, self.table = view, any_state(view)
        lacking: list[int] = []
        if not isinstance(self.table, Bidding):
            lacking = self.table.play._lacking()
            if _overrides(view.rules, usual_legal_actions):
                lacking = _confirmed(view.rules, self.table.deal, self.table.play, lacking)
        barred: dict[ZoneKey, int] = {("hand", seat): mask for seat, mask in enumerate(lacking)}
        self.sampler = _Sampler(view, barred, self._clues())

    def _clues(self) -> Iterator[tuple[Card, list[ZoneKey]]]:
        """Cards that are known to be with a seat, though its zones do not show them."""
        view, state, deal = self.view, self.table, self.table.deal
        with_seat = [(each.seat, each.card) for each in deal._seen if each.may_be_discarded]
        if view.seat is not None and view.details.phase != "passing":
            receiver = (view.seat + deal.pass_offset) % len(deal.scores)
            if deal.discards[receiver]:
                passed = view.details.passed
                kept = (
                    passed if isinstance(state, Bidding) else unplayed(passed, receiver, state.play)
                )
                with_seat += [(receiver, card) for card in kept]
        for seat, card in dict.fromkeys(with_seat):
            if seat != view.seat and card not in view.zone("hand", seat).cards:
                yield card, [("hand", seat), ("discard", seat)]
        if isinstance(state, Playing) and not (state.play.trick or state.play.finished):
            lead, hand = view.rules.first_leader(state.deal), view.zone("hand", state.play.turn)
            if isinstance(lead, Card) and lead not in hand.cards:
                yield lead, [("hand", state.play.turn)]

    def draw(self, rng: Random) -> State[Any]:
        """One of them, at random."""
        zones = self.sampler.draw(rng)
        return _state(self.view, zones, self._passed(zones, rng))

    def _passed(self, zones: Mapping[ZoneKey, Cards], rng: Random) -> tuple[Cards, ...]:
        """What each seat passed. Those passes that this seat had no part in are made up."""
        facts, viewer, players = self.view.details, self.view.seat, self.view.rules.players
        passed: list[Cards] = [()] * players
        for giver, count in enumerate(facts._notes.pass_counts):
            receiver = (giver + facts.pass_offset) % players
            if facts.phase == "passing":
                cards = zones["passed", giver]
            elif viewer in (giver, receiver):
                cards = facts.passed if viewer == giver else facts.received
            else:
                had = zones["hand", receiver] + zones.get(("discard", receiver), ())
                if not isinstance(self.table, Bidding):
                    had += played_by(receiver, self.table.play)
                cards = tuple(rng.sample(had, count))
            passed[giver] = tuple(sorted(cards))
        return tuple(passed)


def _state(
    view: View[Book], zones: Mapping[ZoneKey, Cards], passed: tuple[Cards, ...]
) -> State[Any]:
    facts: Details[Any] = view.details
    notes, seats = facts._notes, range(len(view.scores))
    deal = Deal(
        facts.deal,
        facts.dealer,
        zones.get(("stock", None), ()),
        view.scores,
        facts.last_result,
        turned_up=zones.get(("trump" if notes.turned_trump else "turned up", None), ()),
        turned_trump=notes.turned_trump,
        discards=tuple([zones.get(("discard", seat), ()) for seat in seats]),
        passed=passed,
        pass_offset=facts.pass_offset,
        bonus=facts.bonus or (0,) * len(seats),
        seen=notes.seen,
    )
    hands = tuple([zones["hand", seat] for seat in seats])
    if facts.phase not in ("play", "over"):
        return Bidding(deal, facts.auction, hands, speaker=notes.speaker, owed=notes.owed)
    declared, trick = deal.declared(facts.auction, facts.contract), view.zone("trick")
    if trick.cards:
        turn = trick.played_by[-1] + 1
    elif facts.tricks:
        turn = facts.tricks[-1].winner
    else:
        turn = (view.turn or 0) if facts.to_play is None else facts.to_play
    terms, masks = view.rules.terms_of(declared), tuple(map(mask_of, hands))
    play = _resume(masks, turn, trick.cards, facts.tricks, terms, notes.learnt, declared)
    if facts.phase == "play":
        return Playing(declared, play)
    return Finished(declared, play, view.winners, earlier_trick=facts.last_trick)


def _confirmed(
    rules: Book, deal: DeclaredDeal[Any], play: CardPlay, lacking: list[int]
) -> list[int]:
    """Keep of `lacking` only what holds under a house rule that has its own `legal_actions`.

    A seat cannot hold a card if, with that in hand, one that it played would have been illegal.
    """
    confirmed = [0] * len(lacking)
    tricks = [(trick.played_by, trick.cards) for trick in play.finished]
    hands = [played_by(seat, play) + play.hand(seat) for seat in range(len(lacking))]
    for number, (seats, cards) in enumerate([*tricks, (play._played_by, play.trick)]):
        for place, (seat, card) in enumerate(zip(seats, cards, strict=True)):
            then = _resume(
                (0,) * len(hands), seat, cards[:place], play.finished[:number], play.terms
            )
            doubted = then._setting.law.reveals(then.trick, card) & lacking[seat] & ~confirmed[seat]
            for other in cards_of(doubted):
                rest = (each for each in hands[seat][1:-1] if not BITS[each.index] & lacking[seat])
                held = [*map(mask_of, hands)]
                held[seat] = mask_of((card, other, *rest))
                supposed = _resume(tuple(held), seat, then.trick, then.finished, play.terms)
                if Play(card) not in rules.legal_actions(Playing(deal, supposed)):
                    confirmed[seat] |= BITS[other.index]
            hands[seat] = hands[seat][1:]
    return confirmed
