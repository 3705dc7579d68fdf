"""Small games whose answers are known, to test a study's statistics on."""

from typing import ClassVar, NamedTuple

import attrs

import trickrules as tr
from trickrules import options
from trickrules.tricks import Bid, Contract, Pass, Score, ThrownIn, TrickGame

PACK = tr.parse_cards("2C 3C 4C 5C 6C 7C")


@attrs.frozen
class Cut(TrickGame):
    """Two players turn up a card each, and the higher scores 2. Nobody has a choice."""

    players: ClassVar[int] = 2
    pack: ClassVar[tr.Cards] = PACK
    dealers_bonus: int = options.number(0, "What the dealer gets for nothing.", low=0, high=99)
    deals: int = options.number(3, "How many make a match.", low=1, high=10**6)

    def cards_dealt(self, number):
        return 1

    def score_play(self, deal, play):
        seats = enumerate(play.tricks_won)
        return [Score(2 * won + self.dealers_bonus * (seat == deal.dealer)) for seat, won in seats]

    def is_won(self, deal):
        return deal.deals_scored == self.deals


@attrs.frozen
class Dare(Cut):
    """The dealer's left bids to win the trick, or passes and throws the deal in."""

    all_calls: ClassVar[tuple] = (Pass(), Bid(1, None))

    def legal_calls(self, state):
        return () if state.auction else self.all_calls

    def contract_of(self, state):
        [called] = state.auction
        return ThrownIn() if called.call == Pass() else Contract(called.seat, 1, None)


@attrs.frozen
class Take(Cut):
    """The dealer's left bids 0, 1 or 2, and scores that much on top: 2 is plainly best."""

    all_calls: ClassVar[tuple] = (Bid(0, None), Bid(1, None), Bid(2, None))
    worth: int = options.number(1, "What each step of the bid scores.", low=0, high=9)

    def legal_calls(self, state):
        return () if state.auction else self.all_calls

    def score_play(self, deal, play):
        [called] = deal.auction
        seats = enumerate(play.tricks_won)
        gift = self.worth * called.call.tricks
        return [Score(2 * won + gift * (seat == called.seat)) for seat, won in seats]


@attrs.frozen
class Pick(tr.Action):
    number: int

    def __str__(self):
        return f"pick {self.number}"


class Turn(NamedTuple):
    """A deal of `Draw`. Each seat has a `luck` of its own, from 0 to 51."""

    number: int
    dealer: int
    totals: tuple[int, ...]
    luck: tuple[int, ...]


HEIGHTS = {card: height for height, card in enumerate(tr.PACK_52)}


@attrs.frozen
class Draw(tr.MatchRules):
    """Each seat draws a card, the dealer picks a number, and `pays` says what a seat scores.

    A deal is one move, so that a test can afford many studies.
    """

    players: int = 4
    deals: int = 5
    picks: int = 1
    partners: bool = False
    first_dealer: int = 0

    all_actions: ClassVar[tuple] = (Pick(0), Pick(1), Pick(2))

    def start(self, decks):
        return self._dealt(0, (0,) * self.players, decks[0])

    def _dealt(self, number, totals, deck):
        luck = tuple(HEIGHTS[card] for card in deck[: self.players])
        return Turn(number, (self.first_dealer + number) % self.players, totals, luck)

    def advance(self, state, action, decks):
        totals = tuple(
            total + sum(self.pays(state, each, action.number) for each in self.side(seat))
            for seat, total in enumerate(state.totals)
        )
        return self._dealt(state.number + 1, totals, decks[state.number + 1])

    def turn(self, state):
        return state.dealer if state.number < self.deals else None

    def legal_actions(self, state):
        return self.all_actions[: self.picks] if state.number < self.deals else ()

    def scores(self, state):
        return state.totals

    def zones(self, state):
        return ()

    def details(self, state, seat):
        return state._replace(luck=())

    def sample(self, view, rng):
        return view.details._replace(luck=tuple(rng.sample(range(52), self.players)))

    def ends_deal(self, before, after):
        return True

    def side(self, seat):
        return (seat % 2, seat % 2 + 2) if self.partners else (seat,)


def draw(pays, **options):
    """`Draw`, where `pays` takes the turn, a seat and the number that was picked."""
    return type("Draw", (Draw,), {"pays": staticmethod(pays)})(**options)


# What `Draw` may pay. Under these, no seat and no pick does better than another in the long run.


def plain_luck(turn, seat, pick):
    return 1 + (turn.luck[seat] + 17 * pick) % 52 // 4


def rare_bonus(turn, seat, pick):
    return 1 + 200 * (turn.luck[seat] == pick)


def leader_runs_away(turn, seat, pick):
    is_leading = turn.totals[seat] == max(turn.totals) > min(turn.totals)
    return plain_luck(turn, seat, pick) + 20 * is_leading


def wild_dealer(turn, seat, pick):
    stake = 50 if seat == turn.dealer else 1
    return 100 + stake * (-1) ** (turn.luck[seat] + pick)


# Under these, one does.


def seat_0_gets_5(turn, seat, pick):
    return plain_luck(turn, seat, pick) + 5 * (seat == 0)


def dealer_gets_5(turn, seat, pick):
    return plain_luck(turn, seat, pick) + 5 * (seat == turn.dealer)


def each_step_picked_pays_5(turn, seat, pick):
    return plain_luck(turn, seat, pick) + 5 * pick * (seat == turn.dealer)


def first_bot(view, rng):
    return view.legal_actions[0]


def last_bot(view, rng):
    return view.legal_actions[-1]


def bids_with_a_high_card(view, rng):
    """In `Dare` it bids with the 6 or the 7: one deal in three."""
    [card] = [card for zone in view.zones if zone.owner == view.seat for card in zone.cards][:1]
    return view.legal_actions[-1 if card.rank >= 6 else 0]
