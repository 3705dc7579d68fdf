"""A plug-in's games. `test_api.py` checks them with mypy --strict, and `make lint` with pyright."""

from collections.abc import Sequence
from typing import assert_type

import attrs

import trickrules as tr
from trickrules import options
from trickrules.tricks import (
    Bidding,
    Call,
    CardPlay,
    DeclaredDeal,
    Details,
    Finished,
    Play,
    Playing,
    Ranking,
    Score,
    Terms,
    TrickGame,
)


@attrs.frozen()  # Without the brackets, attrs' own type has an Any in it.
class Name(Call):
    suit: tr.Suit

    def __str__(self) -> str:
        return f"name {self.suit}"


@attrs.frozen(kw_only=True)
class NameTheTrump(TrickGame[Name, tr.Suit]):
    players = 2
    all_calls = tuple(Name(suit) for suit in tr.Suit)
    target: int = options.number(5, "the tricks that win", low=1, high=99)
    first_dealer: int = options.seat(0, "the seat that deals first")

    def cards_dealt(self, number: int) -> int:
        return 5

    def legal_calls(self, state: Bidding) -> Sequence[Name]:
        return () if state.auction else self.all_calls

    def contract_of(self, state: Bidding) -> tr.Suit:
        call = state.auction[0].call
        assert isinstance(call, Name)
        return call.suit

    def terms_of(self, deal: DeclaredDeal[tr.Suit]) -> Terms:
        return Terms(Ranking(deal.contract, order="A 10 K Q J", points={tr.Rank.ACE: 11}))

    def score_play(self, deal: DeclaredDeal[tr.Suit], play: CardPlay) -> Sequence[Score]:
        return [Score(won) for won in play.tricks_won]

    def is_won(self, deal: DeclaredDeal[tr.Suit]) -> bool:
        return max(deal.scores) >= self.target


def first_action(view: tr.View[NameTheTrump]) -> Name | Play:
    return view.legal_actions[0]


class Counting(tr.Rules[int, tr.Action]):
    """The details are left out of the type arguments, and the class must still import."""

    players = 2


game = tr.Game.new(NameTheTrump(), seed=0)
game = game.apply(first_action(game.view(1)))
assert_type(game.state, Bidding | Playing[tr.Suit] | Finished[tr.Suit])
assert_type(game.legal_actions, tuple[Name | Play, ...])
assert_type(game.view(0).details, Details[tr.Suit])
assert_type(game.score_sheet(), tuple[tr.ScoreRow, ...])
assert game.view(0).details.contract is tr.Suit.CLUBS
