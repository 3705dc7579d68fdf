"""The engine's position and the play-out, held to `Game.apply`."""

import pytest

from tests._engine.rule_books import EVERY, QUICK, one_deal
from trickrules._engine.payoff import Basis, is_only_card_play
from trickrules._engine.playout import Models
from trickrules.testing import engine_agrees
from trickrules.tricks import Play

quick_games = pytest.mark.parametrize("rules", QUICK.values(), ids=QUICK)


def cards_of(position, mask):
    pairs = zip(position.tables.bits, position.tables.cards, strict=True)
    return sorted(card for bit, card in pairs if bit & mask)


def facts(position):
    hands = [cards_of(position, hand) for hand in position.hands]
    legal = sorted(set(cards_of(position, position.legal())))
    trick = position.tables.cards_of(position.trick)
    return position.turn, hands, legal, trick, tuple(position.won), tuple(position.points)


def true_facts(game):
    play = game.state.play
    hands = [[] if n in play.terms.sitting_out else [*hand] for n, hand in enumerate(play.hands)]
    legal = [action.card for action in game.legal_actions]
    return play.turn, hands, legal, play.trick, play.tricks_won, play.points


@quick_games
def test_the_position_goes_on_as_the_game_does(rules):
    for seed in range(2):
        (games, end), models = one_deal(rules, seed), Models(rules)
        position = models.position(games[0].state)
        for game, action in zip(games, end.actions[games[0].step :], strict=True):
            assert facts(position) == facts(models.position(game.state)) == true_facts(game)
            position = position.after_card(action.card)
        result = end.view(None).details.last_result
        points = models.of(games[0].state).payoff.of(position.won, position.points, 0, ())
        assert (tuple(position.won), points) == (result.tricks_won, end.score_sheet()[-1].points)


@quick_games
def test_a_play_out_is_a_legal_end_to_the_deal(rules):
    for seed in range(3):
        games, models = one_deal(rules, seed)[0], Models(rules)
        start = game = games[7 * seed % len(games)]
        model = models.of(start.state)
        won, points, last, _ = model.play_out(models.position(start.state))
        while not rules.ends_deal(start.state, game.state):
            position = models.position(game.state)
            game = game.apply(Play(position.tables.cards[model.choice(position)]))
        assert tuple(won) == game.view(None).details.last_result.tricks_won
        assert model.payoff.of(won, points, last, ()) == game.score_sheet()[-1].points


@pytest.mark.parametrize("name", ["schnapsen", "german whist", "no following"])
def test_draws_declarations_and_other_legal_actions_are_left_to_the_plain_rules(name):
    assert not is_only_card_play(EVERY[name], one_deal(EVERY[name], 0)[0][0].state, Basis.COUNTS)


@quick_games
def test_a_deal_with_nothing_but_cards_to_play_is_for_the_engine(rules):
    assert is_only_card_play(rules, one_deal(rules, 0)[0][0].state, Basis.COUNTS)


@pytest.mark.parametrize("rules", EVERY.values(), ids=EVERY)
def test_the_kit_finds_that_the_engine_agrees(rules):
    engine_agrees(one_deal(rules, 0)[0][0])
