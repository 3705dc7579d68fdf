"""Pickle with a real pack: the bid and the tricks give the score, and captured cards end a tie."""

import re
from functools import partial

import attrs

from trickrules import CardError, Cards, Refusal, SetupError, Suit
from trickrules.games.pickle.rules import Pickle, overridden
from trickrules.scorekeeping import Ask, Scorer, Tally, read_cards, read_numbers, scorer_for
from trickrules.tricks import Bidding, Contract, Deal, DealResult

NUMBERS = {"total": "A starting total", "bid": "The bid", "tricks": "A count of tricks"}
NOTHING = ("none", "-", "なし")
NO_TRUMP = ("nt", "n", "notrump", "notrumps", "none", "ノートランプ", "なし")


@attrs.frozen
class Question:
    """What is asked for and, in a tie-break, the total that is tied."""

    subject: str
    tied_at: int | None = None


@attrs.frozen
class Outcome:
    """How the contract came out."""

    declarer: int
    bid: int
    taken: int
    is_made: bool
    tricks: int


@scorer_for.register(Pickle)
@attrs.frozen
class PickleScorer(Scorer):
    rules: Pickle

    def start(self, totals: tuple[int, ...]) -> Tally:
        for name in overridden(self.rules, "score_play", "break_tie"):
            raise SetupError(
                f"A house rule in {name} needs every card played, which a score sheet lacks. "
                "Override score_deal or tie_break instead."
            )
        for total in totals:
            _require_between("total", total, 0, self.rules.target - 1)
        return Tally(totals, self.rules.first_dealer)

    def score(self, before: Tally, ask: Ask) -> Tally:
        rules, seats = self.rules, range(self.rules.players)
        assert before.dealer is not None
        undeclared = Deal(before.deals, before.dealer, before.totals, deals_scored=before.deals)
        openings = rules.tricks_to_bid(Bidding(undeclared, (), ((),) * rules.players))
        tricks = rules.cards_dealt(before.deals)
        declarer = ask.seat("declarer", Question("declarer"))
        bid, trumps = ask.text("bid", Question("bid"), partial(self._read_bid, openings))
        won = ask.text(
            "tricks", Question("tricks"), partial(self._read_tricks, tricks), about=seats
        )

        scores = rules.score_deal(declarer=declarer, bid=bid, tricks_won=won)
        contract = Contract(declarer, bid, trumps[0] if trumps else None)
        result = DealResult(contract, rules.by_side(won)[declarer], won, scores, (), None)
        unscored = undeclared.declared((), contract)
        deal = unscored.scored(result)
        tied = deal.leaders if rules.is_tied(deal) else ()
        if tied:
            asked = Question("trump", max(deal.scores))
            trump = trumps[0] if trumps else ask.text("trump", asked, self._read_trump)
            captured = self._ask_captured(Question("captured", max(deal.scores)), won, ask)
            result = attrs.evolve(result, tie_break=tuple(rules.tie_break(captured, trump=trump)))
            deal = unscored.scored(result)

        is_won = rules.is_won(deal)
        return Tally(
            deal.scores,
            None if is_won else rules.next_dealer(deal),
            deal.leaders if is_won else (),
            deals=before.deals + 1,
            summary=Outcome(declarer, bid, result.taken, result.is_made, tricks),
            working=tuple(scores),
            tie_break={seat: result.tie_break[seat] for seat in tied},
        )

    def _ask_captured(self, question: Question, won: tuple[int, ...], ask: Ask) -> list[Cards]:
        """Everybody is asked, tied or not, since anybody may have taken the lowest trump."""
        captured: list[Cards] = []
        for seat, tricks in enumerate(self.rules.by_side(won)):
            read = partial(self._read_captured, tricks * self.rules.players, sum(captured, ()))
            cards = ask.text(f"captured {seat}", question, read, about=[seat]) if tricks else ()
            captured.append(cards)
        return captured

    def _read_bid(self, allowed: range, text: str) -> tuple[int, list[Suit | None]]:
        """The tricks and, if it is given, the trump. Only a tie-break needs that."""
        found = re.fullmatch(r"(?:bid)?\s*(\d{1,9})\s*(\D*)", text.strip().casefold())
        if not found:
            raise _refused("not_a_bid", "Give the number of tricks bid, as in 5 or 5 hearts.")
        bid = int(found[1])
        _require_between("bid", bid, allowed[0], allowed[-1])
        return bid, [self._read_trump(found[2])] if found[2] else []

    def _read_trump(self, text: str) -> Suit | None:
        if self.rules.no_trump and re.sub(r"\W", "", text.casefold()) in NO_TRUMP:
            return None
        try:
            return Suit.parse(text)
        except CardError:
            last = "S or NT" if self.rules.no_trump else "or S at this table"
            message = f"The trump must be C, D, H, {last}."
            raise _refused("not_a_trump", message, no_trump=self.rules.no_trump) from None

    def _read_tricks(self, tricks: int, text: str) -> tuple[int, ...]:
        counts = read_numbers(text, self.rules)
        for count in counts:
            _require_between("tricks", count, 0, tricks)
        if sum(counts) != tricks:
            message = f"The tricks must add up to {tricks}, not {sum(counts)}."
            raise _refused("sum_of_tricks", message, tricks=tricks, given=sum(counts))
        # A side's tricks go to its first seat.
        return counts + (0,) * (self.rules.players - len(counts))

    def _read_captured(self, most: int, others: Cards, text: str) -> Cards:
        is_nothing = text.strip().casefold() in NOTHING
        cards = () if is_nothing else read_cards(text, self.rules, taken=others)
        if len(cards) > most:
            message = f"Those tricks held {most} cards, not {len(cards)}."
            raise _refused("too_many_captured", message, most=most, given=len(cards))
        return cards


def _require_between(subject: str, given: int, low: int, high: int) -> None:
    if not low <= given <= high:
        message = f"{NUMBERS[subject]} must be a whole number from {low} to {high:,}, not {given}."
        raise _refused("out_of_range", message, subject=subject, given=given, low=low, high=high)


def _refused(code: str, message: str, **facts: object) -> SetupError:
    return SetupError(Refusal(code, message, facts))
