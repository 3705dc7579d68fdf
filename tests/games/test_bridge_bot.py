"""Bridge's bidding system, as its rules page states it, and its own solver."""

from random import Random

import pytest

import trickrules as tr
from tests.support import play_randomly
from trickrules.analysis import advise, solve
from trickrules.bots import default_bot
from trickrules.games.bridge import Bridge, double_dummy
from trickrules.games.bridge.bot import Hand


def view_after(auction, hand):
    hands = ["", "", "", ""]
    hands[len(auction.split()) % 4] = hand
    game = tr.set_up(Bridge(), hands, calls=auction, seed=1)
    return game.view(game.turn)


@pytest.mark.parametrize(
    ("auction", "hand", "expected"),
    [
        ("", "KJ4.Q73.K842.Q93", "pass"),
        ("", "AJ43.KQ73.K84.93", "1 D"),
        ("", "AJ43.KQ73.K8.932", "1 C"),
        ("", "AJ432.KQ7.K84.93", "1 S"),
        ("", "AJ4.KQ73.KQ4.932", "1 NT"),
        ("", "AJ4.KQ73.KQ4.A32", "1 C"),
        ("", "AQ4.KQ73.KQ4.A32", "2 NT"),
        ("", "KQJ9432.73.84.93", "3 S"),
        ("1NT P", "AQ4.KJ3.KT72.QJ3", "3 NT"),
        ("1NT P", "Q43.KJ3.K972.432", "2 NT"),
        ("1NT P", "Q43.J43.K972.432", "pass"),
        ("1NT P", "Q9432.J43.972.43", "2 S"),
        ("1NT P", "AQ432.KJ3.972.43", "3 S"),
        ("1NT P 3S P", "KJ5.AQ7.KQ84.952", "4 S"),
        ("1NT P 3S P", "KJ.AQ75.KQ84.952", "3 NT"),
        ("1NT P 2NT P", "KJ5.AQ7.KQ84.Q52", "3 NT"),
        ("1NT P 2NT P", "KJ5.AQ7.KQ84.952", "pass"),
        ("1H P", "943.K73.Q842.Q93", "2 H"),
        ("1H P", "A43.K73.Q842.Q93", "3 H"),
        ("1H P", "A43.K732.KQ42.93", "4 H"),
        ("1H P", "KQ43.73.Q842.932", "1 S"),
        ("1H P", "K43.73.Q842.Q932", "1 NT"),
        ("1H P", "943.73.Q842.9432", "pass"),
        ("1D P 1S P", "AJ43.K7.KQ843.93", "2 S"),
        ("1D", "AQJ43.K73.84.932", "1 S"),
        ("1D", "AQ43.KJ73.8.K932", "double"),
        ("1D", "AQ4.KJ3.KQ84.932", "1 NT"),
        ("1D 1NT P", "JT.KJ98.T74.KQ94", "3 NT"),
        ("1D X P", "9432.873.842.932", "1 S"),
    ],
)
def test_a_call_of_the_system(auction, hand, expected):
    call = default_bot(Bridge())(view_after(auction, hand), Random(0))
    assert str(call).removeprefix("bid ") == expected


