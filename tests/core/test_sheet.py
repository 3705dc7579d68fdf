import pickle
from itertools import accumulate
from random import Random
from xml.etree import ElementTree

import pytest

import trickrules as tr
from tests.plain.oh_hell import OhHell
from tests.plain.showdown import Showdown
from tests.support import play, play_randomly
from tests.toy import Toy
from trickrules.games.pickle import Pickle

PAIRS = ((0, 2), (1, 3))


def alone(players):
    return tuple((seat,) for seat in range(players))


@pytest.mark.parametrize(
    ("rules", "sides"),
    [
        *[(tr.find_rules(name)(), PAIRS) for name in ("spades", "euchre", "bridge")],
        *[(tr.find_rules(name)(), alone(4)) for name in ("hearts", "oh-hell", "pickle")],
        (tr.find_rules("schnapsen")(), alone(2)),
        (tr.find_rules("highlow-cross")(players=4), alone(4)),
        (Pickle(partners=True), PAIRS),
        (OhHell(), alone(4)),
        (Showdown(), alone(3)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_who_plays_with_whom(rules, sides):
    assert tr.Game.new(rules).sides == sides


@pytest.mark.parametrize(
    "rules",
    [*(tr.find_rules(name)() for name in tr.available_games()), OhHell()],
    ids=lambda rules: type(rules).__module__,
)
def test_there_is_a_row_for_each_step_that_tells_of_a_score(rules):
    end = play_randomly(tr.Game.new(rules, seed=1))
    scored = [
        game
        for game in end.history()
        if any(type(event).__name__.endswith("Scored") for event in game.events(None))
    ]
    sheet = end.score_sheet()
    assert [(row.step, row.totals) for row in sheet] == [(g.step, g.scores) for g in scored]
    for seat in range(rules.players):
        assert [*accumulate(row.points[seat] for row in sheet)] == [g.scores[seat] for g in scored]
    assert (end.history()[0].score_sheet(), end.previous.score_sheet()) == ((), sheet[:-1])


def test_points_scored_in_mid_deal_wait_for_its_end():
    game = tr.Game.new(Showdown(), decks=["2H 2S 3H 3S 4H 4S", "5H 5S 6H 6S 7H 7S"])
    game = play(game, "play 3H, play 4S")
    assert (game.scores, game.score_sheet()) == ((0, 6, 4), ())
    game = play(game, "play 2S, play 6H, play 7S, play 5S")
    assert game.score_sheet() == (
        tr.ScoreRow((2, 6, 4), (2, 6, 4), 3),
        tr.ScoreRow((10, 6, 14), (12, 12, 18), 6),
    )


def test_a_game_of_one_deal_has_one_row():
    end = play_randomly(tr.Game.new(Toy(), seed=0))
    assert end.score_sheet() == (tr.ScoreRow(end.scores, end.scores, 6),)


def test_starting_scores_are_in_the_totals_and_a_redeal_has_no_row():
    hands = ["2S 3S 4S 5S 6S 7S 8S 9S TS JS", "2C 3C 4C 5C 6C 7C 8C 9C TC JC"]
    rules = Pickle(players=2, start_scores=[40, 7])
    game = play(tr.Game.new(rules, decks=[[], rules.stack(hands)]), "pass, pass")
    assert game.score_sheet() == ()
    game = play_randomly(play(game, "bid 5 C, pass"), 20)
    [row] = game.score_sheet()
    assert (row.step, row.totals, row.points[0]) == (24, (40, 7 + row.points[1]), 0)
    assert row.points[1] > 0
    assert play(game, "pass, pass").score_sheet() == (row,)


@pytest.mark.parametrize(
    "rules", [tr.find_rules("oh-hell")(hand_sizes=[2] * 3), OhHell(hand_sizes=[2] * 3)]
)
def test_a_sampled_games_sheet_begins_with_the_deal_in_hand(rules):
    game = play_randomly(tr.Game.new(rules, seed=0), 12 + 5)
    sample = tr.Game.sample(game.view(0), Random(0))
    assert sample.score_sheet() == ()
    first, last = play_randomly(sample).score_sheet()
    assert (first.step, last.step) == (24, 36)
    assert tuple(map(sum, zip(game.scores, first.points, strict=True))) == first.totals


def table_of(sheet):
    rows = ElementTree.fromstring(sheet._repr_html_()).iter("tr")
    return [["".join(cell.itertext()) for cell in row] for row in rows]


def test_a_sheet_is_a_tuple_that_a_notebook_shows_as_a_table():
    game = tr.Game.new(Showdown(), decks=["2H 2S 3H 3S 4H 4S", "5H 5S 6H 6S 7H 7S"])
    assert "No deal has been scored" in game.score_sheet()._repr_html_()
    sheet = play(game, "play 3H, play 4S, play 2S, play 6H, play 7S, play 5S").score_sheet()
    assert table_of(sheet) == [
        ["Deal", "Seat 0", "Total", "Seat 1", "Total", "Seat 2", "Total"],
        ["1", "+2", "2", "+6", "6", "+4", "4"],
        ["2", "+10", "12", "+6", "12", "+14", "18"],
    ]
    plain = tuple(sheet)
    assert (sheet, hash(sheet), repr(sheet)) == (plain, hash(plain), repr(plain))
    assert (tr.to_data(sheet), pickle.loads(pickle.dumps(sheet))) == (tr.to_data(plain), plain)


@pytest.mark.parametrize(
    ("rounds", "shown"), [(60, range(1, 61)), (61, [*range(1, 31), "…", *range(32, 62)])]
)
def test_a_notebook_shows_the_ends_of_a_long_sheet(rounds, shown):
    sheet = play_randomly(tr.new_game("highlow-cross", rounds=rounds, seed=0)).score_sheet()
    assert [row[0] for row in table_of(sheet)[1:]] == [*map(str, shown)]
