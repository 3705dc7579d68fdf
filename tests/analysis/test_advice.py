"""Advice is one ranking, with a reason in a player's terms."""

from random import Random

import pytest

import trickrules as tr
from tests.support import play, play_cards, play_randomly
from tests.toy import Toy
from trickrules.analysis import Advice, advise
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.pickle import Pickle
from trickrules.games.spades import Spades


def advice_for(game, budget=20_000):
    return advise(game.view(game.turn), Random(0), budget=budget)


def assert_is_borne_out(advice):
    best, reason, amount = advice.ranking[0], advice.reason, advice.amount
    values = [each.value for each in advice.values.values()]
    assert reason != "makes" or amount > 5
    assert reason != "bid_fails" or (str(best) == "pass" and amount < 5)
    assert reason != "tricks" or str(best) == f"bid {amount}"
    assert reason != "gains" or amount > 0
    assert reason != "close" or values[0] == pytest.approx(max(values))
    assert reason != "level" or len(advice.as_good) == len(values) - 1


@pytest.mark.parametrize("name", tr.available_games())
def test_every_legal_action_is_ranked_once_with_a_fitting_reason_in_both_languages(
    name, monkeypatch
):
    monkeypatch.setattr("trickrules.analysis.evaluating.FEWEST_GUESSES", 8)
    for game in play_randomly(tr.new_game(name, seed=1), 18).history()[:-1:16]:
        advice = advice_for(game, 1)
        assert sorted(map(str, advice.ranking)) == sorted(map(str, game.legal_actions))
        values = [each.value for each in advice.values.values()][1:]
        assert values == pytest.approx(sorted(values, reverse=True))
        assert_is_borne_out(advice)
        endings = str(advice)[-1:], tr.say(advice, language="ja")[-1:]
        assert endings == (("", "") if advice.reason == "none" else (".", "。"))


@pytest.mark.parametrize(("name", "players"), [("pickle", 3), ("oh-hell", 4)])
def test_the_reason_for_an_opening_call_speaks_for_it(name, players, monkeypatch):
    monkeypatch.setattr("trickrules.analysis.evaluating.FEWEST_GUESSES", 5)
    for seed in range(6):
        assert_is_borne_out(advice_for(tr.new_game(name, players=players, seed=seed), 1))


def test_a_bid_that_is_meant_to_be_outbid_is_given_no_count_of_tricks():
    advice = advice_for(tr.new_game("pickle", seed=5))
    assert advice.reason != "tricks"
    assert_is_borne_out(advice)


def test_no_reason_is_said_as_nothing():
    advice = Advice(ranking=(), reason="none")
    assert (str(advice), tr.say(advice, language="ja")) == ("", "")


def test_a_bid_comes_with_how_often_it_is_made():
    advice = advice_for(tr.set_up(Euchre(), ["", "JH JD AH KH QH", "", ""], turned_up="9H", seed=1))
    assert (str(advice.ranking[0]), str(advice)) == (
        "trump H alone",
        "Your side then makes its bid nearly always.",
    )


def test_a_pass_comes_with_how_seldom_a_bid_would_be():
    advice = advice_for(tr.set_up(Euchre(), ["", "9C TC 9S TS 9D", "", ""], turned_up="AH", seed=1))
    assert (str(advice.ranking[0]), advice.reason, advice.amount <= 2) == (
        "pass",
        "bid_fails",
        True,
    )


def test_a_forecast_comes_with_the_tricks_to_expect():
    advice = advice_for(
        tr.set_up(Spades(), ["AKQJT98.432.32.2", "", "", ""], calls="2 1 2", seed=1)
    )
    assert str(advice.ranking[0]) == "bid 7"
    assert str(advice).startswith("You can expect 7 tricks.")


def test_a_card_that_nothing_can_beat_is_said_to_win():
    game = tr.set_up(Bridge(), ["", "84.9753.A62.T873", "", ""], calls="7NT P P P", seed=1)
    advice = advice_for(game)
    assert str(advice.ranking[0]) == "play AD"
    assert str(advice).startswith("It wins this trick, and nothing higher is out.")


def test_where_nothing_is_better_it_says_so():
    game = tr.set_up(
        Pickle(players=2),
        ["2C 3C", "AS AH"],
        calls="4S, pass",
        taken=["", " ".join(r + s for r in "23456789" for s in "SH")],
        leader=1,
    )
    advice = advice_for(play_cards(game, "AS"))
    assert (str(advice), len(advice.as_good)) == ("No move is measurably better than another.", 1)


def test_in_bridges_auction_it_is_the_systems_call():
    advice = advice_for(
        play(tr.set_up(Bridge(), ["", "", "AQ4.KJ3.KT72.QJ3", ""], seed=1), "1NT, pass")
    )
    assert (str(advice.ranking[0]), advice.reason, advice.values) == ("bid 3 NT", "own_bot", {})
    assert str(advice) == (
        "Your partner has shown 15 points or more, so together you have enough for game. "
        "You have 16 points."
    )


def test_a_game_that_cannot_be_sampled_still_gets_a_move():
    game = tr.Game.new(Toy(), seed=1)
    assert advice_for(game).ranking[0] in game.legal_actions
    assert tr.say(advice_for(game)) == "This game has no bot yet, so that is a random move."
