"""The way back from a view to a state: the public facts, with the unseen cards filled in."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from trickrules._masks import BITS, cards_of, mask_of
from trickrules._quick import changed
from trickrules.cards import PACK_54, Card, Cards
from trickrules.rules import _overrides
from trickrules.sampling import ZoneKey, _Sampler
from trickrules.tricks._setting import Learnt
from trickrules.tricks.card_play import CardPlay, _resume
from trickrules.tricks.deal import DeclaredDeal, fresh_deal
from trickrules.tricks.details import Details
from trickrules.tricks.states import Finished, Playing, _new_bidding, _new_playing
from trickrules.tricks.table import played_by, unplayed
from trickrules.tricks.trick import Play
from trickrules.view import View

if TYPE_CHECKING:
    from random import Random

    from trickrules.tricks.course import Book
    from trickrules.tricks.states import State


class Frame:
    """The public part of the state behind a view, ready to take the cards."""

    def __init__(self, view: View[Book], zones: Mapping[ZoneKey, Cards], stock: Cards) -> None:
        facts: Details[Any] = view.details
        self.view, self.facts, self.seats, notes = (
            view,
            facts,
            range(len(view.scores)),
            facts._notes,
        )
        deal = fresh_deal(facts.deal, facts.dealer, stock, view.scores, facts.last_result)
        self.deal = changed(
            deal,
            turned_up=zones.get(("trump" if notes.turned_trump else "turned up", None), ()),
            turned_trump=notes.turned_trump,
            pass_offset=facts.pass_offset,
            bonus=facts.bonus or deal.bonus,
            seen=notes.seen,
            carried=facts.carry if not facts.last_result and any(facts.carry) else (),
        )
        self.has_discards = any([name == "discard" for name, _ in zones])  # noqa: C419
        self.table: CardPlay | None = None  # The tricks, with no hands. The auction has none.
        if facts.phase in ("play", "over"):
            self.deal = self.deal.declared(facts.auction, facts.contract)
            trick, terms = zones["trick", None], view.rules.terms_of(self.deal)
            if facts.to_play is not None:
                turn = facts.to_play
            elif trick:
                turn = view.zone("trick").played_by[-1] + 1
            else:
                turn = facts.tricks[-1].winner if facts.tricks else view.turn or 0
            empty = (0,) * len(self.seats)
            self.table = _resume(empty, turn, trick, facts.tricks, terms, notes.learnt)

    def fill(
        self, hands: Sequence[int], piles: Mapping[ZoneKey, Cards], passed: tuple[Cards, ...]
    ) -> State[Any]:
        """The state with these cards."""
        facts, notes = self.facts, self.facts._notes
        discards, stock = self.deal.discards, piles.get(("stock", None), ())
        if self.has_discards:
            discards = tuple([piles.get(("discard", seat), ()) for seat in self.seats])
        deal: Any = changed(self.deal, stock=stock, discards=discards, passed=passed)
        if self.table is None:
            held = tuple(map(cards_of, hands))
            return _new_bidding(deal, facts.auction, held, notes.speaker, notes.owed)
        play = self.table._dealt(tuple(hands), deal)
        if facts.phase == "play":
            return _new_playing(deal, play)
        return Finished(deal, play, self.view.winners, earlier_trick=facts.last_trick)


def any_state(view: View[Book]) -> State[Any]:
    """A state with this view's public facts. The unseen cards lie anywhere, voids or no voids."""
    seen = mask_of(card for zone in view.zones for card in zone.cards)
    unseen, zones = cards_of(mask_of(view.rules.pack) & ~seen), {}
    for zone in view.zones:
        gap = zone.count - len(zone.cards)
        zones[zone.name, zone.owner], unseen = zone.cards + unseen[:gap], unseen[gap:]
    frame = Frame(view, zones, zones.get(("stock", None), ()))
    hands = [mask_of(zones["hand", seat]) for seat in frame.seats]
    return frame.fill(hands, zones, frame.deal.passed)


