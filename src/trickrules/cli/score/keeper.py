"""Talking with whoever keeps the score."""

from __future__ import annotations

import shlex

import attrs

import trickrules as tr
from trickrules.cli.score.file import SheetFile, dumps
from trickrules.cli.score.sheet import Answers, Question, Sheet, fold, read_names
from trickrules.cli.score.show import show_sheet, show_working
from trickrules.cli.screen import Screen, plain
from trickrules.scorekeeping import Tally

HELP = """\
Answer the question. The start of a name will do. A deal with no score needs no entry.
  sheet         show the sheet
  show N        show the working of deal N
  undo          take back the last thing typed
  fix N         enter deal N again
  insert N      enter a forgotten deal, which becomes deal N
  delete N      remove deal N
  names A,B     change the names
  totals 10 20  change the starting totals
  quit          leave. The sheet is saved after every entry"""

QUIT = ("quit", "exit", "q")


class Keeper:
    """One sitting at a score sheet."""

    def __init__(self, screen: Screen, sheet: Sheet, file: SheetFile) -> None:
        self.screen, self.sheet, self.file = screen, sheet, file
        self.earlier: list[Sheet] = []
        self.is_saved = False

    def run(self) -> int:
        """Keep score until the people leave, and return the exit status."""
        if self._save():
            self.screen.say(f"Keeping score in {self.file.path}. Type help for commands.", "dim")
        self._show()
        try:
            while True:
                try:
                    self._talk()
                except tr.TrickRulesError as error:
                    self.screen.say(error, "yellow")
        except EOFError:
            return self._leave(0)
        except KeyboardInterrupt:
            return self._leave(130)

    def _talk(self) -> None:
        """Ask the next question, and do what the reply says."""
        tallies, question = self.sheet.work_out()
        line = self._ask(question) if question else self.screen.ask("Type fix N, undo or quit> ")
        # A player may be called Q, or Sheet.
        is_name = question and question.is_for_seat and fold(line) in map(fold, self.sheet.names)
        if is_name or not self._obey(line, tallies):
            if question is None:
                raise tr.SetupError("The match is over. Type help for the commands.")
            self._enter(tallies[-1], question, line)

    def _enter(self, before: Tally, question: Question, line: str) -> None:
        number = before.deals
        answers = self._with_answer(before, self.sheet.answers(number), question, line)
        self._change(self.sheet.replacing(number, answers))
        if isinstance(self.sheet.score(before, answers), Tally):
            self._show(working_of=number + 1)

    def _obey(self, line: str, tallies: list[Tally]) -> bool:
        """Carry out a command, if the line is one."""
        word, _, rest = line.replace("\N{IDEOGRAPHIC SPACE}", " ").partition(" ")
        scored = len(tallies) - 1
        entered = min(len(self.sheet.deals), scored + (tallies[-1].dealer is not None))
        match fold(word):
            case "help" | "?" | "":
                self.screen.console.print(HELP)
            case "sheet":
                self._show()
            case "show":
                show_working(self.screen, self.sheet, tallies[_deal(rest, scored) + 1])
            case "undo":
                if not self.earlier:
                    raise tr.SetupError("Nothing has been typed since this began. Try fix N.")
                self.sheet = self.earlier.pop()
                self._save()
                self._show()
            case "fix":
                number = _deal(rest, entered)
                self._correct(tallies[number], self.sheet.deals[number])
            case "insert":
                number = _deal(rest, entered)
                self._correct(tallies[number], {}, self.sheet.deals[number])
            case "delete":
                self._change(self.sheet.replacing(_deal(rest, len(self.sheet.deals))))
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

    def _correct(self, before: Tally, old: Answers, *following: Answers) -> None:
        """Ask about a deal afresh. The sheet changes only once all is answered."""
        keep = "Enter keeps the answer in brackets. " if old else ""
        self.screen.say(f"Deal {before.deals + 1}. {keep}Type cancel to change nothing.")
        answers: Answers = {}
        while isinstance(question := self.sheet.score(before, answers), Question):
            was = old.get(question.key, "")
            if question.is_for_seat:
                was = {str(seat): name for seat, name in enumerate(self.sheet.names)}.get(was, "")
            line = self._ask(question, was)
            is_name = question.is_for_seat and fold(line) in map(fold, self.sheet.names)
            if fold(line) in QUIT and not is_name:
                raise EOFError
            if fold(line) in ("cancel", "undo") and not is_name:
                self._show()
                return
            try:
                answers = self._with_answer(before, answers, question, line or was)
            except tr.TrickRulesError as error:
                self.screen.say(error, "yellow")
        self._change(self.sheet.replacing(before.deals, answers, *following))
        self._show(working_of=before.deals + 1)

    def _ask(self, question: Question, was: str = "") -> str:
        if question.problem:  # Another answer has changed, and this one no longer fits.
            self.screen.say(f"The answer on the sheet will not do. {question.problem}", "yellow")
        names = ", ".join(self.sheet.names[seat] for seat in question.about)
        prompt = question.text + (f" ({names})" if names else "") + (f" [{was}]" if was else "")
        return self.screen.ask(f"{plain(prompt).plain}> ")

    def _with_answer(
        self, before: Tally, answers: Answers, question: Question, line: str
    ) -> Answers:
        """The answers and one more, or a `SetupError` to say why it will not do."""
        if not line:
            raise tr.SetupError("This needs an answer.")
        more = {**answers, question.key: str(self._seat(line)) if question.is_for_seat else line}
        after = self.sheet.score(before, more)
        if isinstance(after, Question) and after.key == question.key:
            raise tr.SetupError(after.problem)
        return more

    def _seat(self, line: str) -> int:
        names, typed = [*map(fold, self.sheet.names)], fold(line)
        seats = [seat for seat, name in enumerate(names) if name.startswith(typed)]
        if typed in names:
            return names.index(typed)
        if len(seats) == 1:
            return seats[0]
        choices = " or ".join(self.sheet.names[seat] for seat in seats or range(len(names)))
        raise tr.SetupError(f"Type one name: {choices}.")

    def _show(self, *, working_of: int = 0) -> None:
        tallies, _ = self.sheet.work_out()
        if working_of:
            show_working(self.screen, self.sheet, tallies[working_of])
        show_sheet(self.screen, self.sheet, tallies)
        if (last := tallies[-1]).dealer is not None:
            self.screen.say(
                f"Deal {last.deals + 1}: {self.sheet.names[last.dealer]} deals.", "bold"
            )

    def _change(self, sheet: Sheet) -> None:
        self.earlier.append(self.sheet)
        self.sheet = sheet
        self._save()

    def _save(self) -> bool:
        """Save to the sheet's own file or, failing that, to a new one."""
        self.is_saved = False
        for file in (self.file, SheetFile.unused()):
            try:
                file.save(self.sheet)
            except OSError as error:
                self.screen.say(f"Not saved: {error}", "yellow")
                continue
            if file is not self.file:
                self.screen.say(f"The sheet goes on in {file.path}.", "yellow")
            self.file, self.is_saved = file, True
            break
        return self.is_saved

    def _leave(self, status: int) -> int:
        self.screen.say()
        if not (self.is_saved or self._save()):
            print(dumps(self.sheet))  # The last resort, so that nothing is lost.
            return 1
        self.screen.say("Saved. To go on:")
        command = shlex.join(["trickrules", "score", "--resume", str(self.file.path)])
        self.screen.console.print(plain(command), soft_wrap=True)
        return status


def _deal(text: str, most: int) -> int:
    """The place of the deal with this number. With no number, of the last."""
    text = text.strip() or str(most)
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
        raise tr.SetupError(f"Give a deal from 1 to {most}." if most else "There is no deal yet.")
    return int(text) - 1
