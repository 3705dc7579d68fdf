import pytest

import trickrules as tr
from tests.games.support import choices, dealt, finish_deal, refusal, suit, suits
from tests.support import play, play_cards, texts
from trickrules.games.spades import Spades
from trickrules.options import describe

RULES = Spades(first_dealer=3)
FIRST_TAKES_ALL, SECOND_TAKES_ALL = suits("SHDC"), suits("HSDC")
# Seats 0 and 1 have swapped two spades for two hearts.
MIXED = [
    suit("S", without="A2") + " 2H 3H",
    suit("H", without="23") + " AS 2S",
    suit("D"),
    suit("C"),
]


def after(*deals, **options):
    """The match after some deals, each given as its hands and the bids of seats 0 to 3."""
    rules = Spades(first_dealer=3, **options)
    decks = [rules.stack(hands, dealer=(3 + n) % 4) for n, (hands, _) in enumerate(deals)]
    game = tr.Game.new(rules, seed=0, decks=decks)
    for _, bids in deals:
        for _ in range(4):
            game = game.apply(f"bid {bids.split()[game.turn]}")
        game = finish_deal(game)
    return game


def test_each_seat_bids_once_from_the_dealers_left_who_then_leads():
    game = play(tr.new_game("spades", seed=0), "bid 3, bid nil, bid 4, bid 2")
    assert [each.turn for each in game.history()] == [1, 2, 3, 0, 1]
    assert game.view(None).details.bids == (2, 3, 0, 4)


def test_bid_0_reads_as_nil():
    game = tr.new_game("spades", seed=0).apply("bid 0")
    assert texts(game.actions + game.events(None)) == ["bid nil", "Seat 1 bids nil."]


def test_a_sides_bids_add_up_to_13_at_most():
    game = play(dealt(RULES, FIRST_TAKES_ALL), "bid 11, bid 13")
    assert choices(game) == "bid nil, bid 1, bid 2"
    assert refusal(game, "bid 3") == (
        "bid_too_high",
        "You must bid 2 at most: a side cannot bid more than 13 tricks.",
    )
    assert choices(game.apply("bid 2")) == "bid nil"


def test_spades_cannot_be_led_until_one_has_been_played():
    game = play(dealt(RULES, MIXED), "bid 1, bid 1, bid 1, bid 1")
    assert refusal(game, "play KS") == (
        "spades_not_broken",
        "You cannot lead spades until one has been played: play 2H or 3H.",
    )
    assert play_cards(game, "2H 4H 2D 2C").check("play AS").code == "spades_not_broken"


def test_a_ruff_breaks_spades():
    game = play(dealt(Spades(first_dealer=1), MIXED), "bid 1, bid 1, bid 1, bid 1")
    game = play_cards(game, "2D 2C 3S 4H")
    assert (game.turn, len(game.legal_actions), game.check("play KS")) == (0, 12, None)


def test_a_hand_of_nothing_but_spades_may_lead_one():
    game = play(dealt(RULES, FIRST_TAKES_ALL), "bid 1, bid 1, bid 1, bid 1")
    assert len(game.legal_actions) == 13


def test_the_other_refusals():
    game = dealt(RULES, MIXED)
    assert refusal(game, "play 2H") == ("wrong_phase", "You must bid: the auction is not over.")
    game = play(game, "bid 1, bid 1, bid 1, bid 1")
    assert refusal(game, "bid 1") == ("wrong_phase", "You must play a card: the auction is over.")
    assert refusal(game, "play AS") == (
        "card_not_held",
        "You do not hold AS: choose 2H or 3H.",
    )
    game = play(dealt(Spades(first_dealer=0), MIXED), "bid 1, bid 1, bid 1, bid 1")
    assert refusal(play_cards(game, "AH 2D 2C"), "play 3S") == (
        "must_follow_suit",
        "You must follow hearts: play 2H or 3H.",
    )


@pytest.mark.parametrize(
    ("bids", "ours", "theirs", "bags"),
    [
        pytest.param("12 1 1 2", 130, -30, 0, id="ten a trick, made or failed"),
        pytest.param("4 1 4 1", 80 + 5, -20, 5, id="one a bag"),
        pytest.param("13 nil nil 4", 130 + 100, 100 - 40, 0, id="nil stands apart from the bid"),
        pytest.param("nil 1 5 1", -50 + 13 - 100 - 100, -20, 3, id="a failed nil's are bags"),
        pytest.param("12 nil 1 nil", 130, 200, 0, id="double nil"),
        pytest.param("nil 1 nil 1", 13 - 100 + 100 - 100, -20, 3, id="double nil, one failed"),
        pytest.param("2 1 2 1", 40 + 9, -20, 9, id="nine bags cost nothing"),
        pytest.param("2 1 1 1", 30 + 10 - 100, -20, 0, id="the tenth costs 100"),
    ],
)
def test_the_score_when_seat_0_takes_every_trick(bids, ours, theirs, bags):
    game = after((FIRST_TAKES_ALL, bids))
    assert game.scores == (ours, theirs) * 2
    assert game.view(None).details.carry == (bags, 0) * 2


