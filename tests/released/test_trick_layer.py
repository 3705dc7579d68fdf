"""Plug-ins that were written against release 0.2.0 conform, and can be played and solved."""

from random import Random

import attrs
import pytest

import trickrules as tr
from tests.released import held
from tests.released.playthroughs import played, replay
from tests.released.plugins.trick_layer.stockpile import Stockpile
from tests.released.plugins.trick_layer.talon import Talon
from tests.released.plugins.trick_layer.tribute import Tribute
from tests.released.plugins.trick_layer.widow import SOLO, Widow
from tests.released.solving import margins
from trickrules.bots import default_bot
from trickrules.testing import check_rules
from trickrules.tricks import Ranking

ONE_DEAL = [Widow(rounds=1), Talon(), Tribute(), Stockpile()]
SOLVED = held("0.2.0", "solved")
each_plug_in = pytest.mark.parametrize("rules", ONE_DEAL, ids=lambda rules: type(rules).__name__)


@each_plug_in
def test_a_plug_in_conforms(rules):
    check_rules(rules, matches=2)


@each_plug_in
def test_the_default_bot_plays_a_deal(rules):
    game, bot, rng = tr.Game.new(rules, seed=1), default_bot(rules), Random(0)
    if isinstance(rules, Widow):  # A bot is free to pass for ever.
        game = game.apply(SOLO)
    while not game.is_over:
        game = game.apply(bot(game.view(game.turn), rng))
    assert len(game.score_sheet()) == 1


def solved(name, rules=None):
    history = played("0.2.0", name, rules).history()
    return {step: margins(history[int(step)]) for step in SOLVED[name]}


@pytest.mark.parametrize("name", SOLVED)
def test_an_ending_is_solved_to_the_same_margins(name):
    assert SOLVED[name]
    assert solved(name) == SOLVED[name]


def test_a_solver_that_forgot_the_last_trick_would_be_found():
    class Forgetful(Tribute):
        def score_play(self, deal, play):
            last = self.side(play.finished[-1].winner)
            scores = enumerate(super().score_play(deal, play))
            return [attrs.evolve(x, points=x.points - 3 * (seat in last)) for seat, x in scores]

    assert solved("tribute", Forgetful) != SOLVED["tribute"]


def test_a_replay_finds_own_sides_taken_for_partners():
    class Mistaken(Widow):
        def side(self, seat):
            return next(side for side in self.sides if seat in side)

    assert "/view/details/sides was" in replay("0.2.0", "widow-take", Mistaken)[0]


def test_a_replay_finds_a_turn_that_is_lost_in_a_chain_of_moves():
    class Hasty(Widow):
        def after_call(self, state, call):
            after = super().after_call(state, call)
            return after.give_turn(state.turn) if call == SOLO else after

    assert any("/view/turn was" in each for each in replay("0.2.0", "widow-take", Hasty))


def test_a_replay_finds_a_ranking_that_is_ignored():
    class Plain(Tribute):
        def terms_of(self, deal):
            terms = super().terms_of(deal)
            return attrs.evolve(terms, ranking=Ranking("S", points=terms.ranking.points))

    assert any("/reason was" in each for each in replay("0.2.0", "tribute", Plain))
