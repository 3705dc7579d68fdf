"""`trickrules replay`: step through a record."""

import sys

import trickrules as tr
from trickrules.cli import board
from trickrules.cli.advice import hint
from trickrules.cli.lines import Line
from trickrules.cli.rules import print_rules
from trickrules.cli.screen import QUIT, Screen, split_command
from trickrules.cli.totals import show_score_sheet

COMMANDS = ("next", "back", "hint", "look", "sheet", "rules", "quit")


def replay(screen: Screen, last: tr.Game, seat: int | None) -> None:
    """Show a game as one seat knew it or, for `None`, with every card face up."""
    history = last.history()

    def show(game: tr.Game, *, in_full: bool = False) -> None:
        screen.say(Line("step", step=game.step, last=last.step), "bold")
        screen.tell(game.events(seat))
        view = game.reveal() if seat is None else game.view(seat)
        scene = tr.Scene.of(view, names=screen.names, language=screen.language)
        board.show(screen, scene, in_full=in_full, offer=False)

    def go(wanted: int) -> tr.Game:
        if not 0 <= wanted <= last.step:
            screen.say(Line("no_such_step", last=last.step), "yellow")
            return game
        show(history[wanted])
        return history[wanted]

    game = history[0]
    show(game)
    while True:
        try:
            word, rest = split_command(screen.ask(Line("replay_prompt")))
        except EOFError:
            screen.say()
            if not sys.stdin.isatty():  # Nobody is there to ask, so tell the rest.
                for each in history[game.step + 1 : -1]:
                    screen.tell(each.events(seat))
                if game.step < last.step:
                    show(last)
            return
        if word in QUIT or (not word and game.step == last.step):
            return
        match word:
            case "" | "n" | "next":
                game = go(game.step + 1)
            case "b" | "back":
                game = go(game.step - 1)
            case _ if word.isdecimal():
                game = go(int(word[:12]))
            case "hint":
                _hint(screen, game, seat, with_figures=bool(rest))
            case "look":
                show(game, in_full=True)
            case "sheet" | "score":
                show_score_sheet(screen, game)
            case "rules":
                print_rules(screen, type(game.rules))
            case _:
                screen.list_commands("replay", *COMMANDS, is_unsaved=True)


def _hint(screen: Screen, game: tr.Game, seat: int | None, *, with_figures: bool) -> None:
    if game.turn is None:
        screen.say(game.check("", seat=seat), "yellow")
    elif seat in (None, game.turn):
        screen.say(Line("hint_for", seat=game.turn), "dim")
        hint(screen, game, game.turn, with_figures=with_figures)
    else:  # Another seat's moves would give its cards away.
        screen.say(Line("no_hint", seat=game.turn), "yellow")
