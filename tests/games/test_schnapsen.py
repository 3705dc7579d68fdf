"""In every deal here seat 0 leads, and the first card of the stock is the one turned up."""

import pytest

import trickrules as tr
from tests.games.support import choices, dealt, finish_deal, refusal
from tests.support import play, play_cards, texts
from trickrules.games.schnapsen import Schnapsen

RULES = Schnapsen(first_dealer=1)
MARRIAGES = dealt(RULES, ["KH QH KS QS JH", "AC TC KC JS AS"], "AH  TH QC JC AD TD KD QD JD TS")
ACES = dealt(RULES, ["AH TH AS AC AD", "JC JD JS QC QD"], "JH  TS KC TC KD TD QS KS QH KH")


def hand(game, seat):
    return " ".join(texts(game.view(seat).zone("hand", seat).cards))


def counts(game):
    """The points in each seat's tricks, and for its marriages."""
    facts = game.view(None).details
    return facts.points, facts.bonus


def test_five_cards_each_are_dealt_from_20_and_the_next_is_turned_up_for_trump():
    view = MARRIAGES.view(None)
    assert {str(card)[0] for card in view.rules.pack} == set("TJQKA")
    assert (texts(view.zone("trump").cards), view.zone("stock").count) == (["AH"], 9)
    assert (view.details.trump, view.turn, tr.new_game("schnapsen").turn) == ("H", 0, 1)


@pytest.mark.parametrize(
    ("trick", "points"),
    [
        pytest.param("TS AS", (0, 21), id="the ace beats the ten"),
        pytest.param("TS KS", (14, 0), id="the ten beats the king"),
        pytest.param("QS KS", (0, 7), id="the king beats the queen"),
        pytest.param("QS JS", (5, 0), id="the queen beats the jack"),
        pytest.param("JC AS", (13, 0), id="another suit loses"),
        pytest.param("TS JH", (0, 12), id="a trump wins, with no duty to follow"),
    ],
)
def test_who_wins_a_trick_and_what_it_is_worth(trick, points):
    game = dealt(RULES, ["TS QS JC AD TD", "AS KS JS JH QD"], "AH")
    assert counts(play_cards(game, trick))[0] == points


def test_the_winner_draws_first_and_in_secret():
    game = play_cards(MARRIAGES, "QS AS")
    assert (hand(game, 0), hand(game, 1)) == ("QC JH QH KH KS", "TC KC AC TH JS")
    assert texts(game.events(0))[2:] == ["Seat 1 draws a card.", "Seat 0 draws QC."]


def test_a_marriage_is_shown_and_is_worth_20_or_in_trumps_40():
    assert choices(MARRIAGES).startswith("marry H, marry S, exchange, close, play")
    assert texts(MARRIAGES.apply("marry S").events(1)) == [
        "Seat 0 declares a marriage in spades.",
        "Seat 0 shows QS KS.",
        "Seat 0 counts 20 points.",
    ]
    assert counts(MARRIAGES.apply("marry H"))[1] == (40, 0)


def test_a_marriage_obliges_its_seat_to_lead_the_king_or_queen():
    game = MARRIAGES.apply("marry S")
    assert choices(game) == "play QS, play KS"
    assert refusal(game, "play JH") == (
        "must_lead_marriage",
        "You must lead the king or queen of your marriage: play QS or KS.",
    )
    for action in ("marry S", "marry H", "exchange", "close"):
        assert refusal(game, action) == (
            "must_lead_marriage",
            "You must lead your marriage: play QS or KS.",
        )


def test_the_obligation_ends_with_that_lead():
    game = play(MARRIAGES, "marry S, play KS, play JS")
    assert choices(game) == "marry H, exchange, close, play TH, play JH, play QH, play KH, play QS"


def test_a_declaration_needs_its_cards():
    assert refusal(MARRIAGES, "marry C") == ("card_needed", "You need QC to marry C.")
    assert refusal(ACES, "exchange") == ("card_needed", "You need JH to exchange.")


