import copy
import pickle
import re
import sys
import warnings
from itertools import cycle
from random import Random

import attrs
import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import trickrules as tr
from examples import learn_pickle
from tests.plain.showdown import Showdown
from tests.rl.support import GAMES, take
from tests.support import JUNK, assert_short_and_printable
from tests.toy import Toy
from trickrules import rl
from trickrules.games.bridge import Bridge
from trickrules.games.pickle import Pickle


def play_out(env, seed=0):
    """Play the episode at random. The rewards of each step that paid any, and each agent's sum."""
    rng, paid, sums = Random(seed), {}, dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        sums[agent] += reward
        if terminated or truncated:
            env.step(None)
            continue
        assert agent == f"player_{env.game.turn}"
        env.step(env.actions.index(rng.choice(env.game.legal_actions)))
        if any(env.rewards.values()):
            paid[env.game.step] = tuple(env.rewards.values())
    return paid, tuple(sums.values())


@pytest.mark.parametrize(("name", "episode"), [*zip(GAMES, cycle(["deal", "match"]))])
def test_a_game_passes_pettingzoos_tests(name, episode):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # Older releases warn of any observation with a mask, their own games' apart.
        warnings.filterwarnings("ignore", "Observation (is not a NumPy array|space for each agent)")
        warnings.filterwarnings("ignore", "Action mask numpy array is all zeros")
        api_test(rl.env(GAMES[name], episode=episode, max_steps=150), num_cycles=100)
    seed_test(lambda: rl.env(GAMES[name], episode=episode), num_cycles=10)


@pytest.mark.parametrize("rules", [*GAMES.values(), Showdown()], ids=[*GAMES, "mid-deal points"])
def test_the_rewards_are_the_rows_of_the_score_sheet(rules):
    env = rl.env(rules, max_steps=300)
    env.reset(seed=1)
    paid, sums = play_out(env)
    sheet = env.game.score_sheet()
    assert paid == {row.step: row.points for row in sheet if any(row.points)} != {}
    assert sums == tuple(map(sum, zip(*paid.values(), strict=True)))
    assert env.game.is_over or env.game.step == 300

    env = rl.env(rules, episode="deal")
    env.reset(seed=1)
    assert (play_out(env)[1], env.game.step) == (sheet[0].points, sheet[0].step)


def test_a_redeal_ends_no_episode_but_endless_passing_is_truncated():
    env = rl.env(Pickle(players=2), episode="deal", max_steps=5)
    take(env, "pass, pass, pass, pass")
    assert env.last()[1:4] == (0, False, False)
    take(env, "pass")
    assert env.last()[1:4] == (0, False, True)
    with pytest.raises(tr.IllegalActionError, match="over. Step with None for each agent"):
        env.step(0)
    play_out(env)
    with pytest.raises(tr.IllegalActionError, match="over. To go on, call reset"):
        env.step(None)


@pytest.mark.parametrize("version", [1, 2])
def test_truncation_leaves_the_turn_and_the_masks_as_they_were(version):
    short, long = (rl.env(Pickle(), max_steps=most, version=version) for most in (2, 3))
    for env in (short, long):
        env.reset(seed=1)
        take(env, "bid 3 H, pass")
    assert (short.agent_selection, short.last()[2:4]) == ("player_3", (False, True))
    masks = [[env.observe(n)["action_mask"].tolist() for n in env.agents] for env in (short, long)]
    assert masks[0] == masks[1] and [*map(any, masks[0])] == [False, False, False, True]
    order = [short.step(None) or agent for agent in short.agent_iter()]
    assert order == ["player_3", "player_0", "player_1", "player_2"]


def test_no_action_is_allowed_once_the_deal_of_an_episode_is_scored():
    env = rl.env(Pickle(players=2), episode="deal")
    take(env, "bid 4 H, pass")
    for _ in range(20):
        take(env, str(env.game.legal_actions[0]))
    assert env.game.legal_actions and all(env.terminations.values())
    assert not any(env.observe(agent)["action_mask"].any() for agent in env.agents)


def test_the_declarer_plays_the_dummys_cards():
    env = rl.env(Bridge())
    env.reset(seed=1)
    take(env, "bid 1 NT, pass, pass, pass")
    take(env, str(env.game.legal_actions[0]))
    allowed = {env.actions[n].card for n in env.observe("player_0")["action_mask"].nonzero()[0]}
    assert env.agent_selection == "player_0"
    assert set() < allowed <= set(env.game.view(None).zone("hand", 2).cards)
    assert not env.observe("player_2")["action_mask"].any()


def test_a_seed_deals_as_game_new_does_and_fixes_the_later_episodes():
    def episodes(seed):
        env = rl.env(Pickle())
        return [env.reset(seed=each) or env.game for each in (seed, None, None)]

    assert episodes(7)[0] == tr.Game.new(Pickle(), seed=7)
    assert episodes(7) == episodes(np.int64(7))
    assert len({game.state for game in episodes(7) + episodes(8) + episodes(None)}) == 9


@pytest.mark.parametrize("number", [0, np.int8(0), np.int64(0), np.array(0)])
def test_an_action_may_be_any_kind_of_whole_number(number):
    env = rl.env(Pickle())
    env.step(number)
    assert [*map(str, env.game.actions)] == ["pass"]


def test_a_refused_action_gives_the_reason_and_changes_nothing():
    env = rl.env(Pickle())
    before = env.game
    with pytest.raises(tr.IllegalActionError) as caught:
        take(env, "bid 1 C")
    assert caught.value.refusal == before.check("bid 1 C")
    for junk in (-1, 105, None, "pass", np.array([0, 1]), *JUNK.values()):
        with pytest.raises(tr.IllegalActionError, match="whole number from 0 to 104") as caught:
            env.step(junk)
        assert_short_and_printable(caught.value)
    assert (env.game, env.agent_selection) == (before, "player_1")


