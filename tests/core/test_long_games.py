"""The past is one long chain, and nothing may recurse down it or go over it again and again."""

import copy
import gc
import pickle
from collections import Counter
from random import Random

import pytest

import trickrules as tr
from tests.support import play_randomly, python
from trickrules.games.pickle import Pickle


@pytest.fixture(scope="module")
def game():
    return play_randomly(tr.Game.new(Pickle(target=10**9), seed=1), 100_000)


def test_a_game_is_an_ordinary_value_after_100000_actions(game):
    again = pickle.loads(pickle.dumps(game))
    assert again is not game and again == game and hash(again) == hash(game)
    assert again.state == game.state
    assert copy.copy(game) == copy.deepcopy(game) == game
    assert "step 100000" in repr(game)


def test_freeing_a_game_goes_only_a_few_hundred_games_deep(game):
    # Only some Pythons crash on a deep descent, so follow the counts of references as they would.
    held = {
        id(each): [id(other) for other in gc.get_referents(each) if isinstance(other, tr.Game)]
        for each in game.history()
    }
    counts = Counter(other for others in held.values() for other in others)

    def depth_of_freeing(freed):
        deepest = 0
        for other in held[freed]:
            counts[other] -= 1
            deepest = max(deepest, 0 if counts[other] else depth_of_freeing(other))
        return 1 + deepest

    assert depth_of_freeing(id(game)) < 500
    assert not any(counts.values())


def test_a_long_game_is_pickled_and_freed_on_a_small_stack():
    script = """
import pickle, threading, trickrules as tr
def play():
    game = tr.new_game("pickle", seed=1, target=10**9)
    for _ in range(8191):
        game = game.apply(game.legal_actions[-1])
    print(pickle.loads(pickle.dumps(game)).step)
threading.stack_size(256 * 1024)
threading.Thread(target=play).start()
"""
    assert python("-c", script).strip() == "8191"


@pytest.mark.parametrize("order", [list, lambda games: games[::-1]])
def test_pickling_a_history_writes_each_game_once(game, order):
    history = game.history()[:1000]
    written = pickle.dumps(order(history))
    assert len(written) < 1.5 * len(pickle.dumps(history[-1]))
    again = order(pickle.loads(written))
    assert again[-1] == history[-1]
    assert all(later.previous is again[step] for step, later in enumerate(again[1:]))


def test_a_sampled_game_keeps_its_shorter_past(game):
    early = game.history()[45]
    sampled = play_randomly(tr.Game.sample(early.view(early.turn), Random(0)), 100)
    again = pickle.loads(pickle.dumps(sampled))
    assert (again, len(again.history()), again.is_sampled) == (sampled, 101, True)
