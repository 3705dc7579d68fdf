"""`trickrules play`: people at one keyboard, and bots in the other seats."""

from __future__ import annotations

import os
import shlex
from itertools import count
from pathlib import Path

import trickrules as tr
from trickrules.bots import Bot
from trickrules.cli import seating
from trickrules.cli.advice import hint
from trickrules.cli.rules import print_rules
from trickrules.cli.screen import Screen, plain

HELP = """\
Type a move, such as those after "You may". Its first word can be left out.
  hint         what the best moves are worth
  moves        list every legal move
  look         show the table again, with the piles spread out
  rules        print the rules of the game
  undo         take back the last move that a person made
  save [FILE]  save the game
  quit         save and leave"""

QUIT = ("quit", "exit", "q")


class Session:
    """One sitting at the keyboard."""

    def __init__(
        self, screen: Screen, table: tr.Table, bot: Bot, path: Path | None, *, may_unsee: bool
    ) -> None:
        self.screen, self.table, self.bot, self.path = screen, table, bot, path
        self.may_unsee = may_unsee
        self.is_shared = len(table.people) > 1
        # Whose secrets may be on the screen.
        self.viewer = None if self.is_shared else next(iter(table.people), None)
        # The first step whose events each viewer has not been told.
        self.untold: dict[int | None, int] = dict.fromkeys([*table.people, None], self.game.step)

    @property
    def game(self) -> tr.Game:
        return self.table.game

    def run(self) -> int:
        """Play to the end or until the players leave, and return the exit status."""
        if self.table.people:
            self.screen.say(seating.describe(self.table), "dim")
            self.screen.say("Type help for the commands.", "dim")
        try:
            while (seat := self.game.turn) is not None:
                if self.table.is_bots_turn:
                    if not self.is_shared:
                        self._catch_up()
                    self._go(self.table.play_bot(self.bot))
                else:
                    self._go(self._ask(seat))
        except EOFError:
            return self._leave(0)
        except KeyboardInterrupt:
            return self._leave(130)
        except tr.BotError as error:
            return self._leave(2, f"{error} Another --bot may do better.")
        self._hand_over(None)
        self._catch_up()
        self.screen.show(self.game.view(self.viewer))
        return 0

    def _leave(self, status: int, reason: str = "") -> int:
        self._hand_over(None)
        self.screen.say(reason, "yellow")
        if self._save(self.path) or self._save(None):
            return status
        print(tr.dumps(self.table))  # The last resort, so that nothing is lost.
        return 1

    def _go(self, table: tr.Table) -> None:
        self.table = table
        self.untold = {seat: min(step, self.game.step + 1) for seat, step in self.untold.items()}
        if self.path and (table.people or self.game.is_over):
            self._save(self.path, quietly=True)

    def _name(self, seat: int) -> str:
        return plain(self.table.names[seat] or f"seat {seat}").plain

    def _hand_over(self, seat: int | None) -> None:
        """Hide one person's cards before the next looks."""
        if self.is_shared and seat != self.viewer:
            if self.viewer is not None:
                self.screen.hide()
            self.viewer = None
            if seat is not None:
                # Anything but Enter may be the last player, still typing.
                while typed := self.screen.ask(
                    f"Pass the keyboard to {self._name(seat)}, then press Enter. "
                ):
                    if typed.lower() in QUIT:
                        raise EOFError
                self.viewer = seat

    def _catch_up(self) -> None:
        self.screen.tell(self.table.log(self.viewer, since=self.untold[self.viewer]))
        self.untold[self.viewer] = self.game.step + 1
        if self.is_shared and self.viewer is not None:
            self.untold[None] = self.game.step

    def _ask(self, seat: int) -> tr.Table:
        """Talk with a person until the game moves, forward or back."""
        self._hand_over(seat)
        self._catch_up()
        view = self.game.view(seat)
        self.screen.show(view)
        while True:
            line = self.screen.ask(f"{self._name(seat)}> ")
            refusal = self.game.check(line)
            if refusal is None:
                return self.table.apply(line)
            word, _, rest = line.partition(" ")
            match word.lower():
                case "help" | "?" | "":
                    self.screen.console.print(HELP)
                case "hint":
                    hint(self.screen, view)
                case "moves":
                    self.screen.say(", ".join(map(str, view.legal_actions)))
                case "look":
                    self.screen.show(view, in_full=True)
                case "rules":
                    print_rules(self.screen, type(view.rules))
                case "undo":
                    try:
                        earlier = self.table.undo(may_unsee=self.may_unsee)
                    except tr.IllegalActionError as error:
                        self.screen.say(error)
                    else:
                        self.screen.say("Taken back.")
                        return earlier
                case "save":
                    name = rest.strip().strip("\"'")
                    self._save(Path(os.path.expanduser(name)) if name else self.path)  # noqa: PTH111
                case word if word in QUIT:
                    raise EOFError
                case _:
                    or_help = " Or type help." if refusal.code == "unknown_action" else ""
                    self.screen.say(f"{refusal}{or_help}", "yellow")

    def _save(self, path: Path | None, *, quietly: bool = False) -> bool:
        if path is None:
            path = unused_path()
        try:
            if path != self.path:
                require_unused(path)
            tr.save(self.table, path)
        except (OSError, ValueError) as error:
            self.screen.say(f"Not saved: {error}", "yellow")
            return False
        self.path = path
        if not quietly:
            self.screen.say("Saved. To go on:")
            # Unbroken, so that it can be pasted.
            self.screen.console.print(plain(self._resume_command(path)), soft_wrap=True)
        return True

    def _resume_command(self, path: Path) -> str:
        return shlex.join(["trickrules", "play", "--resume", str(path)])


def unused_path() -> Path:
    """A name for a game that has no file of its own."""
    names = (Path(f"trickrules-{number}.json") for number in count(1))
    return next(name for name in names if not name.exists())


def require_unused(path: Path) -> None:
    """A game is never saved over a file that is not its own."""
    if path.exists():
        raise FileExistsError(f"{path} already exists. Choose another name.")
