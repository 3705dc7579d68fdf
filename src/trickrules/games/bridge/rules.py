"""Bridge's rule book: the boards, the dummy, and the score of each side."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Self, TypeAlias

import attrs

from trickrules import Refusal, Suit, Table, options, rule_module, tricks
from trickrules.games.bridge import auction, files
from trickrules.games.bridge.auction import AnyCall, Contract, Double, Redouble
from trickrules.games.bridge.boards import dealer_of, vulnerable_seats
from trickrules.games.bridge.scoring import score_failed, score_made
from trickrules.tricks import (
    Bidding,
    CardPlay,
    DeclaredDeal,
    Finished,
    Pass,
    Playing,
    Ranking,
    Score,
    Terms,
    TrickGame,
)

Board: TypeAlias = DeclaredDeal[Contract | None]  # A board that is passed out has no contract.
State: TypeAlias = Bidding | Playing[Contract | None] | Finished[Contract | None]


@cache
def terms(trump: Suit | None, declarer: int) -> Terms:
    """The declarer's partner is the dummy."""
    return Terms(Ranking(trump), dummy=(declarer + 2) % 4, dummy_player=declarer)


@attrs.frozen(kw_only=True)
class Details(tricks.Details[Contract | None]):
    """The standard details, with the number of the `board` and the seats that are `vulnerable`."""

    board: int
    vulnerable: tuple[int, ...]


@rule_module
class Bridge(TrickGame[AnyCall, Contract | None, Details]):
    """The rules of Bridge. Seats 0 to 3 are North, East, South and West."""

    players, partners = 4, True
    boards: int = options.number(4, "how many deals are played", low=1, high=10**6)
    first_board: int = options.number(1, "the number of the first board", low=1, high=10**6)

    extra_counts = ()
    all_calls = (Pass(), *auction.BIDS, Double(), Redouble())

    @property
    def first_dealer(self) -> int:  # type: ignore[override]
        return dealer_of(self.first_board)

    def after_deal(self, state: Bidding) -> Bidding:
        return state.give_turn(state.deal.dealer)

    def legal_calls(self, state: Bidding) -> Sequence[AnyCall]:
        return auction.legal_calls(state.auction, state.turn)

    def explain_call(self, state: Bidding, call: AnyCall) -> Refusal | None:
        return auction.explain_call(state.auction, call)

    def contract_of(self, state: Bidding) -> Contract | None:
        return auction.standing_contract(state.auction)

    def ends_early(self, state: Playing[Contract | None]) -> bool:
        return state.deal.contract is None

    def first_leader(self, deal: Board) -> int:
        return (deal.contract.declarer if deal.contract else deal.dealer) + 1

    def terms_of(self, deal: Board) -> Terms:
        if not deal.contract:
            return Terms()
        return terms(deal.contract.trump, deal.contract.declarer)

    def score_play(self, deal: Board, play: CardPlay) -> Sequence[Score]:
        if not (contract := deal.contract):
            return [Score(0)] * 4
        is_vulnerable = contract.declarer in vulnerable_seats(self.first_board + deal.number)
        over = self.by_side(play.tricks_won)[contract.declarer] - contract.tricks
        score = score_made if over >= 0 else score_failed
        names, parts = zip(*score(contract, abs(over), is_vulnerable), strict=True)
        ours = Score.sum_of(*parts, names=names)
        ours = ours.because("over" if over > 0 else "down", tricks=abs(over)) if over else ours
        theirs = Score.sum_of(*(-part for part in parts), names=names)
        return [ours if seat in self.side(contract.declarer) else theirs for seat in range(4)]

    def is_won(self, deal: Board) -> bool:
        return deal.number + 1 == self.boards

    def details(self, state: State, seat: int | None) -> Details:
        board, facts = self.first_board + state.deal.number, super().details(state, seat)
        return Details.extend(facts, board=board, vulnerable=vulnerable_seats(board))

    @classmethod
    def load_boards(
        cls, path: str | os.PathLike[str], *, max_size: int = files.MAX_SIZE
    ) -> Mapping[str, Table[Self]]:
        """The boards of a PBN or LIN file, each as far as its play goes.

        A key is a board's number, such as `"7"`, or `"7.2"` for the second board with that number.
        A board is read when it is looked up, so a faulty one does not spoil the others.

        Args:
            path: A file whose name ends in `.pbn` or `.lin`.
            max_size: The most bytes to accept: 4 MiB by default.

        Raises:
            RecordError: The file, or the board that is looked up, is not valid.
            OSError: It cannot be read.
            ModuleNotFoundError: Neither the extra `bridge` nor `cli` is installed.
        """
        return files.load_boards(cls, path, max_size)
