"""When a match does not end, the kit says what it saw."""

import attrs
import pytest

import trickrules as tr
from tests.sketches.dummy_whist import DummyWhist
from tests.support import play_randomly
from tests.testing.support import cases
from tests.toy import Toy
from trickrules.games.euchre import Euchre
from trickrules.testing import ConformanceError, check_rules
from trickrules.testing.runner import WHERE
from trickrules.tricks import Pass, Score
from trickrules_example.oh_hell import OhHell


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
    (Stands(), "In the last 100, the state never changed"),
    (Circles(), r"play went round the same \d states"),
    (NeverEndsADeal(), "no cards were dealt"),
    (NobodyMayBid(), r"the only actions were \['pass'\]"),
    (ScoresNothing(), r"the totals stayed at \(0, 0, 0, 0\)"),
    (ScoresOnce(), r"the totals stayed at \(1, 1, 1, 1\)"),
    (OnlyLoses(), r"went from \(-.* to \(-.*, and bots did not end the match"),
    (NeverWon(target=2), "the totals went from .* can `is_won`"),
    (DummyWhist(deals=99), "are they carried from deal to deal"),
)
def test_a_match_that_does_not_end_is_described(rules, words):
    with pytest.raises(ConformanceError, match=f"{words}.* raise max_steps") as caught:
        check_rules(rules, skip=[*WHERE], max_steps=200)
    assert caught.value.check == "matches_end"


class NeedsSkill(OhHell):
    """A missed bid costs more than one that is made earns, so random totals fall for ever."""

    def cards_dealt(self, number):
        return 3

    def score_play(self, deal, play):
        return [
            Score(3 if won == bid else -3)
            for won, bid in zip(play.tricks_won, deal.bids, strict=True)
        ]

    def legal_calls(self, state):
        return self.all_calls[:9] if len(state.auction) < self.players else ()

    def is_won(self, deal):
        return max(deal.scores) >= 9


def test_a_match_that_only_random_play_cannot_end_passes():
    assert not play_randomly(tr.Game.new(NeedsSkill(), seed=0), 600).is_over
    check_rules(NeedsSkill(), skip=[*WHERE], matches=1, max_steps=600)
