"""A user's program. `test_api.py` checks it with mypy --strict, and with no Any allowed."""

from random import Random
from typing import assert_type

import trickrules as tr
from trickrules.bots import SearchBot, random_bot
from trickrules.games import highlow_cross as cross
from trickrules.games.pickle import Pickle
from trickrules.simulate import play_match
from trickrules.tricks import Bid, Bidding, Details, Finished, Pass, Play, Playing, TrickWon


def any_game(game: tr.Game) -> None:
    assert_type(game.legal_actions, tuple[tr.Action, ...])
    assert_type(game.view(None).details, object)


def timid(view: tr.View[Pickle], rng: Random) -> Pass | Bid | Play:
    return view.legal_actions[0]


game = tr.Game.new(Pickle(players=3, target=1), seed=7).apply("bid 3 H")
view = game.view(game.turn)
any_game(game)
any_game(tr.new_game("pickle", players=3))
assert_type(game, tr.Game[Pickle])
assert_type(game.previous, tr.Game[Pickle] | None)
assert_type(game.state, Bidding | Playing | Finished)
assert_type(game.legal_actions, tuple[Pass | Bid | Play, ...])
assert_type(game.actions, tuple[Pass | Bid | Play, ...])
assert_type(view.rules.target, int)
assert_type(view.details, Details)
assert_type(random_bot(view, Random(0)), Pass | Bid | Play)
assert_type(tr.Game.sample(view, Random(0)), tr.Game[Pickle])
assert_type(tr.loads(tr.dumps(game), rules=Pickle), tr.Game[Pickle])
assert_type(play_match(game, [timid, random_bot, SearchBot(budget=1)]), tr.Game[Pickle])
assert_type(tr.Game.new(cross.HighLowCross()).view(0).details, cross.Details)
assert_type(tr.to_data(view), tr.Json)
if isinstance(data := tr.to_data(view), dict):
    zones: tr.Json = data["zones"]
not_json: tr.Json = [{"card": tr.PACK_52[0]}]  # type: ignore[dict-item]
for event in game.events(0):
    assert_type(event, tr.Event)
    if isinstance(event, TrickWon):
        assert_type(event.card, tr.Card)
