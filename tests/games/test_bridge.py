import pytest

import trickrules as tr
from tests.games.support import choices, dealt, finish_deal, refusal, suits
from tests.support import play, play_cards, texts
from trickrules.games.bridge import Bridge

NORTH, EAST, SOUTH, WEST = range(4)
THREE_PASSES = "pass, pass, pass"
NOT_VULNERABLE, VULNERABLE = 1, 13  # Two boards that North deals.
HANDS = [
    "AS KS QS JS  AH KH QH  4D 3D 2D  4C 3C 2C",
    "TS 9S 8S  JH TH 9H  7D 6D 5D  8C 7C 6C 5C",
    "7S 6S 5S  8H 7H 6H  AD KD QD JD  AC KC QC",
    "4S 3S 2S  5H 4H 3H 2H  TD 9D 8D  JC TC 9C",
]


def after(calls, hands=HANDS, **options):
    return play(dealt(Bridge(**options), hands), calls)


def test_the_dealer_and_the_vulnerability_follow_the_cycle_of_16_boards():
    cycle = "- NS EW all  NS EW all -  EW all - NS  all - NS EW"
    seats = {"-": (), "NS": (0, 2), "EW": (1, 3), "all": (0, 1, 2, 3)}
    game = tr.new_game("bridge", boards=32, seed=0)
    for board, who in enumerate(cycle.split() * 2, start=1):
        for each in (game, tr.new_game("bridge", first_board=board)):
            facts = each.view(None).details
            assert (facts.board, facts.vulnerable) == (board, seats[who])
            assert each.turn == facts.dealer == (board - 1) % 4
        game = finish_deal(game)
    assert game.is_over


def test_a_board_that_is_passed_out_scores_0_and_counts():
    game = after(f"pass, {THREE_PASSES}", boards=2)
    assert texts(game.events(None)) == [
        "Seat 3 passes.",
        "All pass.",
        "The deal is over. Points: 0 for seat 0; 0 for seat 1; 0 for seat 2; 0 for seat 3. "
        "Totals: 0 / 0 / 0 / 0.",
        "Deal 2: seat 1 deals.",
    ]
    game = play(game, f"pass, {THREE_PASSES}")
    assert (game.is_over, [row.points for row in game.score_sheet()]) == (True, [(0,) * 4] * 2)


def test_the_fourth_seat_may_open_and_a_seat_that_passed_may_bid():
    game = after(f"{THREE_PASSES}, bid 1 C, bid 1 S, pass, pass")
    assert (game.turn, game.view(None).details.phase) == (WEST, "auction")


def test_a_bid_must_be_higher_than_the_last():
    game = after("bid 7 H")
    assert choices(game) == "pass, bid 7 S, bid 7 NT, double"
    for bid in ("bid 7 H", "bid 7 D", "bid 6 NT"):
        assert refusal(game, bid) == ("bid_too_low", "You must bid higher than 7 H, or pass.")


def test_after_7_nt_there_is_no_higher_bid_to_offer():
    assert refusal(after("bid 7 NT"), "bid 7 S") == (
        "bid_too_low",
        "You cannot bid: nothing is higher than 7 NT.",
    )


@pytest.mark.parametrize("calls", ["pass", "bid 1 C, pass", "bid 1 C, X, pass", "bid 1 C, X, XX"])
def test_only_the_opponents_bid_can_be_doubled_and_only_once(calls):
    assert refusal(after(calls), "double") == (
        "cannot_double",
        "You can double only the opponents' bid, and only once.",
    )


@pytest.mark.parametrize(
    "calls", ["pass", "bid 1 C, pass", "bid 1 C, X, pass", "bid 1 C, X, XX, pass"]
)
def test_only_a_sides_own_doubled_bid_can_be_redoubled(calls):
    assert refusal(after(calls), "redouble") == (
        "cannot_redouble",
        "You can redouble only your side's bid, once the opponents have doubled it.",
    )


def test_x_and_xx_read_as_double_and_redouble():
    assert texts(after("bid 1 C, X, xx").actions) == ["bid 1 C", "double", "redouble"]


@pytest.mark.parametrize(
    ("calls", "contract"),
    [
        ("bid 1 S, pass, bid 4 S", "4 S by seat 0"),
        ("bid 1 C, bid 1 S, bid 2 S, pass, bid 4 S", "4 S by seat 2"),
        ("bid 1 S, pass, pass, X", "1 S doubled by seat 0"),
        ("bid 1 S, X, pass, pass, XX", "1 S redoubled by seat 0"),
        ("bid 1 S, X, XX, bid 1 NT", "1 NT by seat 3"),
    ],
)
def test_the_last_bid_stands_and_the_first_of_its_side_to_name_the_trump_declares(calls, contract):
    assert str(after(f"{calls}, {THREE_PASSES}").view(None).details.contract) == contract


