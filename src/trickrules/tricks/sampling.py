"""The way back from a view to a state: its public part, with the secrets filled in."""

from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, TypeAlias

import attrs

from trickrules import Card, Cards, View
from trickrules._support.caching import cached_by_identity
from trickrules._support.tuples import replacing
from trickrules.core.cards import in_order
from trickrules.core.sampling import ZoneKey, ZoneSampler, unseen_cards
from trickrules.tricks.calls import Auction, Called
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.course import terms_now
from trickrules.tricks.deal import Secrets
from trickrules.tricks.details import Details
from trickrules.tricks.duties import ruled_out
from trickrules.tricks.rule_book import AnyRuleBook
from trickrules.tricks.showing import unplayed
from trickrules.tricks.states import Bidding, Playing, State, card_play_of
from trickrules.tricks.tally import Tally
from trickrules.tricks.trick import Play
from trickrules.tricks.waiting import Sealing

Zones: TypeAlias = Mapping[ZoneKey, Cards]


@cached_by_identity(1)  # Many refusals may be explained from one view.
def any_state(view: View[AnyRuleBook]) -> State[Any]:
    """A state with this view's public facts. The unseen cards lie anywhere, voids or no voids."""
    unseen, zones = unseen_cards(view), {}
    for zone in view.zones:
        gap = zone.count - len(zone.cards)
        zones[zone.name, zone.owner], unseen = zone.cards + unseen[:gap], unseen[gap:]
    facts: Details[Any] = view.details
    state = _filled(facts._public, zones, passed=((),) * len(view.scores))
    if isinstance(state, Bidding):
        return attrs.evolve(state, auction=facts.auction)
    deal = attrs.evolve(state.deal, auction=facts.auction, contract=facts.contract)
    play = state.play._with(state.play.hands, terms_now(view.rules, deal, state.play.tally))
    return attrs.evolve(state, deal=deal, play=play)


def _filled(
    state: State[Any], zones: Zones, passed: tuple[Cards, ...], sealed: Auction = ()
) -> State[Any]:
    """A state with these hands and secrets in place of its own."""
    seats = range(len(passed))
    hands = tuple([in_order(zones["hand", seat]) for seat in seats])
    discards = tuple([zones.get(("discard", seat), ()) for seat in seats])
    secrets = Secrets(zones.get(("stock", None), ()), discards, passed, sealed)
    deal: Any = attrs.evolve(state.deal, secrets=secrets)
    if isinstance(state, Bidding):
        return attrs.evolve(state, deal=deal, hands=hands)
    return attrs.evolve(state, deal=deal, play=state.play._with(hands, state.play.terms))


class Sampler:
    """The states that agree with all that one seat knows."""

    def __init__(self, view: View[AnyRuleBook], *, goes_by_its_terms: bool) -> None:
        self.view, self.example = view, any_state(view)
        self.play = card_play_of(self.example)
        lacking = self.play._lacking()
        if any(lacking) and not goes_by_its_terms:
            lacking = _confirmed(view.rules, self.example, lacking)
        by_zone = {("hand", seat): cards for seat, cards in enumerate(lacking)}
        self.zones = ZoneSampler(view, by_zone | dict(self._never_discarded()), self._clues())

    def _never_discarded(self) -> Iterator[tuple[tuple[str, int], frozenset[Card]]]:
        """The cards that cannot lie face down in the pile of a seat that was asked just once."""
        deal, pack = self.example.deal, tuple(self.view.rules.pack)
        asked = [terms.seat for terms in deal.known.discard_terms]
        for terms in deal.known.discard_terms:
            if asked.count(terms.seat) == 1:
                cards = terms.never_face_down(pack, len(deal.discards[terms.seat]))
                yield ("discard", terms.seat), frozenset(cards)

    def _clues(self) -> Iterator[tuple[Card, list[ZoneKey]]]:
        """Cards that are known to be with a seat, though its zones do not show them."""
        view, state, play = self.view, self.example, self.play
        deal = state.deal
        with_seat = [(each.seat, each.card) for each in deal.known.seen if each.may_be_discarded]
        if deal.pass_offset and view.seat is not None and view.details.phase != "passing":
            receiver = deal._receiver_from(view.seat)
            if deal.discards[receiver]:
                kept = unplayed(view.details.passed, receiver, play)
                with_seat += [(receiver, card) for card in kept]
        for seat, card in dict.fromkeys(with_seat):
            if seat != view.seat and card not in view.zone("hand", seat).cards:
                yield card, [("hand", seat), ("discard", seat)]
        if not (isinstance(state, Bidding) or play.tally.tricks_before_set_up):
            lead = view.rules.first_leader(state.deal)
            if isinstance(lead, Card) and not any(lead in zone.cards for zone in view.zones):
                yield lead, [("hand", seat) for seat in _may_have_had_the_lead(play)]

    def draw(self, rng: Random) -> State[Any]:
        """One of them, at random."""
        return self.state_with(self.zones.draw(rng), rng)

    def state_with(self, zones: Zones, rng: Random) -> State[Any]:
        """The state in which the cards lie so."""
        passed = self.example.deal.passed
        if self.example.deal.pass_offset:
            passed = tuple([self._passed_by(seat, zones, rng) for seat in range(len(passed))])
        state = _filled(self.example, zones, passed)
        if isinstance(state, Bidding):
            if isinstance(state.waiting, Sealing):
                return _filled(state, zones, passed, self._sealed_calls(state, state.waiting, rng))
        elif state.play.tally.at_set_up:
            tally = _with_every_player(state.play.tally, state.play.seats, rng)
            return attrs.evolve(state, play=attrs.evolve(state.play, tally=tally))
        return state

    def _sealed_calls(self, state: Bidding, sealing: Sealing, rng: Random) -> Auction:
        """The viewer's own, and any legal call for each other seat that has sealed one."""
        sealed = []
        for seat in sealing.sealed_by:
            calls = self.view.rules.legal_calls(attrs.evolve(state, waiting=Sealing((seat,))))
            own = self.view.details.sealed_call if seat == self.view.seat else None
            sealed.append(Called(seat, own or rng.choice(tuple(calls))))
        return tuple(sealed)

    def _passed_by(self, giver: int, zones: Zones, rng: Random) -> Cards:
        """What a seat passed. If the viewer had no part in that, it is made up."""
        facts: Details[Any] = self.view.details
        receiver = self.example.deal._receiver_from(giver)
        if facts.phase == "passing":
            return in_order(zones["passed", giver])
        if self.view.seat in (giver, receiver):
            return facts.passed if self.view.seat == giver else facts.received
        had = in_order(zones["hand", receiver]) + zones.get(("discard", receiver), ())
        had += self.play.seen_to_play(receiver)
        return in_order(rng.sample(had, self.example.deal.known.passers.count(giver)))


