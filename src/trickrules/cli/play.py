"""`trickrules play`: people at one keyboard, and bots in the other seats."""

from __future__ import annotations

import os
from pathlib import Path

import trickrules as tr
from trickrules.bots import Bot
from trickrules.cli import board, seating
from trickrules.cli.advice import hint
from trickrules.cli.files import OwnFile, Saver, unused_path
from trickrules.cli.lines import Line
from trickrules.cli.offers import read_move, to_type
from trickrules.cli.rules import print_rules
from trickrules.cli.screen import QUIT, Screen, fold, split_command
from trickrules.cli.totals import show_score_sheet
from trickrules.loading.game_files import mistake_behind

COMMANDS = ("rules", "hint", "moves", "look", "sheet", "undo", "save [FILE]", "quit")


def play(screen: Screen, table: tr.Table, bot: Bot, file: OwnFile | None, may_unsee: bool) -> int:
    """Play a match and any rematches, and return the exit status."""
    screen.speak_of(table.game.rules, table.names)
    while True:
        session = Session(screen, table, bot, file, may_unsee)
        status = session.run()
        if not (session.game.is_over and session.is_attended and _wants_rematch(screen)):
            return status
        table = session.table.rematch()
        if file := OwnFile(unused_path()) if session.is_kept else None:
            screen.say(Line("goes_on_in", path=str(file.path)), "dim")


def _wants_rematch(screen: Screen) -> bool:
    try:
        answer = fold(screen.ask(Line("rematch")))
    except EOFError:
        return False
    return answer in ("y", "yes", fold(screen.words(Line("yes"))))


