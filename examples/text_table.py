"""A whole front-end for any game: python examples/text_table.py hearts"""

import sys
from contextlib import suppress

import trickrules as tr


def play(name: str, seat: int = 0) -> None:
    game = tr.new_game(name)
    table = tr.Table(game, bots=set(range(game.rules.players)) - {seat})
    seen = table.version
    while True:
        table = table.play_bots()
        scene = table.scene(seat, since=seen)
        print(*scene.news, sep="\n")
        for ending in scene.endings:
            if ending.is_scored:
                print(f"\n{ending}\n")
        if table.game.is_over:
            return
        seen, table = table.version, ask(table, scene)


def ask(table: tr.Table, scene: tr.Scene) -> tr.Table:
    print(f"\n{scene}")
    while True:
        try:
            return table.apply(input("> "), seat=scene.seat)
        except tr.IllegalActionError as error:
            print(tr.say(error.refusal, rules=table.game.rules))


if __name__ == "__main__":
    with suppress(EOFError, KeyboardInterrupt):
        play(sys.argv[1] if sys.argv[1:] else "pickle")
