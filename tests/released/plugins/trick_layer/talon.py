"""Two players who draw from a talon, with every way to move a card between tricks.

The winner of a trick takes the card that is turned up, and the loser the next of the stock. The
seat on lead may show a couple, rob the turned-up card with a jack, or close the talon.
"""

import attrs

import trickrules as tr
from trickrules import Rank, Suit, options
from trickrules.tricks import (
    FOLLOW_SUIT,
    HEAD_THE_TRICK,
    PLAY_A_TRUMP,
    Call,
    Ranking,
    Score,
    Terms,
    TrickGame,
)

POINTS = {Rank.ACE: 11, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2}


@attrs.frozen
class Couple(Call):
    """Show a king and queen, whose suit becomes trump."""

    suit: Suit

    def __str__(self):
        return f"couple {self.suit}"

    @property
    def cards(self):
        return tr.Card(Rank.QUEEN, self.suit), tr.Card(Rank.KING, self.suit)


@attrs.frozen
class Rob(Call):
    def __str__(self):
        return "rob"


@attrs.frozen
class Close(Call):
    def __str__(self):
        return "close"


@attrs.frozen
class Standing:
    """A contract that is no `Contract`. `called` is the seat that closed the talon."""

    trump: Suit
    called: int | None = None
    sides: str = "face up"
    deals: bool = True


@attrs.frozen(kw_only=True)
class Talon(TrickGame[Couple | Rob | Close, Standing]):
    players, pack = 2, tuple(card for card in tr.PACK_52 if card.rank in POINTS)
    called: int = options.number(45, "the count at which a deal is called off", low=1, high=200)
    rounds: int = options.number(1, "how many deals are played", low=1, high=9)

    all_declarations = (*map(Couple, Suit), Rob(), Close())

    def sides(self, deal, play):
        """What lies on each side of the table."""
        return [sum(each) for each in zip(play.points, deal.bonus, strict=True)]

    def deals(self, deal):
        """Whether the talon still deals cards."""
        return deal.contract.deals and bool(deal.turned_up)

    def cards_dealt(self, number):
        return 4

    def after_deal(self, state):
        return state.turn_up(for_trump=True)

    def contract_of(self, state):
        return Standing(state.deal.turned_trump)

    def terms_of(self, deal):
        duties = [] if self.deals(deal) else [FOLLOW_SUIT, PLAY_A_TRUMP, HEAD_THE_TRICK]
        return Terms(Ranking(deal.contract.trump, points=POINTS), duties=duties)

    def legal_declarations(self, state):
        return [call for call in self.all_declarations if not self.explain_declaration(state, call)]

    def explain_declaration(self, state, call):
        hand = state.hand(state.play.turn)
        if any(each.call == call for each in state.deal.auction):
            return tr.Refusal("said_before", "That has been declared already.")
        if isinstance(call, Couple):
            lacking = tuple(card for card in call.cards if card not in hand)
            return tr.Refusal("no_couple", "You lack it.", {"cards": lacking}) if lacking else None
        if not self.deals(state.deal):
            return tr.Refusal("talon_closed", "The talon is closed or used up.")
        if call == Rob() and not jacks(hand):
            return tr.Refusal("no_jack", "You need a jack.")
        return None

    def after_declaration(self, state, call):
        seat, standing = state.play.turn, state.deal.contract
        if isinstance(call, Couple):
            standing = attrs.evolve(standing, trump=call.suit)
            return state.show(seat, call.cards).award(seat, 20).amend(standing)
        if call == Rob():
            return state.exchange(seat, jacks(state.hand(seat))[0]).award(1 - seat, 1)
        return state.amend(attrs.evolve(standing, called=seat, sides="face down", deals=False))

    def after_trick(self, state):
        if not self.deals(state.deal):
            return state
        winner = state.play.turn
        if len(state.deal.stock) == 1:  # The loser's draw falls on the card that is turned up.
            return state.draw(winner).draw(1 - winner)
        return state.pick_up(winner).draw(1 - winner).turn_up()

    def ends_early(self, state):
        return max(self.sides(state.deal, state.play)) >= self.called

    def score_play(self, deal, play):
        counts = self.sides(deal, play)
        failed = deal.contract.called if max(counts) < self.called else None
        return [Score.sum_of(count, -30 * (seat == failed)) for seat, count in enumerate(counts)]

    def is_won(self, deal):
        return deal.number + 1 >= self.rounds


def jacks(hand):
    return [card for card in hand if card.rank is Rank.JACK]
