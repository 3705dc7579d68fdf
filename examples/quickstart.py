"""Let bots play a match of each built-in game, and tell it through its events."""

from random import Random
from typing import Any

import trickrules as tr
from trickrules.bots import Bot, random_bot
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle, rule_of_thumb_bot


def tell_a_match(rules: tr.Rules, bot: Bot[Any]) -> None:
    game, rng = tr.Game.new(rules, seed=7), Random(7)
    print(*game.events(None), sep="\n")  # None is a spectator, who is told no hand.
    while (seat := game.turn) is not None:
        game = game.apply(bot(game.view(seat), rng))
        print(*game.events(None), sep="\n")


if __name__ == "__main__":
    print("== Pickle, to 300 ==")
    tell_a_match(Pickle(players=3), rule_of_thumb_bot)
    print("\n== High & Low Cross ==")
    tell_a_match(HighLowCross(players=2, rounds=4), random_bot)
