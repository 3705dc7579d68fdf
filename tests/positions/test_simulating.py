"""`simulate` starts each match at a position, and deals the rest anew."""

from concurrent.futures import ProcessPoolExecutor

import pytest

import trickrules as tr
from tests.positions.endings import ending
from trickrules.bots import random_bot
from trickrules.simulate import simulate
from trickrules_example.oh_hell import OhHell


def test_every_match_starts_at_the_ending_on_any_executor():
    # The declarer has two sure tricks, which make the contract and win the match.
    game, bots = ending("pickle", hands=["2H 2C 3C", "KH QH 2D"]), [random_bot] * 2
    report = simulate(game, bots, matches=8, seed=1)
    assert report.wins == (0, 8)
    with ProcessPoolExecutor(1) as executor:
        assert simulate(game, bots, matches=8, seed=1, executor=executor) == report


def test_what_is_left_to_chance_differs_from_match_to_match():
    hands = set()

    def spy(view, rng):
        if view.details.phase == "auction":
            hands.add(view.zone("hand", 0).cards)
        return random_bot(view, rng)

    game = tr.set_up(OhHell(players=3, hand_sizes=[4]), ["AS KS", "", ""])
    simulate(game, [spy, random_bot, random_bot], matches=5, seed=1)
    assert len(hands) == 5
    assert all({*tr.parse_cards("AS KS")} < {*hand} for hand in hands)


def test_a_game_that_has_moved_on_is_refused():
    with pytest.raises(tr.SetupError, match="Use play_match"):
        simulate(ending("pickle").apply("KH"), [random_bot] * 2, matches=1)
