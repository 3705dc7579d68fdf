import pytest

import trickrules as tr
from tests.games.support import choices, dealt, finish_deal, refusal
from tests.support import play, play_cards, texts
from trickrules.games.euchre import Euchre

# Seat 0 deals. In hearts, seat 1 has the five best cards.
STRONG = ["9C TC JC QC KC", "JH JD AH KH QH", "9S TS JS QS KS", "9D TD QD KD AD"]
# In hearts, seat 2 has the left bower and no other red card.
BOWER = ["9C TC JC QC KC", "AH KH AD KD AS", "JD 9S TS JS QS", "JH QH 9D TD QD"]
ALL_PASS = "pass, pass, pass, pass"


def turned_up_9h(hands, calls="", **options):
    game = dealt(Euchre(**options), hands, "9H")
    return play(game, calls) if calls else game


def test_five_cards_each_are_dealt_from_24_and_the_next_is_turned_up():
    view = turned_up_9h(STRONG).view(None)
    assert {str(card)[0] for card in view.rules.pack} == set("9TJQKA")
    assert [view.zone("hand", seat).count for seat in range(4)] == [5] * 4
    assert (texts(view.zone("turned up").cards), view.zone("stock").count) == (["9H"], 3)


def test_the_first_round_can_name_only_the_suit_turned_up():
    game = turned_up_9h(STRONG)
    assert (game.turn, choices(game)) == (1, "pass, trump H, trump H alone")
    assert refusal(game, "trump S") == (
        "must_name_turned_suit",
        "You must name hearts, the suit turned up, or pass.",
    )


def test_the_second_round_can_name_only_another_and_nothing_is_picked_up():
    game = turned_up_9h(STRONG, ALL_PASS)
    assert refusal(game, "trump H alone") == (
        "suit_turned_down",
        "You cannot name hearts, since it was turned down.",
    )
    game = game.apply("trump D")
    assert (game.turn, game.view(0).details.phase) == (1, "play")
    assert texts(game.view(0).zone("hand", 0).cards) == STRONG[0].split()


def test_the_dealer_is_stuck():
    game = turned_up_9h(STRONG, f"{ALL_PASS}, pass, pass, pass")
    assert refusal(game, "pass") == (
        "dealer_must_bid",
        "You must name a trump, since all others passed twice.",
    )


def test_if_the_dealer_is_not_stuck_the_deal_moves_on_unscored():
    game = turned_up_9h(STRONG, f"{ALL_PASS}, {ALL_PASS}", stick_the_dealer=False)
    assert texts(game.events(None))[1:3] == [
        "All pass, so the cards are dealt again.",
        "Deal 2: seat 1 deals.",
    ]
    assert (game.turn, game.scores, game.score_sheet()) == (2, (0, 0, 0, 0), ())


def test_the_dealer_picks_up_and_may_discard_any_of_the_six_face_down():
    game = turned_up_9h(STRONG, "trump H")
    assert game.turn == 0
    assert choices(game) == ", ".join(f"discard {card}" for card in f"{STRONG[0]} 9H".split())
    game = game.apply("discard 9H")
    assert [str(game.events(seat)[0]) for seat in (0, 2)] == [
        "Seat 0 discards 9H.",
        "Seat 0 discards a card.",
    ]
    assert game.view(2) == game.previous.apply("discard 9C").view(2)


def test_the_dealer_discards_even_if_sitting_out():
    game = turned_up_9h(STRONG, "pass, trump H alone")
    assert (game.turn, len(game.legal_actions)) == (0, 6)
    game = play_cards(game.apply("discard 9C"), "JH 9S 9D")
    assert game.view(None).details.tricks[0].played_by == (1, 2, 3)


def test_the_first_seat_in_play_to_the_dealers_left_leads():
    assert turned_up_9h(STRONG, "pass, pass, trump H, discard 9C").turn == 1
    assert turned_up_9h(STRONG, "pass, pass, trump H alone, discard 9C").turn == 2


def test_the_left_bower_must_follow_trumps():
    game = turned_up_9h(BOWER, "trump H, discard 9C, play AH")
    assert refusal(game, "play 9S") == (
        "must_follow_suit",
        "You must follow hearts, and JD, the left bower, counts as a trump: play JD.",
    )


def test_whoever_tries_the_left_bower_on_its_printed_suit_is_told_what_it_is():
    hands = ["9C TC JC QC KC", "AH KH AD KD AS", "JD 9D TS JS QS", "JH QH 9S TD QD"]
    assert refusal(turned_up_9h(hands, "trump H, discard 9C, play AD"), "play JD") == (
        "must_follow_suit",
        "You must follow diamonds, and JD, the left bower, counts as a trump: play 9D.",
    )


def test_to_lead_the_left_bower_is_to_lead_trumps():
    game = turned_up_9h(BOWER, "pass, pass, trump H alone, discard 9C, play JD")
    assert refusal(game, "play 9D") == (
        "must_follow_suit",
        "You must follow hearts, and JD, the left bower, counts as a trump: play JH or QH.",
    )


def test_the_other_refusals():
    game = turned_up_9h(STRONG)
    for action in ("play JH", "discard JH"):
        assert refusal(game, action) == (
            "wrong_phase",
            "You must pass or trump: the auction is not over.",
        )
    game = game.apply("trump H")
    for action in ("play 9C", "pass"):
        assert refusal(game, action) == ("wrong_phase", "You must choose a card to discard first.")
    assert refusal(game, "discard AS") == (
        "card_not_held",
        "You do not hold AS: choose 9C, TC, JC, QC, KC or 9H.",
    )
    assert refusal(game.apply("discard 9C"), "discard JH") == (
        "wrong_phase",
        "You must play a card: the auction is over.",
    )


@pytest.mark.parametrize(
    ("calls", "points"),
    [
        pytest.param("trump H", (0, 2), id="a march"),
        pytest.param("trump H alone", (0, 4), id="a march alone"),
        pytest.param("pass, trump H", (0, 2), id="a euchre"),
        pytest.param("pass, trump H alone", (0, 2), id="a euchre of a lone hand"),
    ],
)
def test_the_score_when_seat_1_takes_every_trick(calls, points):
    assert finish_deal(turned_up_9h(STRONG, calls)).scores == points * 2


def test_the_match_ends_at_the_target_which_is_10():
    ends = [finish_deal(turned_up_9h(STRONG, "trump H alone", target=n)) for n in (4, 5)]
    assert [game.winners for game in ends] == [(1, 3), ()]
    assert tr.new_game("euchre").rules.target == 10
