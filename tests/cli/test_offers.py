"""What the terminal makes of a typed move."""

from random import Random

import attrs
import pytest

import trickrules as tr
from trickrules.cli.board import read_move, to_type
from trickrules.cli.screen import Screen
from trickrules.tricks import Call, Score, TrickGame


@attrs.frozen
class Say(Call):
    words: str

    def __str__(self):
        return self.words


@attrs.frozen
class Solo(TrickGame):
    players = 2
    all_calls = (Say("misere"), Say("open misere"), Say("grand slam"))

    def cards_dealt(self, number):
        return 2

    def legal_calls(self, state):
        return self.all_calls[1:]

    def score_play(self, deal, play):
        return [Score(won) for won in play.tricks_won]

    def is_won(self, deal):
        return True


def typing(game, line, screen=None):
    return tr.Table(game).apply(read_move(screen or Screen(), game, line)).game.last_action


@pytest.mark.parametrize("line", ["misere", "Misere", "[misere]", "ｍｉｓｅｒｅ"])
def test_an_illegal_call_is_refused_and_never_taken_as_short_for_another(line):
    game = tr.Game.new(Solo(), seed=1)
    with pytest.raises(tr.IllegalActionError) as caught:
        typing(game, line)
    assert caught.value.refusal == game.check("misere")


@pytest.mark.parametrize("line", ["slam", "[slam]", "Grand Slam"])
def test_a_first_word_can_be_left_out_where_the_rest_is_no_call(line):
    assert typing(tr.Game.new(Solo(), seed=1), line) == Say("grand slam")


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("name", tr.available_games())
def test_a_move_can_be_typed_as_it_is_shown(name, language):
    game, screen, rng = tr.new_game(name, seed=1), Screen(language), Random(1)
    screen.rules = game.rules
    while game.step < 12 and not game.is_over:
        action = rng.choice(game.legal_actions)
        for line in (to_type(screen, action), screen.words(action)):
            assert typing(game, line, screen) == action
        game = game.apply(action)
