"""Endings that are scored as the rule books say, and are ordinary games in every other way."""

import pickle
from random import Random

import pytest

import trickrules as tr
from tests.positions.endings import FACTS, ending
from tests.sketches.pinochle import Pinochle
from tests.support import play, play_cards, play_randomly, texts
from trickrules import testing
from trickrules.analysis import evaluate, solve
from trickrules.bots import TrickBot, default_bot, random_bot
from trickrules.core.cards import spell
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.hearts import Hearts
from trickrules.games.pickle import Pickle
from trickrules.games.schnapsen import Schnapsen
from trickrules.games.spades import Spades
from trickrules.simulate import play_match

each_ending = pytest.mark.parametrize("name", FACTS)


def points_by_action(game):
    return {str(action): outcome.points for action, outcome in solve(game).items()}


def test_pickle_six_tricks_make_a_bid_of_six_and_win_the_match():
    game = play_cards(ending("pickle"), "KH AH 2C AC QH 3C")
    assert (game.scores, game.winners) == ((120, 270 + 5 * 6), (1,))
    assert game.score_sheet() == (tr.ScoreRow((0, 30), (120, 300), 6),)


def test_pickle_a_tie_is_broken_by_cards_taken_before_and_after():
    facts = {"rules": Pickle(players=3), "calls": "bid 4 H, bid 5 H, pass", "leader": 0}
    taken = [
        "5C 2D 3D 4D 6D 7D 8D 9D 2S",
        "TD 3S 4S 6S 7S 8S 9S 2C 3C 4C 6C 7C",
        "8C 9C JD QD JS QS",
    ]
    game = tr.set_up(hands=["AH", "2H", "3H"], taken=taken, scores=[280, 280, 0], **facts)
    game = play_cards(game, "AH 2H 3H")
    # Each defender has four tricks. The five, the ace and the lowest trump beat the ten.
    assert (game.scores, game.winners) == ((300, 300, 0), (0,))
    assert game.view(0).details.last_result.tie_break[:2] == (5 + 4 + 15, 10)


def test_spades_a_nil_is_made_and_the_tenth_bag_is_paid_for():
    game = play_cards(ending("spades"), "AS 3C 4C 5C 2H KH 3H 4H")
    assert game.score_sheet()[0].points == (30 + 2 + 100 - 100, 70 + 1) * 2
    assert game.view(0).details.carry == (1, 1, 1, 1)


def test_spades_cannot_be_led_while_all_thirteen_are_in_the_hands():
    hands = ["AKQJ.AKQ.AKQ.AK", "T98.JT9.JT9.JT9", "765.876.876.876", "432.543.543.543"]
    facts = {"calls": "3 3 3 3", "tricks_won": [1, 0, 0, 0], "leader": 0}
    assert tr.set_up(Spades(), hands, **facts).check("AS").code == "spades_not_broken"
    hands[3] = "43.5432.543.543"
    assert tr.set_up(Spades(), hands, **facts).check("AS") is None


def test_euchre_the_lone_hand_draws_the_ace_of_trumps_with_the_left_bower():
    game = ending("euchre")
    assert texts(play_cards(game, "JD AS").legal_actions) == ["play AH"]
    assert points_by_action(game)["play JD"] == (0, 4, 0, 4)


def test_euchre_only_the_dealer_can_hold_the_card_that_it_picked_up():
    view, rng = ending("euchre", hands=["9H 9C", "JD AC", "AS KS", ""]).view(1), Random(0)
    assert view.zone("hand", 0).cards == ()  # It may have been the discard.
    samples = [tr.Game.sample(view, rng).state for _ in range(100)]
    nine = tr.Card.parse("9H")
    assert {seat for each in samples for seat in range(4) if nine in each.hand(seat)} == {0}


def test_hearts_the_last_two_hearts_shoot_the_moon():
    game = play_cards(ending("hearts"), "AH KH 3D 5D 2D AD 4D 6D")
    assert game.scores == (0, -26, -26, -26)


def test_hearts_the_first_trick_is_led_by_the_two_of_clubs():
    hands = [
        [card for card in tr.PACK_52 if card.suit is suit] for suit in map(tr.Suit.parse, "DHCS")
    ]
    game = tr.set_up(Hearts(), hands, tricks_won=[0] * 4)
    assert (game.turn, texts(game.legal_actions)) == (2, ["play 2C"])
    del hands[2][0]
    game = tr.set_up(Hearts(), hands, trick="2C")
    assert (game.turn, game.check("QS").code) == (3, "no_points_yet")


