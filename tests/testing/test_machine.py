"""The state machine, on right games and on broken ones."""

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, run_state_machine_as_test

import trickrules as tr
from tests.testing import test_check_rules as broken
from tests.toy import Toy
from trickrules import testing
from trickrules.games.euchre import Euchre

QUICK = settings(phases=[Phase.generate, Phase.shrink], report_multiple_bugs=False)

TestEuchre = testing.state_machine(testing.variants(Euchre)).TestCase
TestEuchre.settings = settings(TestEuchre.settings, max_examples=8)


def failure_of(machine):
    with pytest.raises(AssertionError) as caught:
        run_state_machine_as_test(machine, settings=QUICK)
    return caught.value


@pytest.mark.parametrize(
    ("rules", "check", "shortest"),
    [
        (broken.LosesACard, "cards_are_conserved", 2),
        (broken.Revokes, "follows_suit", 1),
        (broken.LeaksInDetails, "nothing_leaks", 0),
    ],
)
def test_a_broken_invariant_is_caught_and_shrunk(rules, check, shortest):
    error = failure_of(testing.state_machine(rules()))
    assert (error.check, error.game.step) == (check, shortest)


def test_a_subclass_adds_an_invariant_and_its_failure_can_be_pasted():
    class NobodyScores(testing.state_machine(st.just(Toy()))):
        @invariant()
        def nobody_scores(self):
            assert not any(self.game.scores), "Somebody scored."

    assert issubclass(NobodyScores, RuleBasedStateMachine)
    notes = "\n".join(failure_of(NobodyScores).__notes__)
    code = notes[notes.index("state = ") : notes.index("state.teardown")]
    with pytest.raises(AssertionError, match="Somebody scored"):
        exec(code, {"NobodyScores": NobodyScores, "Game": tr.Game, "Toy": Toy})


def test_undo_goes_back_and_a_loaded_game_goes_on():
    state, start = testing.state_machine(Toy())(), tr.Game.new(Toy(), seed=1)
    state.start(game=start)
    state.make_a_legal_move(action=str(start.legal_actions[0]))
    moved = state.game
    state.save_and_load()
    assert state.game == moved and state.game is not moved and moved.step == 1
    state.undo()
    assert state.game == start
    with pytest.raises(AssertionError, match="is not legal, but apply takes it"):
        state.try_an_illegal_move(action=str(start.legal_actions[0]))


def test_a_check_can_be_skipped():
    machine = testing.state_machine(broken.OpenStock(), skip=[testing.hands_are_private])
    run_state_machine_as_test(machine, settings=settings(max_examples=3))


def test_a_class_in_place_of_rules_is_refused():
    with pytest.raises(tr.SetupError, match="takes rules such as"):
        testing.state_machine(Toy)
