"""The short cuts to a trick game's steps and views, held to the long way round."""

from random import Random

import attrs
import pytest

import trickrules as tr
from tests.search.rule_books import EVERY
from tests.support import play_randomly
from trickrules.tricks import Pass, Score, TrickGame
from trickrules.tricks.course import play_of
from trickrules.tricks.details import details_of
from trickrules.zones import face_up, seen_from


@pytest.mark.parametrize("rules", EVERY.values(), ids=EVERY)
def test_a_view_is_what_zones_recap_and_details_say_in_whatever_order_it_is_asked_for(rules):
    games = play_randomly(tr.Game.new(rules, seed=1), 130).history()
    others = [game.apply(game.legal_actions[-1]) for game in games[:-1]]
    for game in (*games, *Random(0).sample([*games, *others], len(games))):
        for seat in (game.turn, game.step % rules.players, None):
            view, state = game.view(seat), game.state
            assert view.zones == tuple(seen_from(seat, zone) for zone in rules.zones(state))
            assert view.recap == tuple(map(face_up, rules.recap(state)))
            assert view.details == rules.details(state, seat)
            worked_out = details_of(state, play_of(rules, state), game.sides, seat)
            assert TrickGame.details(rules, state, seat) == worked_out
            assert view.details._notes == worked_out._notes


@pytest.mark.parametrize("rules", EVERY.values(), ids=EVERY)
def test_a_step_is_what_advance_and_legal_actions_say(rules):
    for game in play_randomly(tr.Game.new(rules, seed=2), 130).history():
        for action in game.legal_actions[:: max(1, len(game.legal_actions) - 1)]:
            after = rules.advance(game.state, action, game._setup.decks)
            assert game.apply(action).state == after
            assert game.apply(action).legal_actions == rules.legal_actions(after)


@attrs.frozen
class OneDeal(TrickGame):
    players = 2

    def score_play(self, deal, play):
        return [Score(won) for won in play.tricks_won]

    def is_won(self, deal):
        return True


def after_a_trick(**members):
    return play_randomly(tr.Game.new(type("Variant", (OneDeal,), members)(), seed=1), 2)


def test_any_one_rule_for_between_tricks_is_heeded_without_the_others():
    assert after_a_trick(ends_early=lambda rules, state: bool(state.play.finished)).is_over
    awarded = after_a_trick(after_trick=lambda rules, state: state.award(0, 5))
    assert awarded.state.deal.bonus == (5, 0)
    offered = after_a_trick(
        legal_declarations=lambda rules, state: [Pass()] if state.play.finished else []
    )
    assert offered.legal_actions[0] == Pass()
