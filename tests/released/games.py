"""What a stored game stands for, as JSON. The releases ran this too, so it uses public names."""

import io
import json
import os
import re
import shutil
from contextlib import redirect_stdout
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import attrs

from trickrules import options
from trickrules.cli import main
from trickrules.games.spades import Spades


@attrs.frozen(kw_only=True)
class ShortSpades(Spades):
    """A user's house rule, which is not registered."""

    deals: int = options.number(2, "how many deals are played", low=1, high=9)

    def is_won(self, deal):
        return deal.number + 1 >= self.deals


def play_on(game, steps=10_000):
    """Random moves, which the seed and the step fix."""
    rng, end = Random(game.seed + game.step), game.step + steps
    while not game.is_over and game.step < end:
        game = game.apply(rng.choice(sorted(map(str, game.legal_actions))))
    return game


def result(game):
    """How far a match has gone, and each of the totals that it had on the way."""
    totals = []
    for each in game.history():
        if list(each.scores) not in totals[-1:]:
            totals.append(list(each.scores))
    return {"step": game.step, "totals": totals, "winners": list(game.winners)}


def hands(game):
    return [sorted(map(str, zone.cards)) for zone in game.reveal().zones if zone.name == "hand"]


def opened(table):
    """The seating, the position, and where playing on leads, which tells of the hidden cards."""
    game, later = table.game, play_on(table.game, 60)
    return {
        "names": list(table.names),
        "bots": list(table.bots),
        "version": table.version,
        "result": result(game),
        "turn": game.turn,
        "hands": hands(game),
        "legal": sorted(map(str, game.legal_actions)),
        "played on": result(later) | {"hands": hands(later)},
    }


def run_score(*arguments, typed=""):
    with (
        patch("sys.stdin", io.StringIO(typed)),
        patch.dict(os.environ, COLUMNS="200"),
        redirect_stdout(io.StringIO()) as out,
    ):
        assert main(["score", *map(str, arguments)]) == 0
    return re.sub(r"\x1b\[[\d;]*m", "", out.getvalue())


def resumed(path):
    """The totals that a sheet shows: the last line that ends in a number for each player."""
    with TemporaryDirectory() as folder:
        text = run_score("--resume", shutil.copy(path, folder))
    players = len(json.loads(path.read_bytes())["names"])
    *_, totals = re.findall(rf"(?m)((?: +[+-]?\d+){{{players}}}) *$", text)
    return [int(each) for each in totals.split()]