class Worlds:
    """The states that agree with all that one seat knows."""

    def __init__(self, view: View[Book], usual_legal_actions: object) -> None:
        self.view, self.sampler = view, _Sampler(view)
        # The terms may go by the size of the stock, but not by its cards.
        stock = PACK_54[:1] * self.sampler.gaps.get(("stock", None), 0)
        self.frame = Frame(view, self.sampler.known, stock)
        lacking = self.frame.table._lacking() if self.frame.table else []
        if any(lacking) and _overrides(view.rules, usual_legal_actions):
            state: Any = any_state(view)
            lacking = _confirmed(view.rules, state.deal, state.play, lacking)
        self.sampler.restrict(
            {("hand", seat): mask for seat, mask in enumerate(lacking)}, self._clues()
        )

    def _clues(self) -> Iterator[tuple[Card, list[ZoneKey]]]:
        """Cards that are known to be with a seat, though its zones do not show them."""
        view, deal, table = self.view, self.frame.deal, self.frame.table
        with_seat = [(each.seat, each.card) for each in deal._seen if each.may_be_discarded]
        if deal.pass_offset and view.seat is not None and view.details.phase != "passing":
            receiver, passed = (
                (view.seat + deal.pass_offset) % len(deal.scores),
                view.details.passed,
            )
            if ("discard", receiver) in self.sampler.known:
                kept = unplayed(passed, receiver, table) if table else passed
                with_seat += [(receiver, card) for card in kept]
        for seat, card in dict.fromkeys(with_seat):
            if seat != view.seat and card not in view.zone("hand", seat).cards:
                yield card, [("hand", seat), ("discard", seat)]
        if table and isinstance(deal, DeclaredDeal) and not (table._trick or table.finished):
            lead = view.rules.first_leader(deal)
            if isinstance(lead, Card) and lead not in view.zone("hand", table.turn).cards:
                yield lead, [("hand", table.turn)]

    def draw(self, rng: Random) -> State[Any]:
        """One of them, at random."""
        return self.state(*self.deal(rng), rng)

    def deal(self, rng: Random) -> tuple[list[int], dict[ZoneKey, Cards]]:
        """The cards of one of them: the hands as masks, and the other zones."""
        return self.sampler.draw_hands(rng, len(self.frame.seats))

    def state(
        self, hands: Sequence[int], piles: Mapping[ZoneKey, Cards], rng: Random
    ) -> State[Any]:
        """The state with the cards that `deal` gave."""
        deal = self.frame.deal
        passed = self._passed(hands, piles, rng) if deal.pass_offset else deal.passed
        return self.frame.fill(hands, piles, passed)

    def _passed(
        self, hands: Sequence[int], piles: Mapping[ZoneKey, Cards], rng: Random
    ) -> tuple[Cards, ...]:
        """What each seat passed. Those passes that this seat had no part in are made up."""
        facts, viewer, table = self.view.details, self.view.seat, self.frame.table
        passed = []
        for giver, count in enumerate(facts._notes.pass_counts):
            receiver = (giver + facts.pass_offset) % len(hands)
            if facts.phase == "passing":
                cards = piles["passed", giver]
            elif viewer in (giver, receiver):
                cards = facts.passed if viewer == giver else facts.received
            else:
                had = cards_of(hands[receiver]) + piles.get(("discard", receiver), ())
                cards = tuple(
                    rng.sample(had + (played_by(receiver, table) if table else ()), count)
                )
            passed.append(tuple(sorted(cards)))
        return tuple(passed)


_latest: Worlds | None = None


def worlds_of(view: View[Book], usual_legal_actions: object) -> Worlds:
    """A search samples one view again and again, so the latest view's preparation is kept."""
    global _latest
    worlds = _latest
    if worlds is None or worlds.view is not view:
        worlds = _latest = Worlds(view, usual_legal_actions)
    return worlds


def _confirmed(
    rules: Book, deal: DeclaredDeal[Any], play: CardPlay, lacking: list[int]
) -> list[int]:
    """Keep of `lacking` only what holds under a house rule that has its own `legal_actions`.

    A seat cannot hold a card if, with that in hand, one that it played would have been illegal.
    """
    confirmed, start = [0] * len(lacking), Learnt(earlier=play._setting.learnt.earlier)
    tricks = [(trick.played_by, trick.cards) for trick in play._finished]
    hands = [played_by(seat, play) + play.hand(seat) for seat in range(len(lacking))]
    for number, (seats, cards) in enumerate([*tricks, (play._played_by, play.trick)]):
        for place, (seat, card) in enumerate(zip(seats, cards, strict=True)):
            then = _resume(
                (0,) * len(hands), seat, cards[:place], play._finished[:number], play.terms, start
            )
            doubted = then._setting.law.reveals(then.trick, card) & lacking[seat] & ~confirmed[seat]
            for other in cards_of(doubted):
                rest = (each for each in hands[seat][1:-1] if not BITS[each.index] & lacking[seat])
                held = [*map(mask_of, hands)]
                held[seat] = mask_of((card, other, *rest))
                supposed = _resume(tuple(held), seat, then.trick, then._finished, play.terms, start)
                if Play(card) not in rules.legal_actions(Playing(deal, supposed)):
                    confirmed[seat] |= BITS[other.index]
            hands[seat] = hands[seat][1:]
    return confirmed
