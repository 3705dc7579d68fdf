"""When a match does not end, the kit says what it saw."""

import attrs
import pytest

from tests.kit.support import cases
from tests.sketches.dummy_whist import DummyWhist
from tests.toy import Toy
from trickrules.games.euchre import Euchre
from trickrules.testing import ConformanceError, check_rules
from trickrules.testing.runner import STANDARD
from trickrules.tricks import Pass, Score


class Stands(Toy):
    def advance(self, state, action, decks):
        return state


class Circles(Toy):
    def advance(self, state, action, decks):
        return self.start(decks) if state.play.trick else super().advance(state, action, decks)


class NeverEndsADeal(DummyWhist):
    def advance(self, state, action, decks):
        return attrs.evolve(state, deal=state.deal + 1)


class NobodyMayBid(Euchre):
    def legal_calls(self, state):
        return [Pass()] * (len(state.auction) < 8)


class ScoresNothing(Euchre):
    def score_play(self, deal, play):
        return [Score(0)] * 4


class ScoresOnce(Euchre):
    def score_play(self, deal, play):
        return [Score(0 if deal.number else 1)] * 4


class OnlyLoses(Euchre):
    def score_play(self, deal, play):
        return [Score(-1)] * 4


class NeverWon(Euchre):
    def is_won(self, deal):
        return False


@cases(
    (Stands(), "None of the last 100 actions changed the state"),
    (Circles(), r"Play goes round the same \d states"),
    (NeverEndsADeal(), "No cards were dealt in the last 100 actions"),
    (NobodyMayBid(), "Each of the last 100 actions was 'pass'"),
    (ScoresNothing(), "actions. The totals never moved"),
    (ScoresOnce(), r"The totals have not moved from \(1, 1, 1, 1\) since step"),
    (OnlyLoses(), r"ran from -\d+ to 0, and never reached the target of 10"),
    (NeverWon(target=2), "the target of 2 was reached: check `is_won`"),
    (DummyWhist(deals=99), "can the test for the end of the match ever hold"),
)
def test_a_match_that_does_not_end_is_described(rules, words):
    with pytest.raises(ConformanceError, match=f"{words}.* raise max_steps") as caught:
        check_rules(rules, skip=STANDARD, max_steps=200)
    assert caught.value.check == "matches_end"