def _may_have_had_the_lead(play: CardPlay) -> Iterator[int]:
    """The seat that led to the first trick, and those that sit out just before it."""
    seat = play.tally.tricks[0].leader if play.tally.tricks else play.seats[0]
    yield seat
    while (seat := (seat - 1) % len(play.hands)) in play.terms.sitting_out:
        yield seat


def _with_every_player(tally: Tally, seats: tuple[int, ...], rng: Random) -> Tally:
    """Share out the cards that were played before a `set_up`, which did not say by whom."""
    given, count = tally.at_set_up, tally.tricks_before_set_up
    assert given is not None
    left = [*(Counter(sum(given.taken, given.out)) - Counter(sum(given.played, ()))).elements()]
    if len(left) < sum([count - len(given.played[seat]) for seat in seats]):
        return tally
    rng.shuffle(left)
    earlier, played = [*given.played], [*tally.played]
    for seat in seats:
        known = len(earlier[seat])
        earlier[seat] += tuple([left.pop() for _ in range(count - known)])
        played[seat] = earlier[seat] + played[seat][known:]
    given = attrs.evolve(given, played=tuple(earlier))
    return attrs.evolve(tally, played=tuple(played), at_set_up=given)


def _confirmed(
    rules: AnyRuleBook, state: Any, lacking: tuple[frozenset[Card], ...]
) -> tuple[frozenset[Card], ...]:
    """Keep of `lacking` only what holds under a house rule that has its own `legal_actions`.

    A seat cannot hold a card if, with that in hand, one that it played would have been illegal.
    """
    play, confirmed = state.play, [set[Card]() for _ in lacking]
    for then, card in _replayed(play):
        seat = then.turn
        # The rest of its hand at the time. The last card makes room for one that is in doubt.
        later = play.seen_to_play(seat)[len(then.tally.played[seat]) + 1 :] + play.hands[seat]
        rest = [each for each in later[:-1] if each not in lacking[seat]]
        doubted = ruled_out(card, then.duties, then.trick, play.terms.ranking)
        for other in (doubted & lacking[seat]) - confirmed[seat]:
            hands = replacing(play.hands, seat, in_order((card, other, *rest)))
            supposed = Playing(state.deal, then._with(hands, then.terms))
            if Play(card) not in rules.legal_actions(supposed):
                confirmed[seat].add(other)
    return tuple(map(frozenset, confirmed))


def _replayed(play: CardPlay) -> Iterator[tuple[CardPlay, Card]]:
    """Each card that was seen to be played, and the position before it with today's hands."""
    given = play.tally.at_set_up
    tally = given.resumed() if given else Tally.empty(len(play.hands))
    for trick in (*play.tally.tricks, None):
        seats, cards = (trick.played_by, trick.cards) if trick else (play.seats, play.trick)
        for place, card in enumerate(cards):
            yield CardPlay(play.hands, seats, cards[:place], play.terms, tally), card
        tally = tally.after(trick, play.terms.ranking) if trick else tally
