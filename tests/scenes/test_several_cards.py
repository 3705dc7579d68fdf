"""A pass or a discard as one move, and a bot's move for a person."""

import pytest

import trickrules as tr
from tests.games.support import dealt, suits
from tests.support import play, texts
from trickrules.bots import random_bot
from trickrules.games.hearts import Hearts

TABLE = tr.Table(dealt(Hearts(), suits("CDHS")))


@pytest.mark.parametrize(
    "typed",
    ["pass KC AC TC", "KC AC TC", "Pass k♣, a♣ and 10♣", "パス ＫＣ、ＡＣ、１０Ｃ", " KCACTC "],
)
def test_three_cards_are_one_move_however_they_are_typed(typed):
    after = TABLE.apply(typed, seat=0, version=0)
    assert texts(after.game.actions) == ["pass KC", "pass AC", "pass TC"]
    assert (after.version, after.scene(0).news) == (3, ("Seat 0 passes K♣ A♣ 10♣.",))
    assert after.undo().game == TABLE.game


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("pass KC AC JH", "card_not_held"),
        ("pass KC KC AC", "card_not_held"),
        ("pass KC AC JC 2C", "too_many_cards"),
        ("play KC AC JC", "unknown_action"),
        ("pass KC AC banana", "unknown_action"),
        ("pass " + "KC " * 10_000, "unknown_action"),
    ],
)
def test_all_of_them_are_passed_or_none(typed, code):
    with pytest.raises(tr.IllegalActionError) as caught:
        TABLE.apply(typed)
    assert caught.value.code == code


def test_another_seat_is_refused_before_it_is_told_anything():
    with pytest.raises(tr.IllegalActionError, match="seat 0's turn"):
        TABLE.apply("pass KD AD JD", seat=1)


def test_cards_passed_one_at_a_time_are_taken_back_one_at_a_time():
    assert TABLE.apply("KC AC TC").undo().apply("KC").apply("AC").undo().game.step == 1


def test_a_trump_may_be_named_first_though_it_must_be_discarded_last():
    hand = "KC KD KH KS EX 2C 3C T1 T21 T2 T3 T4 T5 T6 T7 T8 T9 T10"
    rules = tr.find_rules("tarot")()
    game = tr.set_up(rules, ["", hand, "", ""], stock="T11 T12 T13 T14 4C 5C")
    table = tr.Table(play(game, "garde, pass, pass, pass")).apply("discard T2 T3 2C 3C 4C 5C")
    assert texts(table.game.actions[-2:]) == ["discard T2", "discard T3"]


def test_a_bot_makes_one_whole_move_for_a_slow_person():
    after = TABLE.play_bot(random_bot, seat=0)
    assert (after.game.step, after.game.turn, after.bots) == (3, 1, ())
    with pytest.raises(tr.SetupError, match="not the turn of seat 0"):
        after.play_bot(random_bot, seat=0)
    with pytest.raises(tr.SetupError, match="No bot is to act"):
        after.play_bot(random_bot)
