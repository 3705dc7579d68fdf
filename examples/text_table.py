"""A whole front-end for any game: python examples/text_table.py hearts"""

import sys

import trickrules as tr


def play(name: str, seat: int = 0) -> None:
    game = tr.new_game(name)
    table = tr.Table(game, bots=set(range(game.rules.players)) - {seat})
    while True:
        scene = table.scene(seat)
        if scene.ending and scene.ending.is_scored:
            print(f"\n{scene.ending}\n")
        else:
            print(*scene.news, sep="\n")
        if table.game.is_over:
            return
        table = table.play_bot() if table.is_bots_turn else ask(table, scene)


def ask(table: tr.Table, scene: tr.Scene) -> tr.Table:
    print(f"\n{scene}")
    while True:
        try:
            return table.apply(input("> "), seat=scene.seat)
        except tr.IllegalActionError as error:
            print(tr.say(error.refusal, rules=table.game.rules))


if __name__ == "__main__":
    play(sys.argv[1] if sys.argv[1:] else "pickle")
