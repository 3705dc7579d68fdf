"""The two jobs that take a moment's thought: a bot's move, and a hint."""

from random import Random
from typing import Any, TypeAlias

import trickrules as tr
from trickrules.analysis import Advice, advise
from trickrules.bots import bot_at

Hint: TypeAlias = tuple[Advice[Any] | None, list[tr.Action]]


def bots_move(table: tr.Table, level: str) -> str:
    return str(table.play_bot(bot_at(level, table.game.rules)).game.last_action)


def hint(table: tr.Table) -> Hint:
    """The advice and its move or, for a pass or discard of several cards, just the bot's choice."""
    game = table.game
    if table.scene(game.turn).to_choose > 1:
        after = table.play_bot(seat=game.turn).game
        return None, [*after.actions[game.step - after.step :]]
    advice: Advice[Any] = advise(game.view(game.turn), Random(game.step))
    return advice, [advice.ranking[0]]
