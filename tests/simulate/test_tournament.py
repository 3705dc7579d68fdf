from collections import Counter
from math import inf
from random import Random
from statistics import mean

import pandas
import pytest

import trickrules as tr
from trickrules._support.estimates import Draws
from trickrules.bots import random_bot
from trickrules.games.hearts import Hearts
from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle, rule_of_thumb_bot
from trickrules.simulate import tournament

PAIR = Pickle(players=2, target=30)
PARTNERS = Pickle(players=4, partners=True, target=30)


def lays(pile):
    return lambda view, rng: f"pile {pile}"


def line_ups(report):
    frame = pandas.DataFrame(report.rows)
    return ["".join(match.bot) for _, match in frame.groupby("match")]


@pytest.mark.parametrize(
    ("players", "names", "expected"),
    [
        (1, "ab", "a b"),
        (2, "a", "aa"),
        (2, "abc", "ab ba ac ca bc cb"),
        (3, "abc", "abc bca cab; acb cba bac"),
        (3, "ab", "aba baa aab bab abb bba"),
        (4, "ab", "abab baba"),
    ],
)
def test_everybody_meets_everybody_from_every_seat(players, names, expected):
    rules = HighLowCross(players=players, rounds=1)
    report = tournament(rules, dict.fromkeys(names, random_bot), rounds=2, seed=1)
    played = line_ups(report)
    for each in (played[: len(played) // 2], played[len(played) // 2 :]):
        assert sorted(each) in [sorted(order.split()) for order in expected.split("; ")]


def test_no_bot_always_plays_after_the_same_other():
    rules, bots = HighLowCross(players=3, rounds=1), dict.fromkeys("abc", random_bot)
    assert len(set(line_ups(tournament(rules, bots, rounds=20, seed=1)))) == 6


@pytest.mark.parametrize("names", ["abc", "abcd", "abcdef"])
def test_each_bot_takes_each_of_four_sides_equally_often(names):
    report = tournament(HighLowCross(players=4, rounds=1), dict.fromkeys(names, lays(1)), rounds=1)
    taken = Counter((row["bot"], row["side"]) for row in report.rows)
    assert (len(taken), len(set(taken.values()))) == (4 * len(names), 1)


def test_a_round_is_played_on_the_same_deals_and_the_next_on_others():
    bots = {"a": lays(2), "b": lays(2), "c": lays(2)}
    report = tournament(HighLowCross(players=1, rounds=5), bots, rounds=4, seed=1)
    scores = pandas.DataFrame(report.rows).groupby("round").score
    assert scores.nunique().tolist() == [1] * 4
    assert scores.first().nunique() == 4


def test_a_bot_plays_both_seats_of_its_side():
    def spy(name):
        def bot(view, rng):
            seen.append((name, view.seat))
            return rule_of_thumb_bot(view, rng)

        return bot

    def look(done):
        tables.append(sorted(set(seen)))
        seen.clear()

    seen, tables = [], []
    report = tournament(PARTNERS, {"a": spy("a"), "b": spy("b")}, rounds=1, seed=1, progress=look)
    assert sorted(tables) == [
        [("a", 0), ("a", 2), ("b", 1), ("b", 3)],
        [("a", 1), ("a", 3), ("b", 0), ("b", 2)],
    ]
    assert [(each.played, each.wins) for each in report.standings] == [(2, 1), (2, 1)]


def test_the_standings_are_best_first_and_a_few_rounds_settle_nothing():
    report = tournament(PAIR, {"dice": random_bot, "thumb": rule_of_thumb_bot}, rounds=5, seed=1)
    best, worst = report.standings
    assert (best.bot, worst.bot, best.wins + worst.wins) == ("thumb", "dice", 10)
    rows = pandas.DataFrame(report.rows).query("bot == 'dice'")
    means = rows.groupby("round").score.mean().tolist()
    assert worst.mean_score.value == pytest.approx(mean(means))
    assert worst.mean_score.high == inf
    assert str(report).endswith("Too few rounds to tell which bot is best: it takes 8.")


@pytest.mark.parametrize("fault", [lambda view, rng: 1 / 0, lambda view, rng: "jump"])
def test_a_bot_at_fault_forfeits_by_name_with_a_record_and_the_run_goes_on(fault):
    bots = {"broken": fault, "a": rule_of_thumb_bot, "b": rule_of_thumb_bot}
    report = tournament(PAIR, bots, rounds=2, seed=1)
    results = {each.bot: (each.played, each.wins, each.forfeits) for each in report.standings}
    assert results == {"a": (8, 6, 0), "b": (8, 6, 0), "broken": (8, 0, 8)}
    assert (report.standings[-1].bot, report.standings[-1].mean_score) == ("broken", None)
    assert len(report.failures) == 8
    for error in report.failures:
        assert (error.bot, tr.loads(error.record).turn) == ("broken", error.seat)
        assert "bots['broken']" in str(error)
    assert sum(row["score"] is None for row in report.rows) == 16


def test_a_bot_forfeits_every_side_that_it_took():
    report = tournament(Hearts(), {"broken": divmod, "dice": random_bot}, rounds=1, seed=1)
    assert [(each.wins, each.forfeits) for each in report.standings] == [(4, 0), (0, 4)]


def test_nobody_wins_or_forfeits_a_match_that_does_not_end():
    bots = dict.fromkeys("ab", lambda view, rng: "pass")
    report = tournament(PAIR, bots, rounds=1, max_steps=20)
    assert [(each.wins, each.forfeits) for each in report.standings] == [(0, 0), (0, 0)]
    assert [error.bot for error in report.failures] == [None, None]


def test_names_stay_text_and_columns_line_up():
    bots = {"<b>\x1b[2J": rule_of_thumb_bot, "花子": divmod}
    report = tournament(PAIR, bots, rounds=1, seed=1)
    assert "<td>&lt;b&gt;" in report._repr_html_()
    assert str(report).splitlines() == [
        "Bot      Wins    Win rate (95%)      Mean score (95%)  Forfeits",
        "<b> [2J  2 of 2  100% (21% to 100%)  none              0",
        "花子     0 of 2  0% (0% to 79%)      none              2",
        "Too few rounds to tell which bot is best: it takes 8.",
    ]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"rules": "pickle"}, "takes rules such as Pickle"),
        ({"bots": [random_bot] * 2}, "bots must map names to bots"),
        ({"bots": {}}, "bots must map names to bots"),
        ({"bots": {1: random_bot}}, "bots must map names to bots"),
        ({"bots": {"a": "random"}}, "A bot is a callable"),
        ({"rounds": 0}, "rounds must be a whole number of 1 or more"),
        ({"executor": 2}, "executor must be"),
    ],
)
def test_bad_arguments_are_refused(wrong, message):
    with pytest.raises(tr.SetupError, match=message):
        tournament(**{"rules": PAIR, "bots": {"a": random_bot}, "rounds": 1} | wrong)


