"""Talking with whoever keeps the score."""

from __future__ import annotations

import attrs

import trickrules as tr
from trickrules.cli.files import OwnFile, Saver
from trickrules.cli.lines import Line
from trickrules.cli.score.file import dumps
from trickrules.cli.score.sheet import Answers, Question, Sheet, read_names
from trickrules.cli.score.show import show_sheet, show_working
from trickrules.cli.screen import QUIT, Screen, fold, split_command
from trickrules.scorekeeping import Tally

CORRECTIONS = ("undo", "fix N", "insert N", "delete N", "names A,B", "totals 10 20")
COMMANDS = ("sheet", "show N", *CORRECTIONS, "quit")


class Keeper:
    """One sitting at a score sheet."""

    def __init__(self, screen: Screen, sheet: Sheet, file: OwnFile | None) -> None:
        self.screen, self.sheet = screen, sheet
        self.saver = Saver(screen, "score", file, lambda: dumps(self.sheet))
        self.earlier: list[Sheet] = []
        screen.speak_of(sheet.rules, sheet.names)

    def run(self) -> int:
        """Keep score until the people leave, and return the exit status."""
        if self.saver.is_saved and self.saver.file:
            self.screen.say(Line("keeping_score", path=str(self.saver.file.path)), "dim")
        self._show()
        try:
            while True:
                try:
                    self._talk()
                except tr.TrickRulesError as error:
                    self.screen.say(error, "yellow")
        except EOFError:
            return self._leave()
        except BaseException:
            self._leave()
            raise

    def _talk(self) -> None:
        """Ask the next question, and do what the reply says."""
        tallies, question = self.sheet.work_out()
        line = self._ask(question) if question else self.screen.ask(Line("ask_at_end"))
        if (question and self._is_name(question, line)) or not self._obey(line, tallies):
            if question is None:
                raise tr.SetupError(Line("match_over"))
            self._enter(tallies[-1], question, line)

    def _is_name(self, question: Question, line: str) -> bool:
        """A player may be called Q, or Sheet."""
        return question.is_for_seat and fold(line) in map(fold, self.sheet.names)

    def _enter(self, before: Tally, question: Question, line: str) -> None:
        number = before.deals
        answers = self._with_answer(before, self.sheet.answers(number), question, line)
        self._change(self.sheet.replacing(number, answers))
        if isinstance(self.sheet.score(before, answers), Tally):
            self._show(working_of=number + 1)

    def _obey(self, line: str, tallies: list[Tally]) -> bool:
        """Carry out a command, if the line is one."""
        word, rest = split_command(line)
        scored = len(tallies) - 1
        entered = min(len(self.sheet.deals), scored + (tallies[-1].dealer is not None))
        match word:
            case "help" | "?" | "":
                self.screen.list_commands("score", *COMMANDS, unit=self.sheet.unit)
            case "sheet":
                self._show()
            case "show":
                show_working(self.screen, self.sheet, tallies[self._place(rest, scored) + 1])
            case "undo":
                if not self.earlier:
                    raise tr.SetupError(Line("nothing_typed"))
                self._take(self.earlier.pop())
                self._show()
            case "fix" | "insert":
                number = self._place(rest, entered)
                self._correct(tallies[number], self.sheet.deals[number], is_new=word == "insert")
            case "delete":
                self._change(self.sheet.replacing(self._place(rest, len(self.sheet.deals))))
                self._show()
            case "names":
                self._change(attrs.evolve(self.sheet, names=read_names(rest)))
                self._show()
            case "totals":
                self._change(self.sheet.starting_at(rest))
                self._show()
            case word if word in QUIT:
                raise EOFError
            case _:
                return False
        return True

    def _correct(self, before: Tally, there: Answers, *, is_new: bool) -> None:
        """Ask about a deal afresh, or a new one before it. The sheet changes only at the end."""
        old, following = ({}, [there]) if is_new else (there, [])
        unit, number = self.sheet.unit, before.deals + 1
        self.screen.say(Line("correcting", unit=unit, number=number, has_old=bool(old)))
        answers: Answers = {}
        while isinstance(question := self.sheet.score(before, answers), Question):
            was = old.get(question.key, "")
            if question.is_for_seat:
                was = {str(seat): name for seat, name in enumerate(self.sheet.names)}.get(was, "")
            line = self._ask(question, was)
            command = "" if self._is_name(question, line) else fold(line)
            if command in QUIT:
                raise EOFError
            if command in ("cancel", "undo"):
                self._show()
                return
            try:
                answers = self._with_answer(before, answers, question, line or was)
            except tr.TrickRulesError as error:
                self.screen.say(error, "yellow")
        self._change(self.sheet.replacing(before.deals, answers, *following))
        self._show(working_of=before.deals + 1)

    def _ask(self, question: Question, was: str = "") -> str:
        if question.problem:  # It was edited by hand, or no longer fits since another changed.
            problem = self.screen.words(question.problem)
            self.screen.say(Line("stale_answer", problem=problem), "yellow")
        text = self.screen.words(question.text)
        about = [self.sheet.names[seat] for seat in question.about]
        return self.screen.ask(Line("ask", question=text, about=about, was=was))

    def _with_answer(
        self, before: Tally, answers: Answers, question: Question, line: str
    ) -> Answers:
        """The answers and one more, or a `SetupError` to say why it will not do."""
        if not line:
            raise tr.SetupError(Line("needs_answer"))
        more = {**answers, question.key: str(self._seat(line)) if question.is_for_seat else line}
        after = self.sheet.score(before, more)
        if isinstance(after, Question) and after.key == question.key and after.problem:
            raise after.problem
        return more

    def _seat(self, line: str) -> int:
        names, typed = [*map(fold, self.sheet.names)], fold(line)
        seats = [seat for seat, name in enumerate(names) if name.startswith(typed)]
        if typed in names:
            return names.index(typed)
        if len(seats) == 1:
            return seats[0]
        choices = [self.sheet.names[seat] for seat in seats or range(len(names))]
        raise tr.SetupError(Line("one_name", choices=choices))

    def _show(self, *, working_of: int = 0) -> None:
        tallies, _ = self.sheet.work_out()
        if working_of:
            show_working(self.screen, self.sheet, tallies[working_of])
        show_sheet(self.screen, self.sheet, tallies)

    def _change(self, sheet: Sheet) -> None:
        self.earlier.append(self.sheet)
        self._take(sheet)

    def _take(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.screen.speak_of(sheet.rules, sheet.names)
        self.saver.save()

    def _leave(self) -> int:
        if not self.saver.is_saved:
            self.saver.save()
        self.screen.say()
        return self.saver.leave()

    def _place(self, text: str, most: int) -> int:
        """The place of the deal with this number. With no number, of the last."""
        text = text.strip() or str(most)
        if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
            line = "no_such_deal" if most else "no_deal_yet"
            raise tr.SetupError(Line(line, unit=self.sheet.unit, most=most))
        return int(text) - 1
