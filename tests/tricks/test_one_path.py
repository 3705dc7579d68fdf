"""A step and a view go through the methods that a reader would expect, for every game."""

import pickle
from contextlib import ExitStack
from unittest import mock

import attrs
import pytest

import trickrules as tr
from tests._engine.rule_books import EVERY, one_deal
from tests.support import play_randomly, texts
from trickrules.core.game import origin_of
from trickrules.tricks import FOLLOW_SUIT, CardPlay, Duty, Pass, Play, Score, Terms, TrickGame

every_game = pytest.mark.parametrize("rules", EVERY.values(), ids=EVERY)


def methods_called(work, *methods):
    """The names of those methods, each given with its class, that some work calls."""
    with ExitStack() as stack:
        spies = {
            name: stack.enter_context(
                mock.patch.object(cls, name, autospec=True, side_effect=getattr(cls, name))
            )
            for cls, name in methods
        }
        work()
    return [name for name, spy in spies.items() if spy.called]


@every_game
def test_every_card_goes_through_advance_after_and_legal_actions(rules):
    methods = (TrickGame, "advance"), (CardPlay, "after"), (type(rules), "legal_actions")
    for game in one_deal(rules, 1)[0][:5]:
        card = next(action for action in game.legal_actions if isinstance(action, Play))
        called = methods_called(lambda: game.apply(card), *methods)  # noqa: B023
        assert called == ["advance", "after", "legal_actions"]


@every_game
def test_every_view_goes_through_zones_recap_and_details(rules):
    game, names = one_deal(rules, 1)[0][0], ["zones", "recap", "details"]
    for _ in range(2):
        assert methods_called(lambda: game.view(0), *[(TrickGame, n) for n in names]) == names


@every_game
def test_a_state_and_its_pickled_copy_are_alike(rules):
    for game in play_randomly(tr.Game.new(rules, seed=2), 90).history():
        before = pickle.dumps(game.state)
        view, copy = game.view(game.turn), pickle.loads(before)
        assert (copy, rules.legal_actions(copy)) == (game.state, game.legal_actions)
        assert rules.details(copy, game.turn) == view.details
        if previous := game.previous:
            assert rules.ends_deal(previous.state, copy) == rules.ends_deal(
                previous.state, game.state
            )


@attrs.frozen
class OneDeal(TrickGame):
    players = 2

    def score_play(self, deal, play):
        return [Score(won) for won in play.tricks_won]

    def is_won(self, deal):
        return True


def after_a_trick(rules):
    """`apply` and `advance` must agree on the way."""
    game = play_randomly(tr.Game.new(rules, seed=1), 2)
    decks = origin_of(game).decks
    assert game.state == rules.advance(game.previous.state, game.last_action, decks)
    return game


def variant(*bases, **members):
    return type("Variant", (*bases, OneDeal), members)()


def after_one_trick(rules, state):
    return bool(state.play.finished)


def test_any_one_rule_for_between_tricks_is_heeded_without_the_others():
    assert after_a_trick(variant(ends_early=after_one_trick)).is_over
    awarded = after_a_trick(variant(after_trick=lambda rules, state: state.award(0, 5)))
    assert awarded.state.deal.bonus == (5, 0)
    offering = variant(legal_declarations=lambda rules, state: [Pass()] * len(state.play.finished))
    assert after_a_trick(offering).legal_actions[0] == Pass()


def test_a_rule_that_is_patched_in_is_heeded():
    assert not after_a_trick(OneDeal()).is_over
    with mock.patch.object(OneDeal, "ends_early", after_one_trick):
        assert after_a_trick(OneDeal()).is_over


def test_a_base_class_need_not_call_super_in_init_subclass():
    class Registering:
        def __init_subclass__(cls):
            pass

    assert after_a_trick(variant(Registering, ends_early=after_one_trick)).is_over


def aces(trick, ranking):
    return [card for card in tr.PACK_52 if card.rank is tr.Rank.ACE]


@pytest.mark.parametrize(
    "duty", [attrs.evolve(FOLLOW_SUIT, follow=aces), Duty("aces", "Play an ace", follow=aces)]
)
def test_a_duty_is_what_its_fields_say_however_it_was_made(duty):
    play = CardPlay.start(["2C 3C", "AH 4C"], 0, Terms(duties=[duty])).after("2C")
    assert texts(play.legal_plays()) == ["play AH"]


def test_duties_made_by_one_lambda_are_equal_unless_they_close_over_different_values():
    def duty(rank):
        return Duty("rank", "Play it", follow=lambda trick, ranking: [f"{rank}S"])

    assert duty("A") == duty("A") != duty("K")