def test_bridge_only_the_squeeze_makes_the_grand_slam():
    made, down_two = 40 + 6 * 30 + 300 + 1000, -2 * 50
    points = {action: each[0] for action, each in points_by_action(ending("bridge")).items()}
    assert points == {"play AC": made, "play 2H": down_two, "play 2S": down_two}


def test_bridge_the_deal_number_sets_the_vulnerability():
    game = ending("bridge", deal=1)  # Board 2: North and South.
    assert points_by_action(game)["play AC"][0] == 40 + 6 * 30 + 500 + 1500


def test_bridge_the_dummy_is_already_open_and_the_declarer_plays_it():
    game = ending("bridge", leader=0)
    assert (game.turn, spell(game.view(1).zone("hand", 0).cards)) == (2, "KH JS AS")
    assert game.check("AC").code == "wrong_hand"


def test_schnapsen_the_trump_must_be_drawn_before_the_marriage():
    # 30 + 21 for the trumps + 20 is enough, and the loser's 49 is past halfway.
    game = play(ending("schnapsen"), "AH, TH, marry S")
    assert game.scores == (1, 0)
    assert points_by_action(ending("schnapsen"))["marry S"] == (0, 1)


def test_schnapsen_the_last_cards_are_drawn_and_then_suit_must_be_followed():
    hands, taken = ["AH KS QS TD JD", "TH AS JC KC QC"], ["AC TC KD QD", "QH KH TS JS"]
    game = tr.set_up(Schnapsen(), hands, turned_up="JH", taken=taken, leader=0)
    assert "close" in texts(game.legal_actions)
    game = play_cards(game, "JD JC")
    assert [spell(game.state.hand(seat)) for seat in (0, 1)] == ["TD AD AH QS KS", "QC KC TH JH AS"]
    assert texts(game.apply("QS").legal_actions) == ["play AS"]


def test_oh_hell_giving_up_the_lead_makes_the_bid_and_ends_the_match():
    game = play_cards(ending("oh-hell"), "2D 3D 4D 2H AS KS")
    assert (game.scores, game.winners) == ((11 + 1 + 10, 2 + 1, 12 + 2), (0,))


def test_a_double_pack_keeps_its_copies_and_its_melds():
    facts = {"calls": "trump S", "tricks_won": [5, 6, 0, 0], "points": [10, 12, 0, 0], "leader": 1}
    game = tr.set_up(Pinochle(), ["AH", "AH", "9C", "9C"], bonus=[4, 0, 2, 0], **facts)
    assert len(game.view(0).zone("out").cards) == 44
    # The first of equal aces wins both, and the point for the last trick.
    assert play_cards(game, "AH 9C 9C AH").scores == (4 + 2 + 10, 12 + 2 + 1) * 2


def test_a_trick_may_be_under_way():
    game = ending("pickle", hands=["AH 2C 3C", "QH AC"], trick="KH")
    assert (game.step, game.turn, texts(game.legal_actions)) == (0, 0, ["play AH"])
    assert game.view(0).zone("trick").played_by == (1,)


@each_ending
def test_no_history_is_invented(name):
    game = ending(name)
    assert (game.step, game.previous, game.actions, game.events(0)) == (0, None, (), ())
    view = game.view(None)
    assert (view.recap, view.details.tricks, view.details.last_result) == ((), (), None)
    assert game.score_sheet() == ()


def test_a_view_does_not_tell_the_played_cards_from_the_undealt():
    one, other = (ending("pickle", hands=[hand, "KH QH AC"]) for hand in ("AH 2C 3C", "2D 3D 4S"))
    assert pickle.dumps(one.view(1)) == pickle.dumps(other.view(1))


def test_a_sample_keeps_the_cards_taken_out_of_the_hands():
    taken = ["5C TD 2D 3D 4D 6D", "7D 8D 9D 6S 7S 8S 9S 4S"]
    view, rng = ending("pickle", taken=taken).view(1), Random(0)
    held = {card for _ in range(200) for card in tr.Game.sample(view, rng).state.hand(0)}
    assert held == {*tr.PACK_54} - {*tr.parse_cards(" ".join([*taken, "KH QH AC"]))}