class UnspeakableError(Exception):
    def __repr__(self):
        raise RuntimeError


@pytest.mark.parametrize("error", [SystemExit(3), UnspeakableError()], ids=["exit", "repr"])
def test_a_bot_that_exits_or_whose_error_has_no_repr_only_forfeits(error):
    def fails(view, rng):
        raise error

    report = tournament(PAIR, {"fails": fails, "dice": random_bot}, rounds=1, seed=1)
    assert [(each.bot, each.wins, each.forfeits) for each in report.standings] == [
        ("dice", 2, 0),
        ("fails", 0, 2),
    ]
    assert type(error).__name__ in str(report.failures[0])
    with pytest.raises(tr.BotError):
        tr.Table(tr.Game.new(PAIR), bots=[0, 1]).play_bot(fails)


@pytest.mark.parametrize("rounds", [2, 8, 20])
def test_the_win_rate_of_a_few_rounds_covers_the_truth_19_times_in_20(rounds):
    """Each round's cards suit one bot, so that its twelve matches tend to go the same way."""
    rng, covered = Random(rounds), 0
    for _ in range(1000):
        chances = [rng.uniform(0.1, 0.9) for _ in range(rounds)]
        wins = Draws.of(sum(rng.random() < each for _ in range(12)) / 12 for each in chances)
        covered += wins.rate(12).low <= 0.5 <= wins.rate(12).high
    assert covered >= 935
