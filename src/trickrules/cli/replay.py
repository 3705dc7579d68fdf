"""`trickrules replay` and `trickrules review`: look back at a record, or at a board of Bridge."""

import re
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import suppress

import trickrules as tr
from trickrules import options
from trickrules.cli.advice import hint, review
from trickrules.cli.board import show_rules, show_scene, show_score_sheet
from trickrules.cli.files import MIB, OwnFile
from trickrules.cli.screen import QUIT, Line, Screen, fold, split_command

COMMANDS = ("next", "back", "hint", "look", "sheet", "rules", "quit")
COMPASS = ("north", "east", "south", "west")  # The seats of a game for four, as in Bridge.
BOARDS_LISTED = 40
_JSON = re.compile(rb'\s*\{\s*"')  # `play --save` writes a record under any name.


def look_back(screen: Screen, args: Namespace) -> int:
    table = _open(args)
    screen.rules, screen.names = table.game.rules, table.names
    seat = None if args.seat is None else _seat_called(args.seat, table.names)
    table.game.view(seat)  # Refuse a seat that does not exist before anything is shown.
    if args.command == "review" and seat is not None:
        review(screen, table.game, seat, options.whole_number(args.top, "--top", 1))
    else:
        _replay(screen, table.game, seat)
    return 0


def _open(args: Namespace) -> tr.Table:
    """A record, or one board of a PBN or LIN file."""
    data, most = OwnFile(args.file).read(args.max_size), args.max_size * MIB
    if args.file.suffix.lower() not in (".pbn", ".lin") or _JSON.match(data):
        if args.board is not None:
            raise tr.SetupError(Line("no_boards"))
        return tr.loads_table(data, rules=args.game and tr.find_rules(args.game), max_size=most)
    load_boards = getattr(tr.find_rules(args.game or "trickrules:bridge"), "load_boards", None)
    if load_boards is None:
        raise tr.SetupError(Line("not_its_file"))
    boards: Mapping[str, tr.Table] = load_boards(args.file, max_size=most)
    keys = [*boards]
    if (board := keys[0] if args.board is None and len(keys) == 1 else args.board) in keys:
        return boards[board]
    if len(keys) > BOARDS_LISTED:
        keys[BOARDS_LISTED - 1 : -1] = ["…"]
    raise tr.SetupError(Line("choose_board", boards=", ".join(keys)))


def _seat_called(text: str, names: Sequence[str | None]) -> int:
    """The seat with this number or, in any case or width, this name or point of the compass."""
    with suppress(ValueError):
        return int(text)
    typed = fold(text.strip())
    named = [seat for seat, name in enumerate(names) if name and fold(name) == typed]
    if len(named) == 1:
        return named[0]
    if not named and typed in COMPASS and len(names) == len(COMPASS):
        return COMPASS.index(typed)
    known = ", ".join(f"{seat} for {name}" for seat, name in enumerate(names) if name)
    problem = "Several seats are" if len(named) > 1 else "No seat is"
    raise tr.SetupError(f"{problem} called {text!r:.40}. Give a number{known and ': '}{known}.")


def _replay(screen: Screen, last: tr.Game, seat: int | None) -> None:
    """Show a game as one seat knew it or, for `None`, with every card face up."""
    history = last.history()

    def go(step: int, *, in_full: bool = False) -> tr.Game:
        if not 0 <= step <= last.step:
            screen.say(Line("no_such_step", last=last.step), "yellow")
            return game
        screen.say(Line("step", step=step, last=last.step), "bold")
        screen.tell(history[step].events(seat))
        view = history[step].reveal() if seat is None else history[step].view(seat)
        scene = tr.Scene.of(view, names=screen.names, language=screen.language)
        show_scene(screen, scene, in_full=in_full, offer=False)
        return history[step]

    game: tr.Game = go(0)
    with suppress(EOFError):
        while True:
            word, rest = split_command(screen.ask(Line("replay_prompt")))
            match word:
                case _ if word in QUIT or (not word and game.step == last.step):
                    return
                case "" | "n" | "next":
                    game = go(game.step + 1)
                case "b" | "back":
                    game = go(game.step - 1)
                case _ if word.isdecimal():
                    game = go(int(word[:12]))
                case "hint" if game.turn is None:
                    screen.say(game.check("", seat=seat), "yellow")
                case "hint" if seat in (None, game.turn):
                    screen.say(Line("hint_for", seat=game.turn), "dim")
                    hint(screen, game, with_figures=bool(rest))
                case "hint":  # Another seat's moves would give its cards away.
                    screen.say(Line("no_hint", seat=game.turn), "yellow")
                case "look":
                    go(game.step, in_full=True)
                case "sheet" | "score":
                    show_score_sheet(screen, game)
                case "rules":
                    show_rules(screen, type(game.rules))
                case _:
                    screen.list_commands("replay", *COMMANDS, is_unsaved=True)
    screen.say()
    if game.step < last.step and not sys.stdin.isatty():  # Nobody is there, so tell the rest.
        screen.tell(event for each in history[game.step + 1 : -1] for event in each.events(seat))
        go(last.step)
