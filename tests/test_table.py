import pickle
import traceback
from random import Random

import attrs
import pytest

import trickrules as tr
from tests.support import JUNK, assert_short_and_printable, play, play_randomly, texts
from trickrules.bots import default_bot, random_bot
from trickrules.games.pickle import Pickle

RULES = Pickle(players=3)
HANDS = [
    "AS KS QS JS TS 9S 8S 7S 6S 5S",
    "AH KH QH JH TH 9H 8H 7H 6H 5H",
    "AD KD QD JD TD 9D 8D 7D 6D 5D",
]
GAME = tr.Game.new(RULES, seed=2**100 + 7, decks=[RULES.stack(HANDS)])
PLAYING = play(GAME, "bid 3 H, pass, pass")


def refused(call, *args, **kwargs):
    with pytest.raises(tr.IllegalActionError) as caught:
        call(*args, **kwargs)
    return caught.value.code


def test_a_table_is_a_value():
    table = tr.Table(GAME, names=["Ann", None, "{0} [b]"], bots={1})
    assert (table.names, table.bots, table.people) == (("Ann", None, "{0} [b]"), (1,), (0, 2))
    assert (table.apply("pass").game, table.game) == (GAME.apply("pass"), GAME)
    assert {pickle.loads(pickle.dumps(table))} == {table}
    assert attrs.evolve(table, bots=[2, 0, 2]).bots == (0, 2)
    with pytest.raises(AttributeError):
        table.version = 9
    with pytest.raises(TypeError):
        tr.to_data(table)


@pytest.mark.parametrize("key", ["names", "bots"])
@pytest.mark.parametrize("junk", JUNK)
def test_bad_seating_is_refused(key, junk):
    for value in (JUNK[junk], [JUNK[junk]] * 4):
        with pytest.raises(tr.SetupError) as caught:
            tr.Table(GAME, **{key: value})
        assert_short_and_printable(caught.value)


@pytest.mark.parametrize(
    "seating", [{"names": ["A", "", "C"]}, {"names": [1, 2, 3]}, {"bots": [3]}, {"version": 2}]
)
def test_a_name_is_text_a_bot_has_a_seat_and_the_version_is_not_behind(seating):
    with pytest.raises(tr.SetupError):
        tr.Table(PLAYING, **seating)


def test_a_move_against_a_withdrawn_position_is_refused():
    seen = tr.Table(GAME).apply("bid 3 S")
    now = seen.undo().apply("bid 9 NT")
    assert (seen.game.step, now.game.step, seen.version, now.version) == (1, 1, 1, 3)
    for version in (seen.version, None, "3", 3.0):
        assert refused(now.apply, "pass", seat=2, version=version) == "stale"
    assert refused(now.apply, "pass", seat=None, version=3) == "not_your_turn"
    assert texts(now.apply("pass", seat=2, version=3).game.actions) == ["bid 9 NT", "pass"]


def test_the_version_does_not_tell_one_secret_move_from_another():
    table = tr.Table(tr.new_game("hearts", seed=1))
    passed = [table.apply(action) for action in table.game.legal_actions]
    assert {each.version for each in passed} == {1}
    assert {each.undo().apply(table.game.legal_actions[0]).version for each in passed} == {3}


def test_a_rematch_keeps_the_rules_and_the_seating_but_no_card_or_version():
    table = tr.Table(GAME, names=["A", "B", "C"], bots=[0])
    again = table.rematch()
    assert (again.game.rules, again.names, again.bots) == (RULES, ("A", "B", "C"), (0,))
    assert again.game.seed not in (GAME.seed, table.rematch().game.seed)
    assert table.apply("pass").rematch(seed=5).game == tr.Game.new(RULES, seed=5)
    assert refused(again.apply, "pass", version=table.version) == "stale"


def test_bots_move_one_at_a_time_and_never_for_a_person():
    table = tr.Table(GAME, bots=[1, 2]).play_bot(lambda view, rng: "bid 4 H")
    assert (texts(table.game.actions), table.is_bots_turn) == (["bid 4 H"], True)
    table = table.play_bot(random_bot)
    assert (table.game.turn, table.is_bots_turn, table.version) == (0, False, 2)
    with pytest.raises(tr.SetupError, match="No bot is to act"):
        table.play_bot()


def test_the_games_strongest_bot_plays_unless_another_is_given():
    class Shy(Pickle):
        pass

    default_bot.register(Shy, lambda rules: lambda view, rng: "bid 10 C")
    assert texts(tr.Table(tr.Game.new(Shy()), bots=[1]).play_bot().game.actions) == ["bid 10 C"]


def test_a_bots_random_repeats_and_does_not_hold_the_seed():
    states = []

    def spy(view, rng):
        states.append(rng.getstate())
        return "pass"

    table = tr.Table(GAME, bots=[1, 2])
    table.play_bot(spy)
    table.play_bot(spy).play_bot(spy)
    assert states[0] == states[1] != states[2]
    assert not {Random(GAME.seed + step).getstate() for step in range(3)} & set(states)


