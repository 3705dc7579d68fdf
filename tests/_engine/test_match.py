"""The bot plays to win the match, and takes a deal's points only as a means to that."""

from random import Random

import pytest

import trickrules as tr
from trickrules._engine.sides import Match
from trickrules.analysis import advise
from trickrules.bots import TrickBot
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.hearts import Hearts
from trickrules.games.pickle import Pickle
from trickrules.games.spades import Spades
from trickrules.tricks import Contract


def choices(game):
    return {str(TrickBot()(game.view(game.turn), Random(seed))) for seed in range(3)}


def worth_to_seat_0(rules, scores):
    deal = tr.set_up(rules, [""] * rules.players, scores=scores, seed=1).state.deal
    match = Match.of(rules, deal, 0)
    return lambda *points, contract=None: match.worth(contract, points, points[0] - points[1])


def test_points_past_the_target_are_worth_nothing():
    worth = worth_to_seat_0(Euchre(), [8, 5, 8, 5])
    assert worth(4, 0, 4, 0) == worth(2, 0, 2, 0) > worth(1, 0, 1, 0) > 0


def test_early_in_a_match_of_two_sides_a_deal_is_worth_its_margin():
    assert worth_to_seat_0(Spades(), [60, 130, 60, 130])(71, -40, 71, -40) == 111


@pytest.mark.parametrize("scores", [[0, 0, 0, 0], [20, 10, 20, 10], [-150, 90, -150, 90]])
def test_no_deal_that_leaves_the_match_open_is_as_good_as_a_win_or_as_bad_as_a_loss(scores):
    worth = worth_to_seat_0(Spades(target=100, losing_score=None), scores)
    ours, theirs = 100 - scores[0], 100 - scores[1]  # What each side needs.
    assert worth(*[ours, 0] * 2) > worth(*[ours - 1, -330] * 2)
    assert worth(*[0, theirs] * 2) < worth(*[-330, theirs - 1] * 2)


def test_a_seat_that_is_far_behind_has_little_to_lose():
    worth = worth_to_seat_0(Euchre(), [0, 9, 0, 9])
    assert worth(4, 0, 4, 0) > -worth(0, 2, 0, 2) > 0


def test_a_penalty_is_better_given_to_the_leader_than_to_a_straggler():
    worth = worth_to_seat_0(Hearts(), [-30, -10, -40, -60])
    assert worth(0, -13, -13, 0) > worth(0, 0, -13, -13)


def test_a_match_that_only_a_made_contract_can_win_is_understood_in_the_auction():
    class MustGoOut(Pickle):
        def is_won(self, deal):
            return deal.last_result.is_made and deal.scores[deal.contract.declarer] >= self.target

    worth = worth_to_seat_0(MustGoOut(players=2, target=100), [90, 90])
    ours, theirs = Contract(0, 2, None), Contract(1, 6, None)
    assert worth(10, 0, contract=ours) > worth(50, 0, contract=theirs)


def test_a_match_of_one_deal_is_played_for_its_points():
    rules = Bridge(boards=1)
    assert Match.of(rules, tr.Game.new(rules).state.deal, 0) is None


@pytest.mark.parametrize(
    ("hand", "turned_up", "scores", "target"),
    [
        ("KH 9H AC TS 9D", "JH", [9, 9], 10),
        ("QS TS AD 9C 9H", "JS", [9, 4], 10),
        ("JD AD KD AS 9C", "9D", [9, 9], 10),
        ("JC AC QC AH TD", "TC", [0, 0], 1),
    ],
)
def test_a_dealer_does_not_go_alone_when_one_point_wins(hand, turned_up, scores, target):
    facts = {"turned_up": turned_up, "scores": scores * 2, "calls": "pass pass pass", "seed": 1}
    game = tr.set_up(Euchre(target=target), [hand, "", "", ""], **facts)
    assert choices(game) == {f"trump {turned_up[1]}"}


def test_it_goes_alone_with_the_five_best_cards_when_the_match_is_young():
    game = tr.set_up(Euchre(), ["", "JH JD AH KH QH", "", ""], turned_up="9H", scores=[1] * 4)
    assert choices(game) == {"trump H alone"}


def test_a_dealer_who_is_stuck_with_a_weak_hand_names_its_best_suit_and_keeps_its_partner():
    facts = {"turned_up": "9D", "calls": "pass " * 7, "seed": 1}
    assert choices(tr.set_up(Euchre(), ["QS TS 9S 9H TD", "", "", ""], **facts)) == {"trump S"}


def test_it_risks_a_nil_only_when_nothing_else_can_save_the_match():
    def bids(scores):
        hands = ["Q32.J432.932.T32", "", "", ""]
        return choices(tr.set_up(Spades(), hands, scores=scores * 2, calls="2 5 2", seed=1))

    assert "bid nil" not in bids([0, 0])
    assert bids([410, 490]) == {"bid nil"}


def test_it_spares_a_seat_whose_penalty_would_end_a_match_that_it_is_losing():
    def discards(scores):
        hands = ["QS 2H 3S", "4S 5S", "6S 7S", "8S 9S"]
        facts = {"tricks_won": [0, 4, 3, 3], "points": [0, 4, 4, 4], "trick": "AD 2D 3D"}
        game = tr.set_up(Hearts(), hands, scores=scores, leader=1, seed=1, **facts)
        return choices(game) | {str(advise(game.view(0), Random(0), budget=1).ranking[0])}

    assert discards([-20, -90, -40, -40]) == {"play QS"}
    assert "play QS" not in discards([-40, -90, -20, -40])
