"""The rules of Bridge: the course of a board, the dummy, and the duplicate scoring table."""

import os
from collections.abc import Mapping, Sequence
from typing import Self, TypeAlias

import attrs

from trickrules import Refusal, Suit, Table, options, rule_module, tricks
from trickrules.games.bridge import auction, files
from trickrules.games.bridge.auction import BIDS, AnyCall, Contract, Double, Redouble
from trickrules.tricks import Bid, Bidding, CardPlay, Pass, Playing, Score, Terms


@attrs.frozen(kw_only=True)
class Details(tricks.Details[Contract | None]):
    """The standard details, with the number of the `board` and the seats that are `vulnerable`."""

    board: int
    vulnerable: tuple[int, ...]


Board: TypeAlias = tricks.DeclaredDeal[Contract | None]  # One that is passed out has no contract.
State: TypeAlias = Bidding | Playing[Contract | None] | tricks.Finished[Contract | None]


@rule_module
class Bridge(tricks.TrickGame[AnyCall, Contract | None, Details]):
    """The rules of Bridge. Seats 0 to 3 are North, East, South and West."""

    players, partners = 4, True
    boards: int = options.number(4, "how many deals are played", low=1, high=10**6)
    first_board: int = options.number(1, "the number of the first board", low=1, high=10**6)

    counts_kept = ()
    all_calls = (Pass(), *BIDS, Double(), Redouble())

    @property
    def first_dealer(self) -> int:  # type: ignore[override]
        return auction.dealer_of(self.first_board)

    def after_deal(self, state: Bidding) -> Bidding:
        return state.give_turn(state.deal.dealer)

    def legal_calls(self, state: Bidding) -> Sequence[AnyCall]:
        return auction.legal_calls(state.auction, state.turn, self.cards_dealt(state.deal.number))

    def explain_call(self, state: Bidding, call: AnyCall) -> Refusal | None:
        if isinstance(call, Double):
            message = "You can double only the opponents' bid, and only once."
            return Refusal("cannot_double", message)
        if isinstance(call, Redouble):
            message = "You can redouble only your side's bid, once the opponents have doubled it."
            return Refusal("cannot_redouble", message)
        if not (contract := auction.standing_contract(state.auction)):
            return None
        if call not in BIDS[: BIDS.index(standing := Bid(contract.level, contract.trump)) + 1]:
            return None
        message = f"You must bid higher than {contract.level} {contract.trump or 'NT'}, or pass."
        if standing == BIDS[-1]:
            message = "You cannot bid: nothing is higher than 7 NT."
        return Refusal("bid_too_low", message, {"standing": standing})

    def contract_of(self, state: Bidding) -> Contract | None:
        return auction.standing_contract(state.auction)

    def ends_early(self, state: Playing[Contract | None]) -> bool:
        return state.deal.contract is None

    def first_leader(self, deal: Board) -> int:
        return (deal.contract.declarer if deal.contract else deal.dealer) + 1

    def terms_of(self, deal: Board) -> Terms:
        """The declarer's partner is the dummy."""
        if not deal.contract:
            return Terms()
        declarer, ranking = deal.contract.declarer, tricks.Ranking(deal.contract.trump)
        return Terms(ranking, dummy=(declarer + 2) % 4, dummy_player=declarer)

    def score_play(self, deal: Board, play: CardPlay) -> Sequence[Score]:
        if not (contract := deal.contract):
            return [Score(0)] * 4
        board = self.first_board + deal.number
        is_vulnerable = contract.declarer in auction.VULNERABLE[auction.vulnerability_of(board)]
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
        return Details.extend(
            facts, board=board, vulnerable=auction.VULNERABLE[auction.vulnerability_of(board)]
        )

    @classmethod
    def load_boards(
        cls, path: str | os.PathLike[str], *, max_size: int = 4 * 2**20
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


# The score, from the declarer's side.

Parts: TypeAlias = list[tuple[str, int]]  # Each with its name.

GAME = 100  # The trick score that earns the bonus for a game.
PART_SCORE_BONUS = 50
# Each pair is not vulnerable, and then vulnerable.
GAME_BONUS = (300, 500)
SLAM_BONUS = {6: (500, 750), 7: (1000, 1500)}
OVERTRICK_DOUBLED = (100, 200)
UNDERTRICK = (50, 100)
UNDERTRICKS_DOUBLED = ((100, 200, 200, *[300] * 10), (200, *[300] * 12))


def score_made(contract: Contract, overtricks: int, is_vulnerable: bool) -> Parts:
    """The trick score, the overtricks, and the bonuses for a game, a slam and being doubled."""
    per_trick = 20 if contract.trump in (Suit.CLUBS, Suit.DIAMONDS) else 30
    tricks = (per_trick * contract.level + (0 if contract.trump else 10)) << contract.doubled
    per_overtrick = OVERTRICK_DOUBLED[is_vulnerable] * contract.doubled or per_trick
    game = GAME_BONUS[is_vulnerable] if tricks >= GAME else PART_SCORE_BONUS
    slam = SLAM_BONUS.get(contract.level, (0, 0))[is_vulnerable]
    return [
        ("tricks", tricks),
        ("overtricks", per_overtrick * overtricks),
        ("game" if tricks >= GAME else "part score", game),
        ("slam", slam),
        ("doubled", 50 * contract.doubled),
    ]


def score_failed(contract: Contract, undertricks: int, is_vulnerable: bool) -> Parts:
    """What each trick short costs. A redouble makes it twice what a double does."""
    if not contract.doubled:
        return [("undertricks", -UNDERTRICK[is_vulnerable] * undertricks)]
    costs = UNDERTRICKS_DOUBLED[is_vulnerable][:undertricks]
    return [("undertrick", -cost * contract.doubled) for cost in costs]
