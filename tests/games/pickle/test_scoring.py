import pytest

import trickrules as tr
from tests.support import texts
from trickrules.games.pickle import Pickle


@pytest.mark.parametrize(
    ("bid", "taken", "overtricks", "score"),
    [
        (5, 8, False, "5 × 5 + 2 × 3 = 31"),
        (7, 10, False, "5 × 7 + 2 × 3 = 41"),
        (8, 8, False, "5 × 8 + 10 = 50"),
        (8, 10, False, "5 × 8 + 10 = 50"),
        (9, 10, False, "5 × 9 + 30 = 75"),
        (10, 10, False, "5 × 10 + 50 = 100"),
        (8, 10, True, "5 × 8 + 10 + 2 × 2 = 54"),
    ],
)
def test_the_rule_books_scores_and_their_sums(bid, taken, overtricks, score):
    rules = Pickle(players=2, high_bid_overtricks=overtricks)
    scores = rules.score_deal(declarer=1, bid=bid, tricks_won=[10 - taken, taken])
    assert texts(scores) == ["0", score]


def test_a_failed_contract_gives_the_others_five_a_trick():
    scores = Pickle().score_deal(declarer=0, bid=5, tricks_won=[4, 0, 5, 1])
    assert texts(scores) == ["0", "5 × 0 = 0", "5 × 5 = 25", "5 × 1 = 5"]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"declarer": 3}, "declarer must be a whole number from 0 to 2"),
        ({"bid": 2}, "bid must be a whole number from 3 to 10"),
        ({"tricks_won": 10}, "tricks_won must list one entry a seat, 3 in all, not 10"),
        ({"tricks_won": [5, 5]}, "tricks_won must list one entry a seat"),
        ({"tricks_won": [5, 5, 1]}, "tricks_won must add up to 10, not 11"),
        ({"tricks_won": [9, 2, -1]}, "Each of tricks_won must be a whole number from 0 to 54"),
    ],
)
def test_a_deal_that_cannot_happen_is_refused(wrong, message):
    with pytest.raises(tr.SetupError, match=message):
        Pickle(players=3).score_deal(**{"declarer": 0, "bid": 3, "tricks_won": [4, 3, 3]} | wrong)


@pytest.mark.parametrize(
    ("captured", "trump", "message"),
    [
        (["5C"], None, "captured must list one entry a seat"),
        (["5C", "5C"], None, "5C is given twice"),
        (["5C", "6C"], "X", "trump must be C, D, H, S or None, not 'X'"),
    ],
)
def test_a_tie_break_that_cannot_happen_is_refused(captured, trump, message):
    with pytest.raises(tr.SetupError, match=message):
        Pickle(players=2).tie_break(captured, trump=trump)
