"""A score sheet holds what people answered. The scores are worked out from that, every time."""

from __future__ import annotations

import json
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias, TypeVar

import attrs

import trickrules as tr
from trickrules import options
from trickrules._support.strict_json import parse_json, require_keys, value_of
from trickrules.cli.screen import Line, fold, split_names
from trickrules.core.rules import sides_of
from trickrules.scorekeeping import Tally, read_numbers, scorer_for

T = TypeVar("T")

MAX_NAME = 20
KIND, FORMAT = "score sheet", 1

Answers: TypeAlias = Mapping[str, str]
"""The answers about one deal, by the keys of their questions. A player is a seat's number."""


@attrs.define
class Question(Exception):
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
        except Question as question:
            return question


def _is_name(name: object) -> bool:
    """A letter and its accent count as one, however they are stored."""
    start = name[: 5 * MAX_NAME + 1] if isinstance(name, str) else ""  # Normalising can be slow.
    return 0 < len(unicodedata.normalize("NFC", start)) <= MAX_NAME


def read_names(text: str) -> tuple[str, ...]:
    """Names with commas between them or, if there is no comma, with spaces."""
    names = split_names(text)
    return tuple(filter(None, names if len(names) > 1 else text.split()))


@attrs.frozen
class _Answering:
    """An `Ask` that has only the answers given so far. It raises the first `Question` left open."""

    answers: Answers
    players: int

    def seat(self, key: str, question: object) -> int:
        seats, problem = range(self.players), None
        if key in self.answers:
            if (given := self.answers[key].strip()) in map(str, seats):
                return int(given)
            problem = tr.SetupError(Line("not_a_seat", given=given[:MAX_NAME], last=seats[-1]))
        raise Question(key, question, seats, True, problem)

    def text(
        self, key: str, question: object, read: Callable[[str], T], *, about: Sequence[int] = ()
    ) -> T:
        problem = None
        if key in self.answers:
            try:
                return read(self.answers[key])
            except tr.TrickRulesError as error:
                problem = error
        raise Question(key, question, about, False, problem)


def dumps(sheet: Sheet) -> str:
    rules = tr.to_data(sheet.rules)
    assert isinstance(rules, dict)
    rest = {"names": sheet.names, "totals": sheet.totals, "deals": sheet.deals}
    return json.dumps({"kind": KIND, "format": FORMAT, **rules, **rest}, indent=2) + "\n"


def loads(text: bytes) -> Sheet:
    try:
        data = parse_json(text)
    except tr.RecordError as error:
        raise tr.RecordError(f"That file is not a score sheet, or is damaged: {error}") from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise tr.RecordError(f"That file is not a score sheet, whose kind would be {KIND!r}.")
    if (version := value_of(data, "format", int)) != FORMAT:
        advice = " Upgrade trickrules." * (version > FORMAT)
        raise tr.RecordError(f"The sheet's format is {version!r:.20}, not {FORMAT}.{advice}")
    # Any other would be lost at the next save.
    require_keys(data, ("kind", "format", "game", "options", "names", "totals", "deals"), "A sheet")
    names, totals, deals = (tuple(value_of(data, k, list)) for k in ("names", "totals", "deals"))
    for number, deal in enumerate(deals, start=1):
        if not (isinstance(deal, dict) and all(isinstance(each, str) for each in deal.values())):
            raise tr.RecordError(f"The sheet's deal {number} must be an object of texts.")
    # A sheet starts from its `totals`, so a `start_scores` that was set by hand moves there.
    cls, chosen = tr.find_rules(value_of(data, "game", str)), value_of(data, "options", dict)
    start = getattr(options.configure(cls, chosen), "start_scores", None)
    rules = options.configure(cls, {key: chosen[key] for key in chosen if key != "start_scores"})
    if start is not None and start != getattr(rules, "start_scores", None):
        if any(totals) and totals != tuple(start):
            raise tr.RecordError("The sheet's start_scores and totals differ. Keep only totals.")
        totals = tuple(start)
    # What is typed has no spaces around it, so it would never match a name that had.
    names = tuple(name.strip() if isinstance(name, str) else name for name in names)
    return Sheet(rules, names, totals, deals)
