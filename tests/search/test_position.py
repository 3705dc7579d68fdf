"""The quick position and the play-out, held to `Game.apply`."""

import pytest

from tests.search.rule_books import EVERY, QUICK, one_deal
from trickrules._search.model import Models
from trickrules._search.payoff import is_modelled
from trickrules.tricks import Play

quick_games = pytest.mark.parametrize("rules", QUICK.values(), ids=QUICK)


def cards_of(position, mask):
    pairs = zip(position.layout.bits, position.layout.cards, strict=True)
    return sorted(card for bit, card in pairs if bit & mask)


def facts(position):
    hands = [cards_of(position, hand) for hand in position.hands]
    legal = sorted(set(cards_of(position, position.legal())))
    trick = position.layout.trick(position.trick)
    return position.turn, hands, legal, trick, tuple(position.won), tuple(position.points)


def true_facts(game):
    play = game.state.play
    hands = [[] if n in play.terms.sitting_out else [*hand] for n, hand in enumerate(play.hands)]
    legal = [action.card for action in game.legal_actions]
    return play.turn, hands, legal, play.trick, play.tricks_won, play.points


@quick_games
def test_the_position_goes_forward_and_back_as_the_game_does(rules):
    for seed in range(6):
        (games, end), models = one_deal(rules, seed), Models(rules)
        position = models.position(games[0].state)
        for game, action in zip(games, end.actions[games[0].step :], strict=True):
            assert facts(position) == facts(models.position(game.state)) == true_facts(game)
            position.play(position.layout.held(action.card, position.hands[position.turn]))
        result = end.view(None).details.last_result
        points = models.of(games[0].state).payoff(position.won, position.points)
        assert (tuple(position.won), points) == (result.tricks_won, end.score_sheet()[-1].points)
        for game in reversed(games):
            position.undo()
            assert facts(position) == true_facts(game)


@quick_games
def test_a_play_out_is_a_legal_end_to_the_deal(rules):
    for seed in range(8):
        games, models = one_deal(rules, seed)[0], Models(rules)
        start = game = games[3 * seed % len(games)]
        model = models.of(start.state)
        won, points = model.habits.play_out(models.position(start.state))
        while not rules.ends_deal(start.state, game.state):
            position = models.position(game.state)
            game = game.apply(Play(position.layout.cards[model.habits.choice(position)]))
        assert tuple(won) == game.view(None).details.last_result.tricks_won
        assert model.payoff(won, points) == game.score_sheet()[-1].points


@pytest.mark.parametrize("name", ["schnapsen", "german whist", "no following"])
def test_draws_declarations_and_other_legal_actions_are_not_modelled(name):
    assert not is_modelled(EVERY[name], one_deal(EVERY[name], 0)[0][0].state.deal)


@quick_games
def test_a_deal_with_nothing_but_cards_to_play_is_modelled(rules):
    assert is_modelled(rules, one_deal(rules, 0)[0][0].state.deal)
