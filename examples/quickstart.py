"""Let bots play a match of each built-in game, and tell it through its events."""

import sys
from random import Random
from typing import Any

import trickrules as tr
from trickrules.bots import Bot, random_bot
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle, rule_of_thumb_bot


def tell_a_match(rules: tr.Rules, bot: Bot[Any]) -> None:
    game, rng = tr.Game.new(rules, seed=7), Random(7)
    while True:
        for event in game.events(None):  # None is a spectator, who is told no hand.
            print(tr.say(event, names=["Ann", "Bo", "Cy"], rules=rules))
        if game.turn is None:
            return
        game = game.apply(bot(game.view(game.turn), rng))


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # For ♠ in any pipe.
    print("== Pickle, to 300 ==")
    tell_a_match(Pickle(players=3), rule_of_thumb_bot)
    print("\n== High & Low Cross ==")
    tell_a_match(HighLowCross(players=2, rounds=4), random_bot)
