"""The two jobs that take a moment's thought: a bot's move, and a hint."""

from random import Random
from typing import Any, TypeAlias

import trickrules as tr
from trickrules.analysis import Advice, advise
from trickrules.bots import bot_at

Hint: TypeAlias = tuple[Advice[Any], list[tr.Action]]


def bots_move(table: tr.Table, level: str) -> str:
    return str(table.play_bot(bot_at(level, table.game.rules)).game.last_action)


def hint(table: tr.Table) -> Hint:
    """The advice, and the actions that make up its move: several, for a pass or a discard."""
    game = table.game
    advice: Advice[Any] = advise(game.view(game.turn), Random(game.step))
    if table.scene(game.turn).to_choose < 2:
        return advice, [advice.ranking[0]]
    return advice, [
        *table.play_bot(seat=game.turn).game.actions[game.step - game.history()[0].step :]
    ]