def fail(view, rng):
    raise KeyError(texts(view.zone("hand", view.seat).cards))


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (fail, "The bot in seat 1 raised KeyError."),
        (lambda view, rng: "play 2C", "The bot in seat 1 chose an illegal move."),
        (lambda view, rng: None, "The bot in seat 1 chose an illegal move."),
    ],
)
def test_a_bot_that_fails_shows_no_card_and_loses_nothing(bot, message):
    table = tr.Table(PLAYING, bots=[1])
    with pytest.raises(tr.BotError) as caught:
        table.play_bot(bot)
    error = caught.value
    assert (str(error), error.seat) == (str(pickle.loads(pickle.dumps(error))), 1) == (message, 1)
    assert "9H" in str(error.__context__)
    assert "9H" not in repr(error) + "".join(traceback.format_exception(error))
    assert table.play_bot(random_bot).game.previous == PLAYING


def test_a_log_has_all_that_the_seat_was_told_and_nothing_taken_back():
    table = tr.Table(GAME).apply("bid 3 S").undo().apply("bid 9 NT")
    assert table.log(2) == (*GAME.events(2), *table.game.events(2))
    assert [event.seat for event in table.log(2) if hasattr(event, "cards")] == [2]
    assert not [event for event in table.log(None) if hasattr(event, "cards")]
    assert texts(table.log(0, since=1)) == ["Seat 1 bids 9 NT."]
    assert table.log(0, since=2) == ()
    with pytest.raises(tr.SetupError):
        table.log(3, since=2)


def test_undo_goes_back_to_a_persons_move():
    table = tr.Table(PLAYING, bots=[0])
    assert texts(table.undo().game.actions) == ["bid 3 H"]
    assert table.undo(seat=1, version=3).game == GAME
    assert refused(table.undo(version=3).undo, version=3) == "stale"
    for seat in (0, None):
        assert refused(table.undo, seat=seat) == "nothing_to_undo"
    assert refused(tr.Table(GAME).undo) == "nothing_to_undo"


def test_a_card_can_be_taken_back_until_another_person_has_seen_one():
    led = PLAYING.apply("play AH")
    assert tr.Table(led, bots=[0, 2]).undo().game == PLAYING
    assert refused(tr.Table(led, bots=[2]).undo) == "would_unsee"
    answered = tr.Table(led.apply("play 5D"), bots=[0, 2])
    assert refused(answered.undo) == "would_unsee"
    assert answered.undo(may_unsee=True).game == PLAYING


def test_a_secret_pass_can_be_taken_back_until_the_cards_are_received():
    game = play_randomly(tr.new_game("hearts", seed=1), 12)
    assert tr.Table(game.previous).undo().game.step == 10
    assert refused(tr.Table(game).undo) == "would_unsee"


def test_a_new_deal_cannot_be_unseen_even_if_it_is_the_same_hand():
    game = play(tr.Game.new(RULES, decks=[RULES.stack(HANDS)] * 2), "pass, pass, pass")
    assert refused(tr.Table(game).undo) == "would_unsee"


def test_a_turned_up_cross_cannot_be_unseen_even_if_it_is_the_same_cross():
    game = tr.new_game("highlow-cross", players=1, rounds=2, decks=["9H 3C 5D KS 2S"] * 2)
    for turned in play(game, "pile 1, pile 1").history()[1:]:
        assert refused(tr.Table(turned).undo) == "would_unsee"


def test_the_bots_play_until_a_person_is_to_act_or_the_match_is_over():
    table = tr.Table(GAME, bots=[1, 2]).play_bots(lambda view, rng: "pass")
    assert (texts(table.game.actions), table.version) == (["pass", "pass"], 2)
    assert table.play_bots() is table
    alone = tr.Table(tr.new_game("highlow-cross", players=1, rounds=2), bots=[0], level="easy")
    assert alone.play_bots().game.is_over


def test_bots_play_at_the_tables_level_but_a_person_is_helped_at_the_best(monkeypatch):
    asked = []
    monkeypatch.setattr(
        "trickrules.table.bot_at", lambda level, _: asked.append(level) or random_bot
    )
    tr.Table(GAME, bots=[1], level="easy").play_bots().play_bot(seat=2)
    assert asked == ["easy", "hard"]


def test_the_level_outlasts_a_move_an_undo_a_rematch_and_a_record():
    table = tr.Table(GAME, level="medium").apply("pass").undo().rematch()
    assert (tr.loads_table(tr.dumps(table)).level, tr.Table(GAME).level) == ("medium", "hard")


@pytest.mark.parametrize("level", ["Easy", None, 1, ["easy"]])
def test_there_are_three_levels(level):
    with pytest.raises(tr.SetupError, match="level must be 'easy', 'medium' or 'hard', not"):
        tr.Table(GAME, level=level)