@pytest.mark.parametrize("action", ["marry S", "exchange", "close"])
def test_only_the_seat_to_lead_may_declare(action):
    game = dealt(RULES, ["AC TC KC JS AS", "KH QH KS QS JH"], "AH").apply("play AC")
    assert refusal(game, action) == ("not_on_lead", f"You can {action} only when you are to lead.")


def test_the_jack_of_trumps_is_exchanged_for_the_card_turned_up_in_the_open():
    game = MARRIAGES.apply("exchange")
    assert (game.turn, hand(game, 0)) == (0, "QH KH AH QS KS")
    view = game.view(1)
    assert texts(view.zone("trump").cards + view.zone("hand", 0).cards) == ["JH", "AH"]


def test_an_exchange_can_make_a_marriage():
    game = dealt(RULES, ["KH JH AS TS JS", "AC TC KC QC JC"], "QH")
    assert counts(play(game, "exchange, marry H"))[1] == (40, 0)


def test_once_closed_nobody_draws_exchanges_or_closes_but_marriages_go_on():
    game = MARRIAGES.apply("close")
    for action in ("exchange", "close"):
        assert refusal(game, action) == (
            "stock_not_open",
            f"You cannot {action}: the stock is closed or used up.",
        )
    game = play(game, "marry H, play KH, play JS")
    assert (hand(game, 0), game.view(0).zone("stock").count) == ("JH QH QS KS", 9)


@pytest.mark.parametrize(
    ("lead", "allowed", "tried", "code", "rule"),
    [
        ("KS", "AS", "JS", "must_head_trick", "You must beat the trick"),
        ("KS", "AS", "QH", "must_follow_suit", "You must follow spades"),
        ("AC", "JC", "QH", "must_follow_suit", "You must follow clubs"),
        ("AD", "QH or AH", "JC", "must_trump", "You must play a trump"),
        ("KH", "AH", "QH", "must_head_trick", "You must beat the trick"),
    ],
)
def test_once_closed_a_seat_must_follow_head_the_trick_or_else_trump(
    lead, allowed, tried, code, rule
):
    game = dealt(RULES, ["KS AC AD KH TD", "AS JS JC QH AH"], "JH")
    assert len(play_cards(game, lead).legal_actions) == 5
    game = play(game, f"close, play {lead}")
    assert refusal(game, f"play {tried}") == (code, f"{rule}: play {allowed}.")


# Seat 0 takes the first five tricks, which hold 45 points.
LONG = dealt(RULES, ["JC JD JS QC KD", "QD QS KC KS QH"], "JH  AC TC AD TD AS TS AH TH KH")
FIVE_TRICKS = "JC QD  JD QS  JS KC  QC KS  AC TC"


def test_the_loser_of_the_fifth_trick_takes_the_card_turned_up_and_the_duties_begin():
    game = play_cards(LONG, FIVE_TRICKS)
    assert texts(game.events(1))[2:] == ["Seat 0 draws a card.", "Seat 1 picks up JH."]
    assert (hand(game, 0), hand(game, 1)) == ("KD AD KH AH AS", "TD TH JH QH TS")
    assert game.check("close").code == "stock_not_open"
    assert choices(game.apply("play KD")) == "play TD"


def test_the_stock_can_be_closed_with_its_last_two_cards_left():
    game = play_cards(LONG, FIVE_TRICKS).previous.previous
    assert (game.view(0).zone("stock").count, game.check("close")) == (1, None)


def test_66_ends_the_deal_at_once_and_wins_3_if_the_loser_has_no_trick():
    game = play_cards(ACES, "AH QC  TH QD  AS JS  AC JC")
    assert (counts(game)[0], game.scores) == ((53, 0), (0, 0))
    game = play_cards(game, "AD JD")
    assert (game.scores, game.view(0).details.dealer, game.turn) == ((3, 0), 0, 1)


def test_65_is_not_enough():
    game = play_cards(ACES, "AH QC  TH QD  AS JS  AC JC  TS JD")
    assert (counts(game)[0], game.scores) == ((65, 0), (0, 0))


def seat_1_takes_two_tricks(second):
    """It takes TC with AC, and JS with the `second` card: 23 points, and that card's."""
    game = dealt(RULES, ["KH QH AH TC JS", f"AC {second} AD TD JD"], "JH  QC TH JC QD")
    return play_cards(game, f"TC AC  {second} JS")


