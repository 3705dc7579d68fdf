"""`trickrules replay`: step through a record."""

import sys

import trickrules as tr
from trickrules.cli.screen import Screen

PROMPT = "Enter: next, b: back, a number: that step, q: quit> "


def replay(screen: Screen, last: tr.Game, seat: int | None) -> None:
    """Show a game as one seat knew it or, for `None`, with every card face up."""
    history = last.history()

    def show(game: tr.Game) -> None:
        screen.say(f"Step {game.step} of {last.step}", "bold")
        screen.tell(game.events(seat))
        screen.show(game.reveal() if seat is None else game.view(seat))

    step = 0
    show(history[0])
    while True:
        try:
            answer = screen.ask(PROMPT).lower()
        except EOFError:
            screen.say()
            if not sys.stdin.isatty():  # Nobody is there to ask, so tell the rest.
                for game in history[step + 1 : -1]:
                    screen.tell(game.events(seat))
                if step < last.step:
                    show(last)
            return
        if answer in ("q", "quit") or (not answer and step == last.step):
            return
        wanted = {"": step + 1, "b": step - 1}.get(answer, -1)
        if answer.isdecimal() and len(answer) < 10:
            wanted = int(answer)
        if 0 <= wanted <= last.step:
            step = wanted
            show(history[step])
        else:
            screen.say(f"The steps go from 0 to {last.step}.", "yellow")
