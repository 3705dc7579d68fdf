"""Schnapsen: two players race to 66, with marriages and a stock that either may close."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import attrs

import trickrules as tr
from trickrules import PACK_52, Card, Cards, Rank, Refusal, SetupError, Suit, options, tricks
from trickrules.tricks import Bidding, Call, CardPlay, DeclaredDeal, Duty, Ranking, Score, Terms

__all__ = ["Close", "Closing", "Exchange", "Marry", "Schnapsen"]

POINTS = {Rank.ACE: 11, Rank.TEN: 10, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2}
ENOUGH, HALFWAY = 66, 33
MARRIAGE, TRUMP_MARRIAGE = 20, 40


@attrs.frozen
class Marry(Call):
    """Show a king and queen, and then lead one of them: `marry H`."""

    suit: Suit

    def __str__(self) -> str:
        return f"marry {self.suit}"


@attrs.frozen
class Exchange(Call):
    """Give the jack of trumps for the card that is turned up: `exchange`."""

    def __str__(self) -> str:
        return "exchange"


@attrs.frozen
class Close(Call):
    """Stop the drawing, and undertake to reach 66: `close`."""

    def __str__(self) -> str:
        return "close"


@attrs.frozen
class Closing:
    """The deal's contract, once a `seat` has closed: the `points` that its opponent then had."""

    seat: int
    points: int

    def __str__(self) -> str:
        return f"Seat {self.seat} closed the stock against {self.points} points"


Declaration: TypeAlias = Marry | Exchange | Close
Deal: TypeAlias = DeclaredDeal[Closing | None]
State: TypeAlias = tricks.Playing[Closing | None]

COUPLES = {suit: (Card(Rank.QUEEN, suit), Card(Rank.KING, suit)) for suit in Suit}


@tr.rule_module
class Schnapsen(tricks.TrickGame[Declaration, Closing | None]):
    """The rules of Schnapsen. Marriages are each seat's `bonus`."""

    players, pack = 2, tuple(card for card in PACK_52 if card.rank in POINTS)
    target: int = options.number(7, "the game points that win", low=1, high=10**6)
    first_dealer: int = options.seat(0, "the seat that deals first")

    counts_kept = ("bonus",)
    all_declarations = (*map(Marry, Suit), Exchange(), Close())

    def cards_dealt(self, number: int) -> int:
        return 5

    def after_deal(self, state: Bidding) -> Bidding:
        return state.turn_up(for_trump=True)

    def terms_of(self, deal: Deal) -> Terms:
        return terms(deal.turned_trump, is_open(deal), just_married(deal))

    def has_to_follow_suit(self, state: object) -> bool:
        return isinstance(state, tricks.Playing) and not is_open(state.deal)

    def legal_declarations(self, state: State) -> Sequence[Declaration]:
        return [call for call in self.all_declarations if not self.explain_declaration(state, call)]

    def explain_declaration(self, state: State, call: Declaration) -> Refusal | None:
        hand, couple = state.hand(state.play.turn), just_married(state.deal)
        if couple and all(card in hand for card in couple):
            message = f"You must lead your marriage: play {couple[0]} or {couple[1]}."
            return Refusal("must_lead_marriage", message, {"cards": couple})
        if not (isinstance(call, Marry) or is_open(state.deal)):
            return Refusal("stock_not_open", f"You cannot {call}: the stock is closed or used up.")
        for card in cards_needed(state.deal, call):
            if card not in hand:
                return Refusal("card_needed", f"You need {card} to {call}.", {"card": card})
        return None

    def after_declaration(self, state: State, call: Declaration) -> State:
        seat, deal = state.play.turn, state.deal
        if isinstance(call, Marry):
            worth = TRUMP_MARRIAGE if call.suit is deal.turned_trump else MARRIAGE
            return state.show(seat, COUPLES[call.suit]).award(seat, worth)
        if isinstance(call, Exchange):
            return state.exchange(seat, *cards_needed(deal, call))
        return state.amend(Closing(seat, counted(deal, state.play)[1 - seat]))

    def ends_early(self, state: State) -> bool:
        return max(counted(state.deal, state.play)) >= ENOUGH

    def after_trick(self, state: State) -> State:
        winner = state.play.turn
        return state.draw(winner).draw(1 - winner) if is_open(state.deal) else state

    def score_play(self, deal: Deal, play: CardPlay) -> Sequence[Score]:
        points, closing = counted(deal, play), deal.contract
        if closing and points[closing.seat] >= ENOUGH:
            winner, won, why = closing.seat, game_points(closing.points), "reached"
        elif closing:
            winner, won, why = 1 - closing.seat, 2 if closing.points else 3, "closer_failed"
        elif max(points) >= ENOUGH:
            winner, won, why = points.index(max(points)), game_points(min(points)), "reached"
        else:
            winner, won, why = play.finished[-1].winner, 1, "last_trick"
        score = Score(won).because(why, own=points[winner], other=points[1 - winner])
        return [score if seat == winner else Score(0) for seat in (0, 1)]

    def is_won(self, deal: Deal) -> bool:
        return max(deal.scores) >= self.target

    def check_position(self, deal: tricks.Deal) -> None:
        super().check_position(deal)
        most = TRUMP_MARRIAGE + 3 * MARRIAGE
        if sum(deal.bonus) > most or any(each < 0 or each % MARRIAGE for each in deal.bonus):
            raise SetupError(
                f"bonus must be what marriages are worth: {MARRIAGE} or {TRUMP_MARRIAGE} each, "
                f"and {most} in all at most, not {[*deal.bonus]}."
            )


@cache
def terms(trump: Suit | None, is_stock_open: bool, couple: Cards) -> Terms:
    """Nobody need follow while cards are drawn. Whoever has just married must lead the couple."""
    strict = [tricks.FOLLOW_SUIT, tricks.PLAY_A_TRUMP, tricks.HEAD_THE_TRICK]
    duties = [] if is_stock_open else strict
    if couple:
        message = "You must lead the king or queen of your marriage"
        duties.append(Duty("must_lead_marriage", message, lead=couple, until=couple))
    return Terms(Ranking(trump, order=[*POINTS], points=POINTS), duties=duties)


def is_open(deal: Deal) -> bool:
    """Cards are drawn until the stock is closed, or its last card, the one turned up, is taken."""
    return deal.contract is None and bool(deal.turned_up)


def just_married(deal: Deal) -> Cards:
    """The king and queen of the latest declaration, if that was a marriage."""
    last = deal.auction[-1].call if deal.auction else None
    return COUPLES[last.suit] if isinstance(last, Marry) else ()


def cards_needed(deal: Deal, call: Declaration) -> Cards:
    """What a seat must hold to declare this."""
    if isinstance(call, Marry):
        return COUPLES[call.suit]
    return (Card(Rank.JACK, deal.turned_trump),) if isinstance(call, Exchange) else ()


def counted(deal: Deal, play: CardPlay) -> list[int]:
    """Each seat's cards and marriages. Marriages count only once it has a trick."""
    return [taken and taken + bonus for taken, bonus in zip(play.points, deal.bonus, strict=True)]


def game_points(losers_points: int) -> int:
    """Every trick is worth something, so a loser with no points has no trick."""
    return 1 if losers_points >= HALFWAY else 2 if losers_points else 3
