import pytest
from hypothesis import strategies as st

import trickrules as tr
from examples.one_page_game import OneSwap
from tests.support import play, play_cards, texts
from trickrules.games.hearts import Hearts
from trickrules.testing import check_rules, follows_suit, samples_keep_voids
from trickrules.tricks import stack_hands
from trickrules_example.oh_hell import OhHell


def test_oh_hell_conforms():
    rules = st.builds(
        OhHell,
        players=st.integers(3, 7),
        first_dealer=st.integers(0, 2),
        hand_sizes=st.lists(st.integers(1, 7), min_size=1, max_size=3),
    )
    check_rules(rules, also=[follows_suit, samples_keep_voids], matches=4)


def test_oh_hells_hands_shrink_from_the_largest_that_leaves_a_card_to_turn_up():
    assert OhHell().hand_sizes == (10, 9, 8, 7, 6, 5, 4, 3, 2, 1)
    assert [OhHell(players=n).hand_sizes[0] for n in range(3, 8)] == [10, 10, 10, 8, 7]
    with pytest.raises(tr.SetupError, match="from 1 to 12, not 13"):
        OhHell(hand_sizes=[13])


def test_a_deal_of_oh_hell():
    game = tr.new_game(
        "oh-hell", players=3, hand_sizes=[1, 1], decks=["AH 2S KH 3S", "AH 2S KH 4H"]
    )
    assert game.check("play AH").code == "wrong_phase"
    game = play(game, "bid 0, bid 1")
    assert [game.check(f"bid {n}").code for n in (0, 2)] == ["bids_would_add_up", "bid_too_high"]
    game = play_cards(game.apply("bid 1"), "AH 2S KH")
    assert texts(game.events(None))[1:] == [
        "Seat 2 wins the trick with 2S.",
        "The deal is over. Points: 0 for seat 0; 10 for seat 1; 1 + 10 = 11 for seat 2. "
        "Totals: 0 / 10 / 11.",
        "Deal 2: seat 1 deals.",
        "4H is turned up for trump.",
    ]
    assert game.turn == 2


def test_in_hearts_a_pass_is_secret_and_the_passer_remembers_it():
    suits = [tr.PACK_52[13 * seat : 13 * seat + 13] for seat in range(4)]
    game = tr.Game.new(Hearts(), decks=[stack_hands(suits, dealer=3)])
    game = play(game, "pass 3C, pass 4C, pass 5C")
    assert (texts(game.events(1)), game.view(1).zone("passed", 0).cards) == (
        ["Seat 0 passes a card."],
        (),
    )
    game = play(game, ",".join(f"pass {rank}{suit}" for suit in "DHS" for rank in "234"))
    assert texts(game.events(1))[1:] == ["Seat 1 receives 3C 4C 5C."]
    assert [texts(game.view(seat).zone("hand", 1).cards) for seat in (0, 2)] == [
        ["3C", "4C", "5C"],
        [],
    ]
    assert game.check("play AC").code == "must_lead_two_of_clubs"
    assert play_cards(game, "2C 3C").check("play AH").code == "no_points_yet"


def test_the_one_page_game_conforms_and_the_higher_total_wins():
    check_rules(OneSwap(), matches=4)
    game = tr.Game.new(OneSwap(), decks=["2C 3C 4C 5C 6C 2D 3D 4D 5D 7D AS"])
    assert play(game, "swap 2C, stand").scores == (3 + 4 + 5 + 6 + 14, 21)
