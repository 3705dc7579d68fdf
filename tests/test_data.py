import json

import pytest

import trickrules as tr
from tests.support import play, play_randomly
from trickrules.tricks import Bid, Pass, Play, TrickWon


def test_actions_and_events_carry_a_type_a_text_and_their_fields():
    ten = tr.Card.parse("TD")
    assert tr.to_data((Pass(), Bid(4, None), Bid(4, tr.Suit.HEARTS), Play(ten))) == [
        {"type": "pass", "text": "pass"},
        {"type": "bid", "text": "bid 4 NT", "tricks": 4, "trump": None},
        {"type": "bid", "text": "bid 4 H", "tricks": 4, "trump": "H"},
        {"type": "play", "text": "play TD", "card": "TD"},
    ]
    assert tr.to_data(TrickWon(2, ten)) == {
        "type": "trick_won",
        "text": "Seat 2 wins the trick with TD.",
        "seat": 2,
        "card": "TD",
        "reason": None,
    }


def test_a_refusal_carries_its_code_message_and_params():
    message = "You must bid exactly 4 tricks, or pass."
    assert tr.to_data(play(tr.new_game("pickle"), "bid 3 H").check("bid 9 S")) == {
        "text": message,
        "code": "bid_too_high",
        "message": message,
        "params": {"lowest": 4, "highest": 4},
    }


def test_a_view_is_plain_data():
    data = tr.to_data(play_randomly(tr.new_game("pickle", seed=1), 50).view(0))
    assert repr(json.loads(json.dumps(data))) == repr(data)
    assert data["rules"]["game"] == "pickle"
    assert data["rules"]["options"]["start_scores"] == [0, 0, 0, 0]


def test_a_set_comes_out_in_order():
    assert tr.to_data(frozenset(tr.parse_cards("AS 2C RJ"))) == ["2C", "AS", "RJ"]


def test_a_game_has_no_data_since_it_knows_every_card():
    with pytest.raises(TypeError, match="not a value of type Game. For a whole game, use dumps"):
        tr.to_data(tr.new_game("pickle"))


def test_only_a_value_with_words_has_a_text_and_infinity_is_null():
    zone = tr.ZoneView("stock", None, "pile", 0, (), ())
    assert list(tr.to_data(zone)) == ["name", "owner", "layout", "count", "cards", "played_by"]
    assert tr.to_data((0.5, float("inf"))) == [0.5, None]