@pytest.mark.parametrize(
    ("auction", "hand", "english", "japanese"),
    [
        ("", "KJ4.Q73.K842.Q93", "too weak to open. You have 11 points.", "11点です"),
        ("", "AJ432.KQ7.K84.93", "You have 14 points, and 5 in spades.", "スペードは5枚"),
        ("", "AJ4.KQ73.KQ4.932", "a balanced hand of 15 to 17 points.", "15〜17点のバランス"),
        ("", "AQ4.KQ73.KQ4.AK2", "a balanced hand of 23 points or more.", "23点以上のバランス"),
        ("", "KQJ9432.73.84.93", "a long suit and a weak hand", "弱い手"),
        ("1D", "AQ4.KJ3.KQ84.932", "with a guard in ♦", "♦のストッパー"),
        ("1D", "AQJ43.K73.84.932", "An overcall", "オーバーコール"),
        ("1D", "AQ43.KJ73.8.K932", "for takeout", "テイクアウト"),
        ("1D", "AQ43.KJ7.AK8.K92", "With 18 points or more, double", "18点以上"),
        ("1NT P 2NT P", "KJ5.AQ7.KQ84.Q52", "enough for game", "ゲームに足ります"),
        ("1NT 4S", "Q43.KJ3.K972.K32", "for penalties", "ペナルティ"),
        ("1D X P", "9432.873.842.932", "asks you to bid", "フォーシング"),
        ("1H P", "943.K73.Q842.Q93", "support for your partner's suit", "サポート"),
        ("1H P", "A43.K73.Q842.Q93", "invites game", "ゲームへの誘い"),
        ("1H P", "KQ43.73.Q842.932", "your partner must bid again", "もう一度"),
        ("1H P", "K43.73.Q842.Q932", "no better bid", "ほかによいビッド"),
        ("1H P", "943.73.Q842.9432", "No bid of the system fits", "合うビッド"),
        ("1NT P", "Q9432.J43.972.43", "no game in sight", "ゲームは見込めない"),
        ("1NT P", "AQ4.KQ3.KQ72.KJ3", "enough for this slam", "スラム"),
        ("1NT P 3NT P", "KJ5.AQ7.KQ84.952", "has bid game", "すでにゲーム"),
    ],
)
def test_a_hint_gives_the_systems_reason_for_its_call(auction, hand, english, japanese):
    advice = advise(view_after(auction, hand), Random(0))
    assert english in tr.say(advice)
    assert japanese in tr.say(advice, language="ja")


def test_it_bids_game_on_most_strong_deals_and_few_weak_ones():
    bot, reached = default_bot(Bridge()), {True: [], False: []}
    for seed in range(100):
        game = tr.new_game("bridge", seed=seed)
        points = sum(Hand(hand).points for hand in game.state.hands[::2])
        while (details := game.view(None).details).phase == "auction" and not details.deal:
            game = game.apply(bot(game.view(game.turn), Random(0)))
        bid = details.contract
        is_game = bool(bid) and bid.level >= {None: 3, "H": 4, "S": 4}.get(bid.trump, 5)
        reached[max(points, 40 - points) >= 25].append(is_game)
    assert sum(reached[True]) / len(reached[True]) > 0.7
    assert sum(reached[False]) / len(reached[False]) < 0.25


def test_its_guesses_lean_toward_what_the_calls_showed():
    game = tr.set_up(Bridge(), ["AJ432.KQ7.K84.93", "", "", ""], calls="1S P P P", seed=1)
    likelihood = default_bot(game.rules).reads(game.view(1))
    true, others = game.state.play.hands, game.state.play.hands[::-1]
    assert likelihood(true) > 10 * likelihood(others)


@pytest.mark.parametrize("cards", [32, 33, 34, 35])
def test_double_dummy_agrees_with_solve_on_an_ending(cards):
    pytest.importorskip("endplay")
    game = play_randomly(tr.set_up(Bridge(), [""] * 4, calls="4H P P P", seed=cards), cards)
    solved = {a.card: end.tricks_won[0] + end.tricks_won[2] for a, end in solve(game).items()}
    assert double_dummy(game) == solved


def test_double_dummy_takes_a_whole_deal_to_which_solve_points():
    pytest.importorskip("endplay")
    hands = ["AKQJT98765432...", ".AKQJT98765432..", "..AKQJT98765432.", "...AKQJT98765432"]
    assert set(double_dummy(tr.set_up(Bridge(), hands, calls="1S P P P")).values()) == {13}
    assert set(double_dummy(tr.set_up(Bridge(), hands, calls="1NT P P P")).values()) == {0}
    with pytest.raises(tr.SetupError, match="use trickrules.games.bridge.double_dummy"):
        solve(tr.new_game("bridge"), max_positions=10)


@pytest.mark.parametrize("game", [tr.new_game("bridge"), tr.new_game("spades"), None])
def test_double_dummy_needs_a_card_of_bridge_to_play(game):
    with pytest.raises(tr.SetupError, match="double_dummy"):
        double_dummy(game)