@pytest.mark.parametrize(("card", "losers_points", "won"), [("KS", 27, 2), ("TS", 33, 1)])
def test_66_wins_2_if_the_loser_has_less_than_33_and_otherwise_1(card, losers_points, won):
    game = play_cards(seat_1_takes_two_tricks(card), "AD AH  TH JD")
    assert (counts(game)[0], game.scores) == ((34, losers_points), (0, 0))
    assert game.apply("marry H").scores == (won, 0)


def test_the_marriage_of_a_loser_with_no_trick_does_not_count():
    game = dealt(RULES, ["KH QH JC JD JS", "AH TH AC AD AS"], "JH  TS QS TD QD TC QC")
    game = play(game, "marry H, play KH, play AH")
    game = play_cards(game, "AC JC  AD JD  AS JS  TH QH")
    assert game.scores == (0, 3)


def test_a_marriage_that_waited_counts_once_its_seat_has_a_trick():
    game = dealt(RULES, ["KH QH AH JC JD", "TH AS AC TS TC"], "JH  QS KS")
    game = play(game, "marry H, play KH, play TH, play AS, play AH")
    assert (counts(game), game.scores) == (((22, 14), (40, 0)), (0, 0))
    assert play_cards(game, "JD QS").scores == (2, 0)


def test_a_close_that_succeeds_is_scored_on_what_the_opponent_had_at_the_time():
    game = dealt(RULES, ["KH QH AH TH JC", "AC AS TS JD JS"], "JH")
    game = play(game, "close, play JC, play AC, play AS, play AH")
    assert counts(game)[0] == (22, 13)
    game = play(game, "marry H, play KH, play JD")
    assert game.scores == (3, 0)


@pytest.mark.parametrize(("card", "won"), [("KS", 2), ("TS", 1)])
def test_a_close_against_less_than_33_wins_2_whatever_the_opponent_takes_later(card, won):
    game = play_cards(seat_1_takes_two_tricks(card), "JD AH")
    game = play(game, "close, play QD, play TD, play AD, play TH")
    assert counts(game)[0][1] >= 40
    assert game.apply("marry H").scores == (won, 0)


def test_a_failed_close_costs_3_if_the_opponent_then_had_no_trick():
    # The closer takes every trick, the last too, but they come to only 60.
    game = dealt(RULES, ["AH TH KH AS TS", "JC JD JS QC QD"], "JH").apply("close")
    game = finish_deal(game)
    assert (game.view(0).details.last_result.tricks_won, game.scores) == ((5, 0), (0, 3))


def test_a_failed_close_costs_2_if_the_opponent_then_had_a_trick():
    game = dealt(RULES, ["AS JC JD QC QD", "JS AC AD TC TD"], "JH  KD KC KS QS")
    game = play_cards(game, "JC AC  JS AS").apply("close")
    assert finish_deal(game).scores == (0, 2)


def test_a_close_fails_at_once_when_the_opponent_reaches_66():
    game = dealt(RULES, ["TS TC TD JC JD", "AS AC AD KH QH"], "JH")
    game = play(game, "close, play TS, play AS, play AC, play TC, marry H")
    assert game.scores == (0, 3)


def test_if_nobody_closes_or_reaches_66_the_last_trick_wins_1():
    game = dealt(RULES, ["JC JD KH AH JS", "QC KC QD QS KS"], "KD  QH AD AC JH TS TC TH TD AS")
    game = play_cards(game, "AH QS  JC QD  KS KH  AD JH  TH JD  AS TS  TD KD  TC AC  KC QH")
    assert counts(game)[0] == (61, 54)
    assert play_cards(game, "QC JS").scores == (0, 1)


def test_the_match_ends_at_the_target_which_is_7():
    hands, cards = ["AH TH AS AC AD", "JC JD JS QC QD"], "AH QC  TH QD  AS JS  AC JC  AD JD"
    games = [dealt(Schnapsen(first_dealer=1, target=target), hands, "JH") for target in (3, 4)]
    assert [play_cards(game, cards).winners for game in games] == [(0,), ()]
    assert RULES.target == 7
