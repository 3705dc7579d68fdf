"""A score sheet holds what people answered. The scores are worked out from that, every time."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias, TypeVar

import attrs

import trickrules as tr
from trickrules.cli.lines import Line
from trickrules.cli.screen import fold
from trickrules.cli.seating import split_names
from trickrules.scorekeeping import Tally, read_numbers, scorer_for

T = TypeVar("T")

MAX_NAME = 20

Answers: TypeAlias = Mapping[str, str]
"""The answers about one deal, by the keys of their questions. A player is a seat's number."""


@attrs.frozen
class Question:
    """What a deal needs next. `problem` says why the answer that it has will not do."""

    key: str
    text: object
    about: Sequence[int]
    is_for_seat: bool
    problem: tr.TrickRulesError | None


@attrs.frozen
class Sheet:
    rules: tr.Rules
    names: tuple[str, ...]
    totals: tuple[int, ...]
    deals: tuple[Answers, ...] = ()

    def __attrs_post_init__(self) -> None:
        scorer, players = scorer_for(self.rules), self.rules.players
        if len(self.names) != players:
            raise tr.SetupError(Line("count_of_names", players=players, given=len(self.names)))
        if not all(map(_is_name, self.names)):
            raise tr.SetupError(Line("length_of_name", most=MAX_NAME))
        if len({*map(fold, self.names)}) < players:
            raise tr.SetupError(Line("same_name"))
        if [type(total) for total in self.totals] != [int] * players:
            raise tr.SetupError(f"There must be {players} starting totals, all whole numbers.")
        if any(len({self.totals[seat] for seat in side}) > 1 for side in sides_of(self.rules)):
            raise tr.SetupError(Line("one_total"))
        scorer.start(self.totals)

    @property
    def unit(self) -> str:
        return scorer_for(self.rules).unit

    def starting_at(self, text: str) -> Sheet:
        """The sheet with other starting totals: one a player, or one a side."""
        totals, sides = read_numbers(text, self.rules), sides_of(self.rules)
        if len(totals) < self.rules.players:
            by_seat = {seat: totals[place] for place, side in enumerate(sides) for seat in side}
            totals = tuple(total for _, total in sorted(by_seat.items()))
        return attrs.evolve(self, totals=totals)

    def answers(self, number: int) -> Answers:
        return self.deals[number] if number < len(self.deals) else {}

    def replacing(self, number: int, *deals: Answers) -> Sheet:
        """The sheet with any number of deals in place of one, which is counted from 0."""
        return attrs.evolve(self, deals=(*self.deals[:number], *deals, *self.deals[number + 1 :]))

    def work_out(self) -> tuple[list[Tally], Question | None]:
        """The start and each scored deal, and the next question unless the match is over."""
        tallies = [scorer_for(self.rules).start(self.totals)]
        while (before := tallies[-1]).dealer is not None:
            after = self.score(before, self.answers(before.deals))
            if isinstance(after, Question):
                return tallies, after
            tallies.append(after)
        return tallies, None

    def score(self, before: Tally, answers: Answers) -> Tally | Question:
        """One deal's result, or the first question that these answers leave open."""
        try:
            return scorer_for(self.rules).score(before, _Answering(answers, self.rules.players))
        except _UnansweredError as unanswered:
            return unanswered.question


def _is_name(name: object) -> bool:
    """A letter and its accent count as one, however they are stored."""
    if not (isinstance(name, str) and len(name) <= 5 * MAX_NAME):  # Normalising can be slow.
        return False
    return 0 < len(unicodedata.normalize("NFC", name)) <= MAX_NAME


def read_names(text: str) -> tuple[str, ...]:
    """Names with commas between them or, if there is no comma, with spaces."""
    names = split_names(text)
    return tuple(filter(None, names if len(names) > 1 else text.split()))


def sides_of(rules: tr.Rules) -> list[tuple[int, ...]]:
    seats = range(rules.players)
    sides = map(rules.side, seats) if isinstance(rules, tr.MatchRules) else zip(seats)
    return list(dict.fromkeys(sides))


class _UnansweredError(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


@attrs.frozen
class _Answering:
    """An `Ask` that has only the answers given so far."""

    answers: Answers
    players: int

    def seat(self, key: str, question: object) -> int:
        seats, problem = range(self.players), None
        if key in self.answers:
            if (given := self.answers[key].strip()) in map(str, seats):
                return int(given)
            problem = tr.SetupError(Line("not_a_seat", given=given[:MAX_NAME], last=seats[-1]))
        raise _UnansweredError(Question(key, question, seats, True, problem))

    def text(
        self, key: str, question: object, read: Callable[[str], T], *, about: Sequence[int] = ()
    ) -> T:
        problem = None
        if key in self.answers:
            try:
                return read(self.answers[key])
            except tr.TrickRulesError as error:
                problem = error
        raise _UnansweredError(Question(key, question, about, False, problem))
