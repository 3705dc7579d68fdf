import pytest

import trickrules as tr
from tests.support import play, texts
from trickrules.games.pickle import Pickle


def auction(calls="", **options):
    game = tr.Game.new(Pickle(**options), seed=1)
    return play(game, calls) if calls else game


def test_the_last_call_announces_the_contract():
    game = auction("bid 2 H, pass, bid 3 C, pass", first_dealer=2)
    assert texts(game.events(None)) == ["Seat 2 passes.", "The contract is 3 C by seat 1."]


def test_the_calls_are_listed_in_order_and_put_into_words():
    game = auction("bid 4 S, pass")
    assert ", ".join(texts(game.legal_actions)) == (
        "pass, bid 5 C, bid 5 D, bid 5 H, bid 5 S, bid 5 NT"
    )
    assert str(game.view(0).details) == "Deal 1, dealt by seat 0. Seat 1 bids 4 S. Seat 2 passes."
    assert texts(game.apply("bid 5 NT").events(0)) == ["Seat 3 bids 5 NT."]


def test_everyone_is_told_of_a_deal_that_is_thrown_in():
    rules = Pickle(players=2, first_dealer=1, start_scores=[5, 9])
    hands = ["2C 3C 4C 5C 6C 7C 8C 9C TC JC", "2D 3D 4D 5D 6D 7D 8D 9D TD JD"]
    game = play(tr.Game.new(rules, decks=[[], rules.stack(hands)]), "pass, pass")
    assert texts(game.events(0)) == [
        "Seat 1 passes.",
        "All pass, so the cards are dealt again.",
        "Deal 2: seat 1 deals.",
        f"Seat 0 is dealt {hands[0]}.",
    ]
    assert (game.turn, game.scores) == (0, (5, 9))
    assert str(game.view(0).details) == "Deal 2, dealt by seat 1. No calls yet."


FORCED = {"dealer_must_bid": True, "players": 2}


@pytest.mark.parametrize(
    ("calls", "options", "action", "code", "message", "params"),
    [
        ("", {}, "bid 1 H", "bid_too_low", "bid 2 or more tricks, or pass.", (2, 10)),
        ("bid 4 H", {}, "bid 4 S", "bid_too_low", "bid exactly 5 tricks, or pass.", (5, 5)),
        ("bid 4 H", {}, "bid 6 S", "bid_too_high", "bid exactly 5 tricks, or pass.", (5, 5)),
        (
            "bid 10 H",
            {},
            "bid 10 S",
            "bid_too_low",
            "pass: nothing beats a bid of 10.",
            (None,) * 2,
        ),
        ("pass", FORCED, "bid 3 S", "bid_too_low", "bid 4 or more tricks.", (4, 10)),
        (
            "pass",
            FORCED,
            "pass",
            "dealer_must_bid",
            "bid 4 or more, as the dealer, since all others passed.",
            (4, 10),
        ),
        (
            "bid 4 H",
            {"no_trump": False},
            "bid 6 NT",
            "bid_too_high",
            "bid exactly 5 tricks, or pass.",
            (5, 5),
        ),
        (
            "",
            {"no_trump": False},
            "bid 4 NT",
            "no_trump_not_allowed",
            "name a trump suit at this table: C, D, H or S.",
            (),
        ),
    ],
)
def test_a_refused_call_names_the_rule_and_the_way_out(
    calls, options, action, code, message, params
):
    limits = dict(zip(("lowest", "highest"), params, strict=False))
    expected = tr.Refusal(code, f"You must {message}", limits)
    assert auction(calls, **options).check(action) == expected


def test_an_action_of_the_other_phase_is_refused():
    assert auction().check("play AS") == tr.Refusal(
        "wrong_phase", "You must bid or pass: the auction is not over.", {"phase": "auction"}
    )
    assert auction("bid 4 H, pass", players=2).check("pass") == tr.Refusal(
        "wrong_phase", "You must play a card: the auction is over.", {"phase": "play"}
    )


def test_pickle_gives_no_reason_against_what_it_allows_so_a_house_rule_can():
    class Stern(Pickle):
        def legal_actions(self, state):
            return super().legal_actions(state)[-1:]

    rules = Stern(players=2)
    hands = ["2C 3C 4C 5C 6C 2S 3S 4S 5S 6S", "2D 3D 4D 5D 6D 7S 8S 9S TS JS"]
    game = tr.Game.new(rules, decks=[rules.stack(hands)])
    assert [game.check(call).code for call in ("pass", "bid 4 H", "bid 4 NT")] == [
        "not_allowed"
    ] * 3
    game = play(game, "bid 10 NT, pass")
    for _ in range(2):  # Leading, and following.
        allowed = Pickle().legal_actions(game.state)
        assert game.check(allowed[0]).code == "not_allowed"
        game = game.apply(allowed[-1])
