"""The rules of Oh Hell."""

from collections.abc import Iterator
from random import Random

import attrs

import trickrules as tr
from tests.plain.oh_hell.facts import BidMade, DealScored, Details
from tests.plain.oh_hell.state import BIDS, Bid, Bidding, Deal, Playing, State
from trickrules import options
from trickrules.tricks import (
    CardPlay,
    Play,
    Ranking,
    Terms,
    Trick,
    deal_events,
    deal_hands,
    explain_play,
)


@attrs.frozen(kw_only=True)
class OhHell(tr.Rules[State, Bid | Play, Details]):
    players: int = options.number(4, "3 to 7", low=3, high=7)
    first_dealer: int = options.seat(0, "the seat that deals first")
    hand_sizes: tuple[int, ...] = options.numbers(
        lambda rules: tuple(range(min(10, 51 // rules.players), 0, -1)),
        "one for each deal; by default from the largest, at most 10, down to 1",
        low=1,
        high=lambda rules: 51 // rules.players,  # One card must be left to turn up.
    )
    all_actions = (*BIDS, *map(Play, tr.PACK_52))

    def dealer(self, number: int) -> int:
        return (self.first_dealer + number) % self.players

    def deal(
        self, decks: tr.Decks, number: int, scores: tuple[int, ...], last: Trick | None
    ) -> State:
        dealer, size = self.dealer(number), self.hand_sizes[number]
        hands, rest = deal_hands(decks[number], players=self.players, size=size, dealer=dealer)
        deal = Deal(number, scores, rest[0], rest[1:], last)
        return Bidding(deal, (None,) * self.players, hands, turn=(dealer + 1) % self.players)

    def start(self, decks: tr.Decks) -> State:
        return self.deal(decks, 0, (0,) * self.players, None)

    def turn(self, state: State) -> int | None:
        if isinstance(state, Bidding):
            return state.turn
        return None if state.play.is_over else state.play.turn

    def legal_actions(self, state: State) -> tuple[Bid | Play, ...]:
        if isinstance(state, Playing):
            return state.play.legal_plays()
        size, others = len(state.hands[0]), sum(bid or 0 for bid in state.bids)
        barred = size - others if state.turn == self.dealer(state.deal.number) else None
        return tuple(bid for bid in BIDS[: size + 1] if bid.tricks != barred)

    def explain(self, view: "tr.View[OhHell]", action: Bid | Play) -> tr.Refusal | None:
        if isinstance(action, Bid) != (None in view.details.bids):
            return tr.Refusal("wrong_phase", "You must bid first, and then play cards.")
        if isinstance(action, Play):
            return explain_play(view, action.card)
        size = self.hand_sizes[view.details.deal]
        if action.tricks > size:
            return tr.Refusal("bid_too_high", f"You must bid {size} or less.", {"highest": size})
        message = f"You cannot bid {action.tricks}: the dealer may not make the bids total {size}."
        return tr.Refusal("bids_would_add_up", message, {"barred": action.tricks})

    def advance(self, state: State, action: Bid | Play, decks: tr.Decks) -> State:
        deal = state.deal
        if isinstance(state, Bidding):
            assert isinstance(action, Bid)
            bids = (*state.bids[: state.turn], action.tricks, *state.bids[state.turn + 1 :])
            left = (state.turn + 1) % self.players
            if None in bids:
                return Bidding(deal, bids, state.hands, left)
            terms = Terms(Ranking(deal.turned_up.suit))
            return Playing(deal, bids, CardPlay.start(state.hands, left, terms))
        assert isinstance(action, Play)
        play = state.play.after(action.card)
        if not play.is_over:
            return Playing(deal, state.bids, play)
        results = zip(deal.scores, state.bids, play.tricks_won, strict=True)
        scores = tuple(total + won + (10 if won == bid else 0) for total, bid, won in results)
        if deal.number + 1 == len(self.hand_sizes):
            return Playing(attrs.evolve(deal, scores=scores), state.bids, play)
        return self.deal(decks, deal.number + 1, scores, play.finished[-1])

    def scores(self, state: State) -> tuple[int, ...]:
        return state.deal.scores

    def zones(self, state: State) -> Iterator[tr.Zone]:
        yield from state.play.zones()
        yield tr.Zone("trump", (state.deal.turned_up,), seen_by=tr.EVERYONE)
        yield tr.Zone("stock", state.deal.stock, layout="pile")

    def details(self, state: State, seat: int | None) -> Details:
        deal, play = state.deal, state.play
        return Details(deal.number, state.bids, play.tricks_won, play.finished, deal.last_trick)

    def recap(self, state: State) -> list[tr.Zone]:
        last = state.play.finished[-1] if state.play.finished else state.deal.last_trick
        return [last.zone()] if last else []

    def opening_events(self, state: State) -> Iterator[tr.Event]:
        yield from deal_events(state.deal.number, self.dealer(state.deal.number), state.play.hands)

    def events(self, before: State, action: Bid | Play, after: State) -> Iterator[tr.Event]:
        if isinstance(action, Bid):
            yield BidMade(before.play.turn, action.tricks)
            return
        yield from before.play.events(action.card)
        if after.deal != before.deal:
            yield DealScored(after.deal.scores)
        if isinstance(after, Bidding):
            yield from self.opening_events(after)

    def sample(self, view: "tr.View[OhHell]", rng: Random) -> State:
        facts, terms = view.details, Terms(Ranking(view.zone("trump").cards[0].suit))
        play, stock = CardPlay.sample(view, facts.tricks, rng, terms=terms)
        deal = Deal(facts.deal, view.scores, view.zone("trump").cards[0], stock, facts.last_trick)
        if None in facts.bids:
            return Bidding(deal, facts.bids, play.hands, play.turn)
        return Playing(deal, facts.bids, play)