@pytest.mark.parametrize(
    "name", ["rules", "episode", "zones", "max_steps", "version", "render_mode"]
)
def test_junk_for_an_argument_is_refused(name):
    for junk in [value for kind, value in JUNK.items() if kind != "huge number"] + [0, "pickle"]:
        with pytest.raises(tr.SetupError) as caught:
            rl.env(**{"rules": Toy(), name: junk})
        assert_short_and_printable(caught.value)


def test_only_a_seats_view_of_a_like_game_is_encoded():
    env = rl.env(Pickle())
    short = tr.Game.new(Pickle(target=50), seed=env.game.seed)
    assert np.array_equal(env.encode(short.view(1))["observation"], env.last()[0]["observation"])
    others = [tr.new_game("pickle", players=3).view(0), tr.new_game("bridge").view(0)]
    for wrong in (short, short.view(None), *others):
        with pytest.raises(tr.SetupError):
            env.encode(wrong)
    with pytest.raises(tr.SetupError, match="no agent 0. Choose player_0, player_1"):
        env.observe(0)


def test_an_action_that_the_rules_forgot_to_list_is_named():
    @attrs.frozen
    class Forgetful(Toy):
        all_actions = Toy.all_actions[:1]

    with pytest.raises(tr.SetupError, match="offers 'play ..', but all_actions does not list it"):
        rl.env(Forgetful()).last()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_its_own_way_to_the_same_end(clone):
    env = rl.env(Bridge(), episode="deal")
    take(env, "bid 1 NT, pass, pass, pass")
    seen, twin = env.last()[0], clone(env)
    assert all(np.array_equal(seen[key], twin.last()[0][key]) for key in seen)
    assert play_out(twin) == play_out(env)


def test_render_shows_what_a_spectator_sees():
    env = rl.env(Pickle())
    env.reset(seed=3)
    take(env, "bid 3 H, pass, pass, pass, play KH")
    assert env.render().splitlines()[1:] == ["Scores: 0 / 0 / 0 / 0", "trick: KH"]


def test_every_mode_passes_pettingzoos_render_test():
    render_test(lambda render_mode: rl.env(Pickle(), render_mode=render_mode))


def test_the_human_mode_prints_the_table_after_each_reset_and_step(capsys):
    shown, quiet = (rl.env(Pickle(), render_mode=mode) for mode in ("human", None))
    for go_on in (lambda env: env.reset(seed=3), lambda env: take(env, "bid 3 H")):
        go_on(shown), go_on(quiet)
        assert capsys.readouterr().out == f"{quiet.render()}\n\n"


@pytest.mark.parametrize("name", GAMES)
def test_the_state_shows_every_hand_and_tells_the_agents_nothing(name):
    env, twin, rng = rl.env(GAMES[name]), rl.env(GAMES[name]), Random(0)
    env.reset(seed=1), twin.reset(seed=1)
    while env.game.step < 15 and not env.game.is_over:
        state, zones = env.state(), env.game.reveal().zones
        assert env.state_space.contains(state)
        held = sum(zone.count for zone in zones if zone.name == "hand" and zone.owner is not None)
        assert state[env.layout["hand"]][:, :-1].sum() == held
        assert np.array_equal(env.last()[0]["observation"], twin.last()[0]["observation"])
        action = str(rng.choice(env.game.legal_actions))
        take(env, action), take(twin, action)


def test_the_state_has_each_seats_cards_in_its_own_row_and_the_stock_too():
    env = rl.env(tr.set_up(Pickle(players=2), ["AS", "2C"], stock="RJ"))
    state, [ace, two, joker] = env.state(), [card.index for card in tr.parse_cards("AS 2C RJ")]
    assert state[env.layout["hand"]][:, [ace, two, joker]].tolist() == [[1, 0, 0], [0, 1, 0]]
    assert state[env.layout["stock"]][0, [ace, two, joker]].tolist() == [0, 0, 1]


@pytest.mark.parametrize("missing", ["pettingzoo", "gymnasium", "numpy"])
def test_without_the_extra_the_error_says_what_to_install(missing, monkeypatch):
    for name in [*sys.modules]:
        if name.startswith(("trickrules.rl", f"{missing}.")):
            monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, missing, None)
    advice = rf'needs {missing}. Install it with: pip install "trickrules\[rl\]"'
    with pytest.raises(ModuleNotFoundError, match=advice):
        __import__("trickrules.rl")


def test_the_example_learns_to_draw_the_last_trump_first():
    """Leading the ace of spades first lets seat 0 ruff it, and the bid fails."""
    hands, calls = ["2H 3D", "AH AS"], "bid 6 H, pass"
    game = tr.set_up(Pickle(players=2), hands, calls=calls, tricks_won=[4, 4], leader=1)
    policy, rng = learn_pickle.Policy(rl.env(game, episode="deal")), Random(0)

    def trumps_led():
        return [str(policy(game.view(1), rng)) for _ in range(100)].count("play AH")

    assert trumps_led() < 70
    learn_pickle.train(policy, 150, rng)
    assert trumps_led() > 90


def test_the_example_learns_to_beat_the_random_bot(monkeypatch, capsys):
    monkeypatch.setattr(learn_pickle, "RULES", Pickle(target=30))
    learn_pickle.main(800, 100)
    lows = dict(re.findall(r"(.*): wins \S+% \(95% interval (\S+)%", capsys.readouterr().out))
    assert float(lows["Untrained"]) < 25 < float(lows["After 800 deals"])  # An even share.