def test_bags_are_carried_through_a_failed_deal_to_the_tenth():
    game = after(
        (FIRST_TAKES_ALL, "4 1 3 1"), (SECOND_TAKES_ALL, "1 12 1 1"), (FIRST_TAKES_ALL, "4 1 4 1")
    )
    assert [row.points[0] for row in game.score_sheet()] == [70 + 6, -20, 80 + 5 - 100]
    assert game.view(None).details.carry == (1, 0, 1, 0)


def test_the_tenth_and_twentieth_bags_can_come_in_one_deal():
    game = after((FIRST_TAKES_ALL, "2 1 2 1"), (FIRST_TAKES_ALL, "1 1 1 1"))
    assert game.score_sheet()[1].points[0] == 20 + 11 - 200


def test_the_match_ends_when_a_side_reaches_the_target():
    deal = (FIRST_TAKES_ALL, "12 1 1 1")
    assert [after(deal, target=target).winners for target in (130, 131)] == [(0, 2), ()]


def test_the_match_ends_when_a_side_falls_to_minus_200():
    first = (FIRST_TAKES_ALL, "12 5 1 5")
    assert after(first, (FIRST_TAKES_ALL, "12 5 1 4")).winners == ()
    assert after(first, first).winners == (0, 2)


def test_the_match_goes_on_while_the_sides_are_level():
    game = after((FIRST_TAKES_ALL, "12 nil 1 nil"), (SECOND_TAKES_ALL, "nil 12 nil 1"), target=300)
    assert (game.scores, game.is_over) == ((330,) * 4, False)


@pytest.mark.parametrize(
    ("bids", "ours", "bags"),
    [
        pytest.param("nil 1 5 1", 50 + 8 - 100, 8, id="the partner is saved"),
        pytest.param("nil 1 nil 1", 13 - 100 + 100 - 100, 3, id="double nil, one failed"),
        pytest.param("11 1 nil 1", 110 + 2 + 100, 2, id="a nil that is made"),
        pytest.param("4 1 4 1", 80 + 5, 5, id="partners who bid still share their tricks"),
    ],
)
def test_a_failed_nils_tricks_may_help_its_partner(bids, ours, bags):
    game = after((FIRST_TAKES_ALL, bids), nil_helps_partner=True)
    assert (game.scores[0], game.view(None).details.carry[0]) == (ours, bags)


@pytest.mark.parametrize(
    ("won", "helped", "alone"),
    [([1, 5, 3, 3], 40 + 1 - 100, 40 + 1 - 100), ([2, 5, 2, 3], 40 + 1 - 100, -40 + 2 - 100)],
)
def test_the_partner_of_a_failed_nil_needs_its_own_tricks(won, helped, alone):
    facts = {"calls": "nil 4 4 3", "tricks_won": won, "leader": 2}
    for chosen, points in (({"nil_helps_partner": True}, helped), ({}, alone)):
        rules = Spades(first_dealer=3, **chosen)
        assert finish_deal(tr.set_up(rules, ["2H", "3H", "AH", "4H"], **facts)).scores[0] == points


@pytest.mark.parametrize(("losing_score", "winners"), [(-100, (0, 2)), (-101, ()), (None, ())])
def test_the_losing_score_can_be_moved(losing_score, winners):
    assert after((FIRST_TAKES_ALL, "12 5 1 5"), losing_score=losing_score).winners == winners


@pytest.mark.parametrize(("typed", "meant"), [("none", None), ("None", None), ("-1,000", -1000)])
def test_the_losing_score_is_read_as_it_is_typed(typed, meant):
    [option] = [each for each in describe(Spades) if each.name == "losing_score"]
    game = tr.new_game("spades", losing_score=option.read(typed))
    assert tr.loads(tr.dumps(game)).rules.losing_score == meant


@pytest.mark.parametrize("score", [0, 200, False, "never"])
def test_a_losing_score_is_below_zero(score):
    with pytest.raises(tr.SetupError, match="losing_score"):
        Spades(losing_score=score)


def test_with_no_losing_score_only_the_target_ends_the_match():
    deals = [(FIRST_TAKES_ALL, "12 5 1 5")] * 4
    assert after(*deals[:3], losing_score=None).winners == ()
    assert after(*deals, losing_score=None).scores == (520, -400) * 2
    assert after(*deals, losing_score=None).winners == (0, 2)