@each_ending
def test_it_is_played_to_the_end_of_the_match_and_saved(name):
    short = {"spades": {"rules": Spades(target=201)}, "hearts": {"rules": Hearts(target=30)}}
    start = ending(name, **short.get(name, {}))
    end = play_match(start, [random_bot] * start.rules.players)
    assert end.winners
    rows = end.score_sheet()
    assert [*end.scores] == [*map(sum, zip(start.scores, *(r.points for r in rows), strict=True))]
    assert tr.loads(tr.dumps(end)) == end == pickle.loads(pickle.dumps(end))


@each_ending
def test_it_passes_the_checks_of_the_kit(name):
    game = ending(name)
    for each in play_randomly(game, 3).history():
        testing.cards_are_conserved(each)
        testing.same_seed_same_match(each)
        testing.samples_agree(each)
        testing.nothing_leaks(each)
        testing.hands_are_private(each)
        testing.refusals_are_true(each)
        testing.views_are_data(each)


@pytest.mark.parametrize(
    ("name", "best"), [("schnapsen", "play AH"), ("bridge", "play AC"), ("euchre", "play JD")]
)
def test_the_default_bot_and_evaluate_find_the_best_card(name, best):
    game = ending(name)
    view = game.view(game.turn)
    values = evaluate(view, Random(0))
    assert str(max(values, key=lambda action: values[action].value)) == best
    assert str(default_bot(game.rules)(view, Random(0))) == best


def test_the_search_bot_counts_the_earlier_tricks():
    game = ending("pickle")
    assert play_match(game, [TrickBot(budget=600)] * 2).scores == (120, 300)


def test_a_rematch_is_a_whole_new_match_in_the_same_seats():
    table = tr.Table(ending("pickle"), names=["Ann", None], bots=[1]).rematch(seed=3)
    assert table.game == tr.Game.new(Pickle(players=2), seed=3)
    assert (table.names, table.bots) == (("Ann", None), (1,))


def test_a_new_deal_fixes_some_cards_and_leaves_the_rest_to_chance():
    bowers, ace = {*tr.parse_cards("JH JD")}, tr.Card.parse("AH")
    holders = []
    for seed in range(120):
        state = tr.set_up(Euchre(), ["", "JH JD", "", ""], turned_up="9H", seed=seed).state
        assert bowers <= {*state.hand(1)} and spell(state.deal.turned_up) == "9H"
        holders += [seat for seat in range(4) if ace in state.hand(seat)]
    # Of the 21 free places, seat 1 has 3 and each other seat 5: about 17 and 29 times in 120.
    assert 8 < holders.count(1) < 27
    assert all(17 < holders.count(seat) < 42 for seat in (0, 2, 3))


def test_a_new_deal_with_nothing_fixed_is_the_usual_one():
    game, usual = tr.set_up(Bridge(), [""] * 4, seed=5), tr.Game.new(Bridge(), seed=5)
    assert (game.state, game.events(0)) == (usual.state, usual.events(0))


def test_a_new_deal_may_have_calls_and_carries_its_bags_through_the_deal():
    game = tr.set_up(Spades(), ["AS KS", "", "", ""], calls="3, 4", carry=[7, 1, 7, 1], seed=1)
    details = game.view(3).details
    assert (game.turn, details.bids, details.carry) == (3, (None, 3, 4, None), (7, 1, 7, 1))


@pytest.mark.parametrize(
    ("name", "calls"),
    [
        ("pickle", ["Bid 6♥", "P"]),
        ("pickle", "6h pass"),
        ("pickle", " bid 6 H;\n pass, "),
        ("pickle", "bid 6 hearts pass"),
        ("bridge", "7 NT pass pass pass"),
        ("bridge", "7NT - Pass - Pass - Pass"),
        ("spades", [4, 0, 3, 3]),
        ("spades", "bid 4 bid nil bid 3 bid 3"),
        ("oh-hell", "1 2 0"),
    ],
)
def test_calls_are_read_as_people_type_them(name, calls):
    assert ending(name, calls=calls) == ending(name)


def test_cards_are_read_as_people_type_them():
    hands = ["AJ.K..", ["2♦", "3d", "4 of diamonds"], "2♠, 2♥, A♣", "ks qs ah"]
    assert ending("bridge", hands=hands) == ending("bridge")
