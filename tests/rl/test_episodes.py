"""Where episodes start, and the guide's wrapper for one seat."""

import pickle
import re
from itertools import product
from random import Random

import pytest

import trickrules as tr
from tests.rl.support import INSTALLED, take
from tests.support import ROOT
from tests.toy import Toy
from trickrules import rl
from trickrules.games.bridge import Bridge
from trickrules.games.hearts import Hearts
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle

ENDING = tr.set_up(
    Pickle(players=2),
    ["AH", "KH"],
    calls="bid 6 H, pass",
    tricks_won=[3, 6],
    scores=[7, 9],
    leader=1,
)


def starts(env, count):
    env.reset(seed=0)
    return [env.reset() or env.game for _ in range(count)]


def test_any_deal_of_bridge_has_every_dealer_with_every_vulnerability():
    env = rl.env(Bridge(), episode="any deal")
    found = set()
    for seed in range(120):
        env.reset(seed=seed)
        seen = env.observe("player_0")["observation"]
        vulnerable = seen[env.layout["vulnerable"]].ravel().nonzero()[0].tolist()
        found.add((seen[env.layout["dealer"]].argmax(), tuple(vulnerable)))
    assert found == set(product(range(4), [(), (0, 2), (1, 3), (0, 1, 2, 3)]))


def test_any_deal_of_hearts_passes_every_way():
    games = starts(rl.env(Hearts(), episode="any deal"), 30)
    assert {game.view(0).details.pass_offset % 4 for game in games} == {0, 1, 2, 3}


def test_in_a_game_that_cannot_be_set_up_any_seat_deals():
    games = starts(rl.env(HighLowCross(), episode="any deal"), 30)
    assert {game.rules.first_dealer for game in games} == {0, 1, 2, 3}


@pytest.mark.parametrize("name", INSTALLED)
def test_any_deal_goes_by_its_seed_pays_its_points_and_can_be_saved(name):
    env, rng = rl.env(INSTALLED[name], episode="any deal"), Random(1)
    assert starts(env, 2) == starts(pickle.loads(pickle.dumps(env)), 2)
    while not env.terminations["player_0"]:
        take(env, str(rng.choice(env.game.legal_actions)))
    [row] = env.game.score_sheet()
    assert (tuple(env.rewards.values()), env.game.step) == (row.points, row.step)
    assert tr.loads(tr.dumps(env.game), rules=type(env.game.rules)) == env.game


def test_an_episode_from_a_position_pays_only_what_is_scored_there():
    env = rl.env(ENDING, episode="deal")
    for _ in range(2):
        env.reset()
        take(env, "play KH, play AH")
        assert env.rewards == {"player_0": 0, "player_1": 5 * 6}
        assert all(env.terminations.values()) and env.game.scores == (7, 39)


def test_what_a_position_leaves_to_chance_is_dealt_anew():
    env = rl.env(tr.set_up(Bridge(), ["AS KS", "", "", ""], calls="1 S"))
    hands = {game.view(0).zone("hand", 0).cards for game in starts(env, 5)}
    assert len(hands) == 5 and all({*tr.parse_cards("AS KS")} < {*hand} for hand in hands)
    assert env.agent_selection == "player_1"


@pytest.mark.parametrize(
    ("start", "episode", "words"),
    [
        (ENDING.apply("KH"), "deal", "with no action taken since"),
        (tr.Game.sample(tr.new_game("pickle").view(0), Random(0)), "deal", "new game or a set_up"),
        (ENDING, "any deal", "A position has its own deal"),
        (Toy(), "any deal", "must work with set_up, or have a first_dealer option"),
    ],
)
def test_a_start_that_cannot_be_repeated_or_varied_is_refused(start, episode, words):
    with pytest.raises(tr.SetupError, match=words):
        rl.env(start, episode=episode)


@pytest.mark.parametrize(
    ("rules", "arguments"),
    [
        (Hearts(), {"episode": "any deal"}),
        (Bridge(boards=2), {}),  # The agent is sometimes the dummy, and makes no move in the play.
        (Pickle(), {"max_steps": 102}),
        (HighLowCross(), {"episode": "any deal"}),  # Only one seat moves in a round.
    ],
)
def test_the_guides_wrapper_masks_illegal_actions_and_is_paid_all_its_points(rules, arguments):
    [code] = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/guides/rl.md").read_text("utf-8"))
    exec(code, names := {"rl": rl, "Random": Random, "Pickle": Pickle})
    env, totals = names["OneSeat"](rl.env(rules, **arguments), "player_2"), []
    for seed in range(4):
        (seen, _), total, is_done = env.reset(seed=seed), 0, False
        while not is_done:
            mask = env.action_masks()  # As MaskablePPO asks for it: a flag for each action.
            assert (mask.dtype, mask.shape) == (bool, (env.action_space.n,))
            assert {env.table.actions[n] for n in mask.nonzero()[0]} == {
                *env.table.game.legal_actions
            }
            assert mask.tolist() == seen["action_mask"].tolist()
            seen, reward, terminated, truncated, _ = env.step(mask.argmax())
            total, is_done = total + reward, terminated or truncated
        assert total == env.table.game.scores[2]
        totals.append(total)
    assert any(totals)
