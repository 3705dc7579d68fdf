"""What a step asks of the rules, and what a state keeps."""

from collections import Counter

import attrs

import trickrules as tr
from tests.support import play_randomly
from trickrules.games.spades import Spades
from trickrules.tricks import Call, Called, CardPlayed, DealStarted, ThrownIn


@attrs.frozen
class Concede(Call):
    tricks: int

    def __str__(self):
        return f"concede {self.tricks}"


class Conceding(Spades):
    all_declarations = (Concede(9),)

    def legal_declarations(self, state):
        return self.all_declarations


def after_the_bids(rules):
    return tr.set_up(rules, [""] * 4, calls="1 2 3 4", seed=1)


def test_a_declaration_with_a_field_called_tricks_is_no_bid():
    game = after_the_bids(Conceding()).apply("concede 9")
    assert game.state.deal.bids == game.view(0).details.bids == (4, 1, 2, 3)
    assert game.state.deal.auction[-1] == Called(1, Concede(9))
    assert "9" not in " ".join(tr.Table(game).scene(0).plates[1].notes)


def test_the_terms_are_asked_for_once_a_deal_and_no_action_is_made_twice():
    asked = Counter()

    class Counting(Spades):
        def terms_of(self, deal):
            asked["terms_of"] += 1
            return super().terms_of(deal)

        def after_trick(self, state):
            asked["after_trick"] += 1
            return state

    for game in play_randomly(tr.Game.new(Counting(), seed=1), 4 + 52).history():
        assert game.view(0) and game.events(0)
    assert asked == {"terms_of": 1, "after_trick": 13}


def test_a_deal_keeps_the_end_of_the_one_before_and_no_further_back():
    game = play_randomly(tr.Game.new(Spades(losing_score=None), seed=1), 2 * (4 + 52))
    ending = game.state.deal.secrets.ending
    assert (ending.deal.number, ending.deal.scores) == (1, game.scores)
    assert ending.deal.secrets.ending is None


def test_a_deal_that_nobody_acts_in_does_not_hide_the_last_card_of_the_one_before():
    class Misdeal(Spades):
        def legal_calls(self, state):
            return () if state.deal.number == 1 else super().legal_calls(state)

        def contract_of(self, state):
            return ThrownIn() if state.deal.number == 1 else None

    game = play_randomly(tr.Game.new(Misdeal(losing_score=None), seed=1), 4 + 52)
    first, *_, last = game.events(None)
    assert (first, last) == (
        CardPlayed(game.previous.turn, game.last_action.card),
        DealStarted(2, 2),
    )
