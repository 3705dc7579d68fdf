"""What a step asks of the rules, and what a state keeps."""

from collections import Counter
from random import Random

import attrs

import trickrules as tr
from tests.support import play_randomly
from trickrules._support.members import parts_of
from trickrules.games.spades import Spades
from trickrules.tricks import (
    Call,
    Called,
    CardPlayed,
    DealScored,
    DealStarted,
    Playing,
    ThrownIn,
    TrickWon,
)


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


def test_each_deal_that_an_action_scores_is_told():
    class Walkover(Spades):
        def legal_calls(self, state):
            return () if state.deal.number == 1 else super().legal_calls(state)

        def ends_early(self, state):
            return state.deal.number == 1

    game = play_randomly(tr.Game.new(Walkover(losing_score=None), seed=1), 4 + 52)
    played, walkover = (each for each in game.events(None) if isinstance(each, DealScored))
    assert (sum(played.result.tricks_won), sum(walkover.result.tricks_won)) == (13, 0)


def test_a_trick_is_told_rightly_though_a_house_rule_plays_on_by_itself():
    class Hurried(Spades):
        def advance(self, state, action, decks):
            state = super().advance(state, action, decks)
            if isinstance(state, Playing) and sum(state.play.tricks_won) == 12:
                for _ in range(4):
                    state = super().advance(state, self.legal_actions(state)[0], decks)
            return state

    game = play_randomly(tr.Game.new(Hurried(), seed=1), 4 + 48)
    won = next(each for each in game.events(None) if isinstance(each, TrickWon))
    assert won.card in (*game.previous.state.play.trick, game.last_action.card)


def test_what_a_game_leaves_out_of_its_details_is_in_no_view_or_sample():
    class BlindBids(Spades):
        def details(self, state, seat):
            return attrs.evolve(super().details(state, seat), auction=(), bids=(None,) * 4)

    for calls in ("7", "7 1 1 1"):
        view = tr.set_up(BlindBids(), [""] * 4, calls=calls).view(3)
        sampled = tr.Game.sample(view, Random(0)).state
        assert not [*parts_of((view.details, sampled), Called)]


def test_the_dealer_of_a_position_is_a_seat_however_the_rules_count():
    class Counting(Spades):
        def next_dealer(self, deal):
            return deal.dealer + 1

    assert tr.set_up(Counting(), [""] * 4, deal=5).view(0).details.dealer == 1
