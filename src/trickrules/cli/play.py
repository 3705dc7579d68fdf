"""`trickrules play`: people at one keyboard, and bots in the other seats."""

import os
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import attrs

import trickrules as tr
from trickrules.bots import LEVELS, Bot, SearchBot, bot_at, random_bot
from trickrules.cli.advice import hint
from trickrules.cli.board import read_move, show_rules, show_scene, show_score_sheet, to_type
from trickrules.cli.files import MIB, OwnFile, Saver, require_unused, unused_path
from trickrules.cli.screen import QUIT, Line, Screen, fold, split_command, split_names
from trickrules.loading.game_files import mistake_behind

BOTS = (*LEVELS, "search", "random")
COMMANDS = ("rules", "hint", "moves", "look", "sheet", "undo", "save [FILE]", "quit")


def play_command(screen: Screen, args: Namespace) -> int:
    """Play a match and any rematches, and return the exit status."""
    file = OwnFile(args.resume) if args.resume else None
    table = _table_for(args, file)
    if args.save and args.save != args.resume:
        require_unused(args.save)
        file = OwnFile(args.save)
    screen.rules, screen.names = table.game.rules, table.names
    while True:
        session = Session(screen, table, file, args)
        status = session.run()
        if not (session.table.game.is_over and session.is_attended and _wants_rematch(screen)):
            return status
        table = session.table.rematch()
        if file := OwnFile(unused_path()) if session.is_kept else None:
            screen.say(Line("goes_on_in", path=str(file.path)), "dim")


def _table_for(args: Namespace, saved: OwnFile | None) -> tr.Table:
    """A new table or the saved one, with what `--people`, `--names` and `--bot` ask for."""

    def by_default(game: tr.Game) -> tr.Table:
        if args.people is None and args.resume and game.turn not in (0, None):
            # A plain record does not say who sat where, and a bot must not move for a person.
            raise tr.SetupError(f"Seat {game.turn} is to act. Give the people's seats: --people.")
        return tr.Table(game, bots=range(1, game.rules.players))

    if saved:
        data, rules = saved.read(args.max_size), args.game and tr.find_rules(args.game)
        table = tr.loads_table(data, rules=rules, max_size=args.max_size * MIB, if_plain=by_default)
    else:
        table = by_default(tr.Game.new(args.rules, seed=args.seed))
    if args.people is not None:
        table = attrs.evolve(table, bots=_bots(args.people, len(table.names)))
    if args.names is not None:
        table = attrs.evolve(table, names=_names(args.names, table))
    return attrs.evolve(table, level=args.bot) if args.bot in LEVELS else table


def _bots(people: list[str], players: int) -> list[int]:
    seats = [str(seat) for seat in range(players)]
    if people not in (["all"], ["none"]) and not (people and set(people) <= set(seats)):
        raise tr.SetupError(f"--people takes seats from 0 to {players - 1}, or all, or none.")
    return [] if people == ["all"] else [int(seat) for seat in seats if seat not in people]


def _names(text: str, table: tr.Table) -> list[str | None]:
    given, everyone = split_names(text), range(len(table.names))
    seats = everyone if len(given) == len(everyone) else table.people
    if len(given) != len(seats):
        wanted = f"one name a person ({len(table.people)}) or a seat ({len(everyone)})"
        raise tr.SetupError(f"--names takes {wanted}, not {len(given)}. See also --people.")
    named = dict(zip(seats, given, strict=True))
    return [named.get(seat, table.names[seat]) or None for seat in everyone]


def bot_named(name: str, rules: tr.Rules) -> Bot:
    if name not in BOTS:
        raise tr.SetupError(f"There is no bot {name!r:.40}. Choose {', '.join(BOTS)}.")
    if name == "search" and not rules.can_sample:
        raise tr.SetupError("This game cannot be sampled, so choose another bot.")
    if name in ("search", "random"):
        return SearchBot() if name == "search" else random_bot
    return bot_at(name, rules)


def _wants_rematch(screen: Screen) -> bool:
    with suppress(EOFError):
        return fold(screen.ask(Line("rematch"))) in ("y", "yes", fold(screen.words(Line("yes"))))
    return False


