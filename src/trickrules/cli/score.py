"""`trickrules score`: talking with whoever keeps the score of a game with real cards."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress

import attrs

import trickrules as tr
from trickrules import options
from trickrules.cli.board import show_totals
from trickrules.cli.files import OwnFile, Saver, require_unused
from trickrules.cli.screen import Line, Screen, fold, split_command
from trickrules.cli.sheet import Answers, Question, Sheet, dumps, loads, read_names
from trickrules.core.rules import sides_of
from trickrules.scorekeeping import Tally, scorer_for

CORRECTIONS = ("undo", "fix N", "insert N", "delete N", "names A,B", "totals 10 20")
COMMANDS = ("sheet", "show N", *CORRECTIONS, "quit")
QUIT = ("quit", "exit")  # Not `q`, which is a queen.


def keep_score(screen: Screen, args: Namespace) -> int:
    if args.resume:
        file = OwnFile(args.resume)  # To look at a sheet changes nothing, so it is not saved yet.
        return Keeper(screen, loads(file.read(args.max_size)), file).run()
    if args.save:
        require_unused(args.save)
    try:
        sheet = _new_sheet(screen, args)
    except EOFError:
        raise tr.SetupError("A score sheet needs the players' names: give --names.") from None
    keeper = Keeper(screen, sheet, args.save and OwnFile(args.save))
    keeper.saver.save()
    return keeper.run()


def _new_sheet(screen: Screen, args: Namespace) -> Sheet:
    chosen, totals = dict(args.options), args.totals
    # The sheet keeps the starting totals, since it takes one a side, and lets them be corrected.
    if chosen.pop("start_scores", None) is not None:
        if totals is not None:
            raise tr.SetupError("Give --totals or --start-scores, not both.")
        totals = args.typed["start_scores"]
    cls = tr.find_rules(args.game)
    is_counted = any(option.name == "players" for option in options.describe(cls))

    def named(text: str) -> Sheet:
        names = read_names(text)
        rules = options.configure(cls, {"players": len(names)} | chosen if is_counted else chosen)
        screen.rules, screen.names = rules, names
        return Sheet(rules, names, (0,) * rules.players)

    if args.names is not None:
        sheet = named(args.names)
    else:
        scorer_for(options.configure(cls, chosen))  # Refuse now what no name could mend.
        sheet = _ask(screen, Line("ask_names"), named)
        if totals is None:
            sides = [Line("names", seats=side) for side in sides_of(sheet.rules)]
            prompt = Line("ask_totals", sides=sides)
            return _ask(screen, prompt, lambda text: sheet.starting_at(text) if text else sheet)
    return sheet if totals is None else sheet.starting_at(totals)


def _ask(screen: Screen, prompt: Line, read: Callable[[str], Sheet]) -> Sheet:
    while True:
        try:
            return read(screen.ask(prompt))
        except tr.TrickRulesError as error:
            screen.say(error, "yellow")


class Keeper:
    """One sitting at a score sheet."""

    def __init__(self, screen: Screen, sheet: Sheet, file: OwnFile | None) -> None:
        self.screen, self.sheet = screen, sheet
        self.saver = Saver(screen, "score", file, lambda: dumps(self.sheet))
        self.earlier: list[Sheet] = []
        screen.rules, screen.names = sheet.rules, sheet.names

    def run(self) -> int:
        """Keep score until the people leave, and return the exit status."""
        if self.saver.is_saved and self.saver.file:
            self.screen.say(Line("keeping_score", path=str(self.saver.file.path)), "dim")
        self._show()
        try:
            with suppress(EOFError):
                while True:
                    try:
                        self._talk()
                    except tr.TrickRulesError as error:
                        self.screen.say(error, "yellow")
        finally:
            if not self.saver.is_saved:
                self.saver.save()
            self.screen.say()
            status = self.saver.say_how_to_go_on()
        return status

    def _talk(self) -> None:
        """Ask the next question, and do what the reply says."""
        tallies, question = self.sheet.work_out()
        line = self._ask(question) if question else self.screen.ask(Line("ask_at_end"))
        if not (question and self._is_name(question, line)) and self._obey(line, tallies):
            return
        if question is None:
            raise tr.SetupError(Line("match_over"))
        before = tallies[-1]
        answers = self._answer(before, self.sheet.answers(before.deals), question, line)
        self._take(self.sheet.replacing(before.deals, answers), before=before)

    def _is_name(self, question: Question, line: str) -> bool:
        """A player may be called Q, or Sheet."""
        return question.is_for_seat and fold(line) in map(fold, self.sheet.names)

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
                self._show_working(tallies[self._place(rest, scored) + 1])
            case "undo" if not self.earlier:
                raise tr.SetupError(Line("nothing_typed"))
            case "undo":
                self._take(self.earlier.pop(), is_undo=True)
            case "fix" | "insert":
                number = self._place(rest, entered)
                self._correct(tallies[number], self.sheet.deals[number], is_new=word == "insert")
            case "delete":
                self._take(self.sheet.replacing(self._place(rest, len(self.sheet.deals))))
            case "names":
                self._take(attrs.evolve(self.sheet, names=read_names(rest)))
            case "totals":
                self._take(self.sheet.starting_at(rest))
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
                return self._show()
            try:
                answers = self._answer(before, answers, question, line or was)
            except tr.TrickRulesError as error:
                self.screen.say(error, "yellow")
        return self._take(self.sheet.replacing(before.deals, answers, *following), before=before)

    def _ask(self, question: Question, was: str = "") -> str:
        if question.problem:  # It was edited by hand, or no longer fits since another changed.
            problem = self.screen.words(question.problem)
            self.screen.say(Line("stale_answer", problem=problem), "yellow")
        text = self.screen.words(question.text)
        about = [self.sheet.names[seat] for seat in question.about]
        return self.screen.ask(Line("ask", question=text, about=about, was=was))

    def _answer(self, before: Tally, answers: Answers, question: Question, line: str) -> Answers:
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
        if typed in names or len(seats) == 1:
            return names.index(typed) if typed in names else seats[0]
        choices = [self.sheet.names[seat] for seat in seats or range(len(names))]
        raise tr.SetupError(Line("one_name", choices=choices))

    def _take(self, sheet: Sheet, *, before: Tally | None = None, is_undo: bool = False) -> None:
        """Save a changed sheet, and show it unless the deal that follows `before` is unfinished."""
        self.earlier += [] if is_undo else [self.sheet]
        self.sheet, self.screen.names = sheet, sheet.names
        self.saver.save()
        if isinstance(after := before and sheet.score(before, sheet.deals[before.deals]), Tally):
            self._show_working(after)
        if not isinstance(after, Question):
            self._show()

    def _place(self, text: str, most: int) -> int:
        """The place of the deal with this number. With no number, of the last."""
        text = text.strip() or str(most)
        if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
            line = "no_such_deal" if most else "no_deal_yet"
            raise tr.SetupError(Line(line, unit=self.sheet.unit, most=most))
        return int(text) - 1

    def _show(self) -> None:
        """The totals, and who deals next or who won."""
        screen, sheet, (tallies, _) = self.screen, self.sheet, self.sheet.work_out()
        last, unit = tallies[-1], sheet.unit
        totals = [tally.totals for tally in tallies]
        show_totals(screen, sides_of(sheet.rules), totals, Line("unit", unit=unit))
        if last.dealer is not None:
            screen.say(Line("deals", unit=unit, number=last.deals + 1, seat=last.dealer), "bold")
            if len(sheet.deals) > last.deals + 1:
                screen.say(Line("waiting", unit=unit, number=last.deals + 1), "yellow")
            return
        screen.say(Line("result", winners=last.winners), "bold")
        if len(sheet.deals) > last.deals:
            screen.say(Line("uncounted", unit=unit, number=last.deals))

    def _show_working(self, tally: Tally) -> None:
        screen, sheet = self.screen, self.sheet
        summary, sides = screen.words(tally.summary), sides_of(sheet.rules)
        screen.say(Line("summary", unit=sheet.unit, number=tally.deals, summary=summary), "bold")
        for side in sides:
            working = screen.words(tally.working[side[0]])
            screen.say(Line("labelled", label=Line("names", seats=side), what=working), indent=2)
        tied = {side: tally.tie_break[side[0]] for side in sides if side[0] in tally.tie_break}
        if counts := [Line("tie_count", seats=side, points=tied[side]) for side in tied]:
            line = Line("tie_break", unit=sheet.unit, counts=counts, is_unbroken=not tally.winners)
            screen.say(line, indent=2)
