"""One against two, with every way to move a card before the play.

The dealer gets a card too many, and lays one away when a seat bids. That seat takes two from the
widow, swaps a card for the one turned up, or has the dealer pick that up. It then names the game.

The rules, the contract and the details have members with names that the library might want.
"""

import attrs

import trickrules as tr
from trickrules import Rank, Suit, options, tricks
from trickrules.tricks import Call, Discard, Pass, Ranking, Score, Terms, ThrownIn, TrickGame

PACK = tuple(card for card in tr.PACK_52 if card.rank >= Rank.TEN)
POINTS = {Rank.ACE: 11, Rank.TEN: 10, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2}


@attrs.frozen
class Word(Call):
    word: str

    def __str__(self):
        return self.word

    def aliases(self):
        return [f"{self.word}!"]


@attrs.frozen
class Name(Call):
    """A trump or, with none, a promise to take no trick."""

    trump: Suit | None

    def __str__(self):
        return f"name {self.trump or 'null'}"

    def deed(self):
        return f"names {self.trump or 'null'}"


SOLO, TAKE, SWAP, ORDER, OPEN = map(Word, ["solo", "take", "swap", "order", "open"])
NAMES = tuple(map(Name, [*Suit, None]))


@attrs.frozen
class Solo(tricks.Contract):
    """Whoever wins the `called` card is paid for it. `sides` lay side bets, and are no partners."""

    called: tr.Card
    sides: tuple[tuple[int, ...], ...]
    deals: int
    is_open: bool = False

    def is_made_by(self, taken, points):
        return taken >= self.tricks if self.trump else taken == 0


@attrs.frozen
class Details(tricks.Details):
    called: tuple[int, ...]
    deals: str


@attrs.frozen(kw_only=True)
class Widow(TrickGame[Pass | Word | Name | Discard, Solo, Details]):
    players, pack = 3, PACK
    rounds: int = options.number(2, "how many deals are played", low=1, high=9)
    deals: int = options.number(4, "how many cards the dealer deals to each", low=2, high=5)
    sides = ((0, 1), (2,))

    all_calls = (Pass(), SOLO, TAKE, SWAP, ORDER, *NAMES, *map(Discard, PACK))
    all_declarations = (OPEN,)

    def called(self, trump):
        return tr.Card(Rank.ACE, Suit.HEARTS if trump is Suit.SPADES else Suit.SPADES)

    def cards_dealt(self, number):
        return self.deals

    def after_deal(self, state):
        return state.draw(state.deal.dealer).turn_up()

    def legal_calls(self, state):
        last = state.auction[-1].call if state.auction else Pass()
        if last == Pass():
            return (Pass(), SOLO) if len(state.auction) < 3 else ()
        if last == SOLO:
            return TAKE, SWAP, ORDER
        return () if last in NAMES else NAMES

    def explain_call(self, state, call):
        if call in NAMES:
            return tr.Refusal("too_soon", "You cannot name the game yet.", {"seat": state.turn})
        return None

    def after_call(self, state, call):
        seat, dealer = state.auction[-1].seat, state.deal.dealer
        if call == SOLO:
            return state.give_turn(seat).discard(dealer)
        if call == TAKE:
            return state.draw(seat, 2).discard(seat, 2).give_turn(seat)
        if call == SWAP:
            return state.exchange(seat, state.hand(seat)[0]).give_turn(seat)
        if call == ORDER:
            return state.draw(seat).pick_up(dealer).discard(dealer).give_turn(seat).discard(seat)
        return state

    def contract_of(self, state):
        seat, call = state.auction[-1].seat, state.auction[-1].call
        if call == Pass():
            return ThrownIn(same_dealer=True)
        return Solo(
            seat, 2 if call.trump else 0, call.trump, self.called(call.trump), self.sides, 7
        )

    def first_leader(self, deal):
        return deal.contract.declarer

    def terms_of(self, deal):
        solo = deal.contract
        ranking = Ranking(solo.trump, order="A 10 K Q", top_trumps="JC JS JH JD", points=POINTS)
        dummy = solo.declarer if solo.is_open else None
        return Terms(ranking if solo.trump else Ranking(), dummy=dummy)

    def legal_declarations(self, state):
        solo = state.deal.contract
        may_open = state.play.turn == solo.declarer and len(state.play.finished) == 1
        return self.all_declarations if may_open and not solo.is_open else ()

    def after_declaration(self, state, call):
        return state.amend(attrs.evolve(state.deal.contract, is_open=True))

    def ends_early(self, state):
        solo = state.deal.contract
        return solo.trump is None and state.play.tricks_won[solo.declarer] > 0

    def score_play(self, deal, play):
        solo = deal.contract
        stake = 20 if solo.is_open else 10
        stake *= 1 if solo.is_made_by(play.tricks_won[solo.declarer], 0) else -2
        return [
            Score.sum_of(
                stake * (seat == solo.declarer),
                play.points[seat] // 10,
                solo.deals * (solo.called in play.taken(seat)),
                -sum(card.rank is Rank.ACE for card in deal.discards[seat]),
            )
            for seat in range(3)
        ]

    def is_won(self, deal):
        return deal.number + 1 >= self.rounds

    def details(self, state, seat):
        usual = super().details(state, seat)
        called = tuple(sorted({each.seat for each in usual.auction}))
        return Details.extend(usual, called=called, deals=f"{self.deals} each")
