"""Samples that are fixed or impossible."""

from random import Random

from tests.testing.support import assert_caught, cases
from trickrules.games.euchre import Euchre
from trickrules.testing import samples_agree
from trickrules.tricks import CardPlay, Playing


class FixedEuchre(Euchre):
    def sample(self, view, rng):
        return super().sample(view, Random(0))


class ForgetsTheTurnedUpCard(Euchre):
    """Its samples swap the dealer's hand for that of a seat whose cards are just as unknown."""

    def sample(self, view, rng):
        state = super().sample(view, rng)
        if isinstance(state, Playing) and not (state.play.trick or state.play.finished):
            hands = [*state.play.hands]
            if view.seat is None:
                hands[0], hands[2] = hands[2], hands[0]
            return Playing(state.deal, CardPlay.start(hands, state.play.turn, state.play.terms))
        return state


@cases(
    (FixedEuchre(), "Every sample for seat 0 has the same cards"),
    (ForgetsTheTurnedUpCard(target=1), "A sample takes .. from seat 0, though a spectator knows"),
)
def test_a_sample_that_is_fixed_or_forgets_a_card_is_caught(rules, words):
    assert_caught(samples_agree, rules, words)