class Session:
    """One match at the keyboard."""

    def __init__(self, screen: Screen, table: tr.Table, file: OwnFile | None, args: Namespace):
        self.screen, self.table = screen, table
        self.bot = None if args.bot in (None, *LEVELS) else bot_named(args.bot, table.game.rules)
        self.saver = Saver(screen, "play", file, lambda: tr.dumps(self.table))
        # A file that nobody asked for is there in case the process dies, and goes with the match.
        self.is_kept = file is not None
        self.is_shared = len(table.people) > 1
        self.may_unsee = not (self.is_shared if args.fair_undo is None else args.fair_undo)
        self.is_attended = screen.is_typed and bool(table.people)
        # Whose secrets may stay on the screen between turns, and whose may be there now.
        self.onlooker = self.viewer = table.people[0] if len(table.people) == 1 else None
        self.last_seen = dict.fromkeys(table.people, table.version)

    def run(self) -> int:
        """Play to the end or until the players leave, and return the exit status."""
        screen, table = self.screen, self.table
        if table.people:
            sides = [Line("names", seats=side) for side in table.game.sides if len(side) > 1]
            screen.say(Line("seating", people=table.people, bots=table.bots, sides=sides), "dim")
            screen.say(Line("welcome"), "dim")
        if self.is_shared and not screen.can_hide:
            screen.say(Line("cannot_hide"), "yellow")
        try:
            self._play()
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
        scene = self.table.scene(self.onlooker, language=screen.language)
        show_scene(screen, scene.ending or scene)
        show_score_sheet(screen, self.table.game)
        return 0

    def _leave(self, reason: object = "") -> int:
        self.saver.save()
        self._hand_over(self.onlooker)
        self.screen.say(reason, "yellow")
        return self.saver.say_how_to_go_on()

    def _play(self) -> None:
        self.screen.tell(self.table.game.events(self.onlooker))
        while (seat := (before := self.table).game.turn) is not None:
            if not before.people:  # There is no turn to wait for, so each move is told at once.
                self.table = before.play_bot(self.bot)
                if self.is_kept:
                    self.saver.save()
                self.screen.tell(self.table.game.events(None))
                continue
            self.table = before.play_bots(self.bot) if before.is_bots_turn else self._ask(seat)
            self.saver.save()
            self._report(since=before.version)

    def _report(self, since: int) -> None:
        """Tell what has happened, and wait at the result of each deal but the last."""
        screen, game, told = self.screen, self.table.game, 0
        scene = self.table.scene(self.onlooker, since=since, language=screen.language)
        news: list[str | tr.Event] = [*scene.news]
        if game.is_over:  # The last is told in bold.
            news[-1:] = scene.events[-1:]
        for ending in scene.endings if self.is_attended else ():
            if ending.is_scored and not (then := game.history()[ending.view.step]).is_over:
                self._hand_over(self.onlooker)
                screen.tell(news[told : ending.after_news])
                told = ending.after_news
                show_scene(screen, ending)
                show_score_sheet(screen, then)
                self._wait(Line("pause"))
        if game.is_over or not self.is_shared:  # Those who share are each told in their turn.
            self._hand_over(self.onlooker)
            screen.tell(news[told:])

    def _wait(self, prompt: Line) -> None:
        """Wait for Enter. Anything else may be somebody still typing a move, even a secret one."""
        while typed := self.screen.ask(prompt):
            if fold(typed) in QUIT:
                raise EOFError
            if self.is_shared:
                self.screen.hide()

    def _hand_over(self, seat: int | None) -> None:
        """Hide one person's cards before the next looks."""
        if seat != self.viewer:
            if self.viewer is not None:
                self.screen.hide()
            self.viewer = None
            if seat is not None:
                self._wait(Line("hand_over", seat=seat))
                self.viewer = seat

    def _ask(self, seat: int) -> tr.Table:
        """Talk with a person until the game moves, forward or back."""
        screen, table, game = self.screen, self.table, self.table.game
        self._hand_over(seat)
        since = self.last_seen[seat] if self.is_shared else table.version
        scene = table.scene(seat, since=since, language=screen.language)
        self.last_seen[seat] = table.version
        screen.tell(scene.events)
        show_scene(screen, scene)
        while True:
            line = screen.ask(Line("prompt", seat=seat))
            try:
                return table.apply(read_move(screen, game, line))
            except tr.IllegalActionError as error:
                refusal = error.refusal
            word, rest = split_command(line)
            match word:
                case "help" | "?" | "":
                    screen.list_commands("play", *COMMANDS)
                case "hint":
                    hint(screen, game, with_figures=bool(rest))
                case "moves":
                    screen.say(", ".join(to_type(screen, each) for each in game.legal_actions))
                case "look":
                    show_scene(screen, scene, in_full=True)
                case "sheet" | "score":
                    show_score_sheet(screen, game)
                case "rules":
                    show_rules(screen, type(game.rules))
                case "undo":
                    try:
                        earlier = table.undo(may_unsee=self.may_unsee)
                        screen.say(Line("taken_back"))
                        return earlier
                    except tr.IllegalActionError as error:
                        screen.say(error)
                case "save":
                    self._save_as(rest.strip("\"'"))
                case _ if word in QUIT:
                    raise EOFError
                case _:
                    screen.say(refusal, "yellow")
                    if refusal.code == "unknown_action":
                        screen.say(Line("or_help"), "yellow")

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
            self.saver.say_how_to_go_on()