def test_dummy_is_face_up_only_after_the_opening_lead():
    game = after(f"bid 4 S, {THREE_PASSES}")
    assert (game.turn, game.view(NORTH).zone("hand", SOUTH).cards) == (EAST, ())
    game = game.apply("play JH")
    for seat in (NORTH, EAST, WEST, None):
        assert set(texts(game.view(seat).zone("hand", SOUTH).cards)) == set(HANDS[SOUTH].split())
    assert game.view(SOUTH).zone("hand", NORTH).cards == ()


def test_declarer_plays_dummys_cards_and_dummy_leads_when_it_wins():
    game = after(f"bid 4 S, {THREE_PASSES}, play 5D")
    assert (game.turn, game.view(None).details.to_play) == (NORTH, SOUTH)
    assert game.check("play AD", seat=SOUTH).code == "not_your_turn"
    game = play_cards(game, "AD 8D 2D")
    assert (game.turn, game.view(None).details.tricks_won) == (NORTH, (0, 0, 1, 0))
    assert str(game.apply("play AC").events(None)[0]) == "Seat 2 plays AC."


def test_declarer_is_told_which_hand_must_play():
    game = after(f"bid 4 S, {THREE_PASSES}, play JH")
    way_out = "play 6H, 7H or 8H from dummy's hand."
    assert [refusal(game, f"play {card}") for card in ("AH", "AD", "2H")] == [
        ("wrong_hand", f"You cannot play AH, which is in the other hand: {way_out}"),
        ("must_follow_suit", f"You must follow hearts: {way_out}"),
        ("card_not_held", f"You do not hold 2H: {way_out.replace('play', 'choose')}"),
    ]
    game, way_out = play_cards(game, "6H 2H"), "play QH, KH or AH from your own hand."
    assert [refusal(game, f"play {card}") for card in ("7H", "AS")] == [
        ("wrong_hand", f"You cannot play 7H, which is in the other hand: {way_out}"),
        ("must_follow_suit", f"You must follow hearts: {way_out}"),
    ]


def test_a_call_in_the_play_and_a_card_in_the_auction_are_refused():
    assert refusal(after("bid 1 C"), "play JH") == (
        "wrong_phase",
        "You must bid, double or pass: the auction is not over.",
    )
    assert refusal(after(f"bid 1 C, {THREE_PASSES}"), "X") == (
        "wrong_phase",
        "You must play a card: the auction is over.",
    )


@pytest.mark.parametrize(
    ("calls", "north_holds", "not_vulnerable", "vulnerable"),
    [
        # With every trump, North takes 13 tricks.
        ("bid 1 C", "C", 190, 190),
        ("bid 3 S", "S", 260, 260),
        ("bid 4 S", "S", 510, 710),
        ("bid 4 D", "D", 190, 190),
        ("bid 5 D", "D", 440, 640),
        ("bid 2 C, X", "C", 680, 1180),
        ("bid 2 H, X", "H", 970, 1670),
        ("bid 1 S, X, XX", "S", 1720, 3120),
        ("bid 6 H", "H", 1010, 1460),
        ("bid 6 S, X, XX", "S", 1820, 2470),
        ("bid 7 C", "C", 1440, 2140),
        ("bid 7 S, X", "S", 1770, 2470),
        ("bid 7 S, X, XX", "S", 2240, 2940),
        # With no trump, East leads a suit that nobody else holds, and takes them all.
        ("bid 1 NT", "S", -350, -700),
        ("bid 1 NT, X", "S", -1700, -2000),
        ("bid 7 NT, X, XX", "S", -7000, -7600),
    ],
)
def test_the_duplicate_scoring_table(calls, north_holds, not_vulnerable, vulnerable):
    hands = suits(north_holds + "CDHS".replace(north_holds, ""))
    for board, points in ((NOT_VULNERABLE, not_vulnerable), (VULNERABLE, vulnerable)):
        game = finish_deal(after(f"{calls}, {THREE_PASSES}", hands, first_board=board, boards=1))
        assert game.scores == (points, -points) * 2
        assert game.winners == ((NORTH, SOUTH) if points > 0 else (EAST, WEST))