class Session:
    """One match at the keyboard."""

    def __init__(
        self, screen: Screen, table: tr.Table, bot: Bot, file: OwnFile | None, may_unsee: bool
    ) -> None:
        self.screen, self.table, self.bot, self.may_unsee = screen, table, bot, may_unsee
        self.saver = Saver(screen, "play", file, lambda: tr.dumps(self.table))
        # A file that nobody asked for is there in case the process dies, and goes with the match.
        self.is_kept = file is not None
        self.is_shared = len(table.people) > 1
        self.is_attended = screen.is_typed and bool(table.people)
        # Whose secrets may be on the screen.
        self.viewer = None if self.is_shared else next(iter(table.people), None)
        # The first step whose events each viewer has not been told.
        self.untold: dict[int | None, int] = dict.fromkeys([*table.people, None], self.game.step)

    @property
    def game(self) -> tr.Game:
        return self.table.game

    def _scene(self, seat: int | None) -> tr.Scene:
        return self.table.scene(seat, language=self.screen.language)

    def run(self) -> int:
        """Play to the end or until the players leave, and return the exit status."""
        if self.table.people:
            self.screen.say(seating.describe(self.table), "dim")
            self.screen.say(Line("welcome"), "dim")
        if self.is_shared and not self.screen.can_hide:
            self.screen.say(Line("cannot_hide"), "yellow")
        try:
            while (seat := self.game.turn) is not None:
                if self.table.is_bots_turn:
                    if not self.is_shared:
                        self._catch_up()
                    self._go(self.table.play_bot(self.bot))
                else:
                    self._go(self._ask(seat))
        except EOFError:
            return self._leave()
        except tr.BotError as error:
            self._leave(Line("bot_failed", error=str(error)))
            if mistake_behind(error):  # It met the mistake first, as it looked ahead.
                raise
            return 2
        except BaseException:  # A signal, a closed pipe, or a fault in a plug-in's rules.
            self._leave()
            raise
        if self.saver.file and not self.is_kept:
            self.saver.file.remove()
        self._hand_over(None)
        self._catch_up()
        scene = self._scene(self.viewer)
        board.show(self.screen, scene.ending or scene)
        show_score_sheet(self.screen, self.game)
        return 0

    def _leave(self, reason: object = "") -> int:
        self.saver.save()
        self._hand_over(None)
        self.screen.say(reason, "yellow")
        return self.saver.leave()

    def _go(self, table: tr.Table) -> None:
        is_forward, self.table = table.game.step > self.game.step, table
        self.untold = {seat: min(step, self.game.step + 1) for seat, step in self.untold.items()}
        if self.is_kept or table.people:
            self.saver.save()
        is_open = self.is_attended and is_forward and not self.game.is_over
        if is_open and any(row.step == self.game.step for row in self.game.score_sheet()):
            self._pause_on_result()

    def _pause_on_result(self) -> None:
        """The move that ends a deal also starts the next, so stop between the two."""
        self._hand_over(None)
        events, latest = self._news(), self.game.events(self.viewer)
        opening = tuple(map(type, self.game.history()[0].events(self.viewer)[:1]))
        starts = (at for at, event in enumerate(latest) if at and isinstance(event, opening))
        cut = len(events) - len(latest) + next(starts, len(latest))
        self.screen.tell(events[:cut])
        if ending := self._scene(self.viewer).ending:
            board.show(self.screen, ending)
        show_score_sheet(self.screen, self.game)
        self._wait(Line("pause"))
        self.screen.tell(events[cut:])

    def _wait(self, prompt: Line) -> None:
        """Wait for Enter. Anything else may be somebody still typing a move, even a secret one."""
        while typed := self.screen.ask(prompt):
            if fold(typed) in QUIT:
                raise EOFError
            if self.is_shared:
                self.screen.hide()

    def _hand_over(self, seat: int | None) -> None:
        """Hide one person's cards before the next looks."""
        if self.is_shared and seat != self.viewer:
            if self.viewer is not None:
                self.screen.hide()
            self.viewer = None
            if seat is not None:
                self._wait(Line("hand_over", seat=seat))
                self.viewer = seat

    def _news(self) -> tuple[tr.Event, ...]:
        """The events that the viewer has not been told, which from now on count as told."""
        events = self.table.log(self.viewer, since=self.untold[self.viewer])
        self.untold[self.viewer] = self.game.step + 1
        if self.is_shared and self.viewer is not None:
            self.untold[None] = self.game.step
        return events

    def _catch_up(self) -> None:
        self.screen.tell(self._news())

    def _ask(self, seat: int) -> tr.Table:
        """Talk with a person until the game moves, forward or back."""
        self._hand_over(seat)
        self._catch_up()
        screen, view, scene = self.screen, self.game.view(seat), self._scene(seat)
        board.show(screen, scene)
        while True:
            line = screen.ask(Line("prompt", seat=seat))
            try:
                return self.table.apply(read_move(screen, self.game, line))
            except tr.IllegalActionError as error:
                refusal = error.refusal
            word, rest = split_command(line)
            match word:
                case "help" | "?" | "":
                    screen.list_commands("play", *COMMANDS)
                case "hint":
                    hint(screen, self.game, seat, with_figures=bool(rest))
                case "moves":
                    screen.say(", ".join(to_type(screen, each) for each in view.legal_actions))
                case "look":
                    board.show(screen, scene, in_full=True)
                case "sheet" | "score":
                    show_score_sheet(screen, self.game)
                case "rules":
                    print_rules(screen, type(view.rules))
                case "undo":
                    if earlier := self._undo():
                        return earlier
                case "save":
                    self._save_as(rest.strip("\"'"))
                case _ if word in QUIT:
                    raise EOFError
                case _:
                    screen.say(refusal, "yellow")
                    if refusal.code == "unknown_action":
                        screen.say(Line("or_help"), "yellow")

    def _undo(self) -> tr.Table | None:
        try:
            earlier = self.table.undo(may_unsee=self.may_unsee)
        except tr.IllegalActionError as error:
            self.screen.say(error)
            return None
        self.screen.say(Line("taken_back"))
        return earlier

    def _save_as(self, name: str) -> None:
        path = Path(os.path.expanduser(name))  # noqa: PTH111  # `Path` raises for an unknown user.
        old = self.saver.file
        if name and not (old and old.path == path):
            try:
                (new := OwnFile(path)).write(self.saver.text().encode())
            except (OSError, ValueError) as error:
                self.screen.say(Line("not_saved", error=self.screen.words(error)), "yellow")
                return
            self.saver.file = new
            if old and not self.is_kept:
                old.remove()
        self.is_kept = True
        if self.saver.save():
            self.saver.say_saved()
