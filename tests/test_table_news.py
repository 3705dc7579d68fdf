"""A scene's news and endings, since a version that the table had."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trickrules as tr
from tests.support import Hostile, play_randomly
from trickrules.bots import random_bot

GAMES = {
    "hearts": {},  # Its first moves are of three cards each.
    "oh-hell": {"players": 3, "hand_sizes": [1, 2, 1]},
    "highlow-cross": {"players": 3, "rounds": 3},
}
DEEDS = st.sampled_from(["move"] * 5 + ["bots", "undo", "undo", "rematch", "reload"])


def after(table, deed):
    turn = table.game.turn
    if deed == "reload":
        return tr.loads_table(tr.dumps(table))
    if deed == "rematch" or (turn is None and deed != "undo"):
        return table.rematch(seed=table.game.seed + 1)
    if deed == "undo":
        has_moved = any(game.turn in table.people for game in table.game.history()[:-1])
        return table.undo(may_unsee=True) if has_moved else table
    return table.play_bots(random_bot) if deed == "bots" else table.play_bot(random_bot, seat=turn)


@settings(max_examples=25)
@given(st.sampled_from(list(GAMES)), st.lists(DEEDS, min_size=6, max_size=16), st.integers(0, 2))
def test_the_news_is_of_every_step_that_the_table_did_not_have_then(name, deeds, seat):
    table = tr.Table(tr.new_game(name, seed=1, **GAMES[name]), bots=[1])
    # The model gives each step a new token when it is made, and notes the tokens of each version.
    steps = [object()]
    had = {table.version: steps}
    for deed in deeds:
        before, table = table, after(table, deed)
        kept = steps[: table.game.step + 1] if table.game.seed == before.game.seed else []
        steps = kept + [object() for _ in range(len(kept), table.game.step + 1)]
        had[table.version] = steps
    for version, seen in had.items():
        pairs = zip(steps, table.game.history(), strict=True)
        new = [game for token, game in pairs if token not in seen]
        scene = table.scene(seat, since=version)
        assert scene.events == tuple(event for game in new for event in game.events(seat))
        if name != "hearts":  # There, the cards of a pass share a sentence.
            assert len(scene.news) == len(scene.events)
        rows = [row for row in table.game.score_sheet() if row.step in [each.step for each in new]]
        assert sum(ending.is_scored for ending in scene.endings) == len(rows)


def test_a_move_that_is_taken_back_and_made_again_is_news_again():
    seen = tr.Table(tr.new_game("pickle", seed=1)).apply("pass").apply("bid 3 S")
    assert seen.undo().scene(0, since=seen.version).news == ()
    table = tr.loads_table(tr.dumps(seen.undo().apply("bid 3 S")))
    assert table.scene(0, since=seen.version).news == ("Seat 2 bids 3♠.",)


def test_a_record_that_kept_no_undos_repeats_news_rather_than_lose_it():
    game = tr.new_game("pickle", seed=1).apply("pass").apply("bid 3 S")
    assert len(tr.Table(game, version=4).scene(0, since=2).news) == 2


def test_a_joined_move_is_still_one_move_after_loading():
    start = tr.Table(tr.new_game("hearts", seed=3))
    table = tr.loads_table(tr.dumps(start.apply("pass QS AH KH")))
    assert (len(table.scene(0).events), table.undo().game) == (3, start.game)


def test_each_trick_and_deal_that_ended_is_shown_as_it_was_then():
    end = play_randomly(tr.new_game("oh-hell", players=3, hand_sizes=[2, 1], seed=1))
    scene = tr.Table(end).scene(0, since=0)
    assert [ending.is_scored for ending in scene.endings] == [False, True, True]
    then = [tr.Table(end.history()[step]).scene(0).ending for step in (6, 9, 15)]
    assert [(str(each), each.sheet) for each in scene.endings] == [(str(e), e.sheet) for e in then]
    told = [len(tr.Table(end.history()[step]).log(0, since=1)) for step in (6, 9, 15)]
    told[1] = scene.news.index("Deal 2: Seat 1 deals.")  # The same move deals again.
    assert [ending.after_news for ending in scene.endings] == told
    assert scene.ending is scene.endings[-1]


@pytest.mark.parametrize("since", [-1, 2, "1", 1.0, True, Hostile()])
def test_a_version_that_the_table_has_not_had_is_refused(since):
    table = tr.Table(tr.new_game("pickle")).apply("pass")
    with pytest.raises(tr.SetupError, match="since must be a whole number from 0 to 1, not"):
        table.scene(0, since=since)


def test_a_bots_pass_is_one_move_and_one_sentence():
    table = tr.Table(tr.new_game("hearts", seed=3), bots=[0, 1, 2], level="easy")
    assert table.play_bot().scene(3).news == ("Seat 0 passes 3 cards.",)
    news = table.play_bots().scene(3, since=0).news
    assert news == tuple(f"Seat {seat} passes 3 cards." for seat in range(3))


def test_the_results_that_are_still_to_come_are_those_since_an_endings_version():
    start = tr.Table(tr.new_game("highlow-cross", players=8), bots=range(1, 8), level="easy")
    table = start.apply("pile 1").undo(may_unsee=True).apply("pile 2").play_bots()
    scene = table.scene(0, since=0)
    assert (scene.version, [each.version for each in scene.endings]) == (10, [*range(3, 11)])
    later = tr.loads_table(tr.dumps(table)).scene(0, since=scene.endings[4].version).endings
    assert [each.status for each in later] == [f"Round {n}: the result." for n in (6, 7, 8)]
