import pytest

import trickrules as tr
from examples.hearts_tables import HeartsForFive, HeartsForThree
from tests.games.support import choices, dealt, finish_deal, refusal, suit, suits
from tests.support import play, play_cards, texts
from trickrules.games.hearts import Hearts

MIXED = [
    suit("C", without="KA") + " 2H 2S",
    suit("D", without="KA") + " KC 3H",
    suit("S", without="2") + " AD",
    suit("H", without="23") + " AC KD",
]


def unpassed(hands, **options):
    """The fourth deal, in which nothing is passed, with these hands."""
    rules = Hearts(target=10**6, **options)
    game = tr.Game.new(rules, seed=0, decks=[[], [], [], rules.stack(hands)])
    return finish_deal(finish_deal(finish_deal(game)))


@pytest.mark.parametrize(("deal", "receiver"), [(0, 1), (1, 3), (2, 2), (4, 1)])
def test_three_cards_go_left_right_and_across_once_everyone_has_chosen(deal, receiver):
    rules = Hearts(target=1000)
    game = tr.Game.new(rules, seed=0, decks=[[]] * deal + [rules.stack(suits("CDHS"))])
    for _ in range(deal):
        game = finish_deal(game)
    game = play(game, ",".join(f"pass {rank}{letter}" for letter in "CDHS" for rank in "QKA"))
    assert game.previous.view(receiver).details.received == ()
    assert texts(game.view(receiver).details.received) == ["QC", "KC", "AC"]
    assert texts(game.view(0).zone("hand", receiver).cards) == ["QC", "KC", "AC"]


def test_a_seat_is_told_which_card_it_passed_and_the_others_are_not():
    game = dealt(Hearts(), suits("CDHS")).apply("pass 3C")
    assert [texts(game.events(seat)) for seat in (0, 1, None)] == [
        ["Seat 0 passes 3C."],
        ["Seat 0 passes a card."],
        ["Seat 0 passes a card."],
    ]


def test_whoever_holds_the_two_of_clubs_after_the_pass_leads_it():
    game = dealt(Hearts(), suits("CDHS"))
    game = play(game, ",".join(f"pass {rank}{letter}" for letter in "CDHS" for rank in "234"))
    assert game.turn == 1
    assert refusal(game, "play 3C") == ("must_lead_two_of_clubs", "You must lead 2C: play 2C.")


def test_no_points_are_played_to_the_first_trick():
    hands = [suit("C"), suit("H", without="23") + " QS 2D", suit("S", without="Q") + " 2H"]
    game = unpassed([*hands, suit("D", without="2") + " 3H"]).apply("play 2C")
    for card in ("AH", "QS"):
        assert refusal(game, f"play {card}") == (
            "no_points_yet",
            "You cannot play points to the first trick: play 2D.",
        )


def test_a_hand_of_nothing_but_points_may_play_them_to_the_first_trick():
    assert len(unpassed(suits("CHDS")).apply("play 2C").legal_actions) == 13


def test_hearts_cannot_be_led_until_points_are_played():
    game = play_cards(unpassed(MIXED), "2C KC 3S AC")
    assert refusal(game, "play AH") == (
        "hearts_not_broken",
        "You cannot lead hearts until points are played: play KD.",
    )


@pytest.mark.parametrize(
    ("trick", "does_queen", "is_broken"),
    [
        ("KC 3D KS 4S", True, False),
        ("KC 3D QS 4S", True, True),
        ("KC 3D KS 3H", True, True),
        ("KC 3D QS 4S", False, False),
        ("KC 3D KS 3H", False, True),
    ],
)
def test_a_heart_or_the_queen_of_spades_breaks_hearts(trick, does_queen, is_broken):
    hands = [
        suit("C", without="2") + " 2H",
        suit("D"),
        suit("S", without="34") + " KH AH",
        suit("H", without="2KA") + " 2C 3S 4S",
    ]
    game = play_cards(unpassed(hands, queen_breaks_hearts=does_queen), f"2C AC 2D 2S {trick}")
    assert (game.check("play 2H") is None) == is_broken


def test_a_hand_of_nothing_but_hearts_may_lead_one():
    hands = [suit("C", without="A") + " 2H", suit("H", without="2") + " AC", suit("D"), suit("S")]
    game = play_cards(unpassed(hands), "2C AC 2D 2S")
    assert (game.turn, len(game.legal_actions)) == (1, 12)


def test_the_other_refusals():
    game = dealt(Hearts(), MIXED)
    assert refusal(game, "play 2C") == ("wrong_phase", "You must choose a card to pass on first.")
    code, message = refusal(game, "pass AS")
    assert code == "card_not_held"
    assert message.startswith("You do not hold AS: choose 2C, 3C, ")
    game = unpassed(MIXED).apply("play 2C")
    assert choices(game) == "play KC"
    assert refusal(game, "play 2D") == ("must_follow_suit", "You must follow clubs: play KC.")
    assert refusal(game, "pass 2D") == ("wrong_phase", "You must play a card.")


def test_shooting_the_moon_costs_everyone_else_26():
    game = finish_deal(unpassed(suits("DCHS")))
    assert game.score_sheet()[-1].points == (-26, 0, -26, -26)


@pytest.mark.parametrize(("target", "winners"), [(26, (0,)), (27, ())])
def test_the_match_ends_once_a_seat_has_the_target_and_the_lowest_penalty_wins(target, winners):
    # After the pass to the left, each seat holds one whole suit.
    hands = [
        suit(own, without="234") + f" 2{on} 3{on} 4{on}" for own, on in ("CD", "DH", "HS", "SC")
    ]
    game = dealt(Hearts(target=target), hands)
    game = play(game, ",".join(f"pass {rank}{letter}" for letter in "DHSC" for rank in "234"))
    assert finish_deal(game).winners == winners


def test_where_only_a_heart_breaks_hearts_the_refusal_says_so():
    game = play_cards(unpassed(MIXED, queen_breaks_hearts=False), "2C KC 3S AC")
    said = tr.say(game.check("AH"), rules=game.rules)
    assert said == "You cannot lead hearts until one has been played: play K♦."


def test_points_on_the_first_trick_may_be_allowed():
    hands = [suit("C"), suit("H", without="23") + " QS 2D", suit("S", without="Q") + " 2H"]
    game = unpassed([*hands, suit("D", without="2") + " 3H"], points_on_first_trick=True)
    assert play_cards(game, "2C QS 2H 3H").view(0).details.points == (15, 0, 0, 0)


@pytest.mark.parametrize(
    ("taken", "points"),
    [
        pytest.param(["D", "H", "CS", ""], (10, -13, -13, 0), id="alone"),
        pytest.param(["DS", "H", "C", ""], (-3, -13, 0, 0), id="with the queen"),
        pytest.param(["DHS", "", "C", ""], (10, -26, -26, -26), id="with the moon"),
        pytest.param(["HS", "D", "C", ""], (0, -16, -26, -26), id="against the moon"),
    ],
)
def test_the_jack_of_diamonds_may_take_10_off(taken, points):
    """Each seat has taken the suits named but for their twos, which make the last trick."""
    piles = [" ".join(suit(letter, without="2") for letter in each) for each in taken]
    # The two of hearts goes with the other hearts.
    leader = next(seat for seat, each in enumerate(taken) if "H" in each)
    hands = ["2H", "2C", "2D", "2S"]
    hands[0], hands[leader] = hands[leader], hands[0]
    game = tr.set_up(Hearts(diamond_jack_bonus=True), hands, taken=piles, leader=leader, deal=3)
    assert finish_deal(game).scores == points


def test_the_jack_of_diamonds_is_named_in_the_score():
    game = finish_deal(unpassed(suits("DCHS"), diamond_jack_bonus=True))
    score = game.view(0).details.last_result.scores[1]
    assert tr.say(score, rules=game.rules) == "-10 (jack of diamonds)"
    assert tr.say(score, rules=game.rules, language="ja") == "-10点（ダイヤのJ）"


@pytest.mark.parametrize(
    ("rules", "deal", "english", "japanese"),
    [
        (HeartsForThree(), 0, "to the left", "左隣"),
        (HeartsForThree(), 1, "to the right", "右隣"),
        (Hearts(), 1, "to the right", "右隣"),
        (Hearts(), 2, "across", "向かい"),
        (HeartsForFive(), 1, "to the right", "右隣"),
        (HeartsForFive(), 2, "2 seats to the left", "左へ数えて2番目"),
        (HeartsForFive(), 3, "2 seats to the right", "右へ数えて2番目"),
    ],
)
def test_a_pass_is_worded_for_the_size_of_the_table(rules, deal, english, japanese):
    table = tr.Table(tr.set_up(rules, [""] * rules.players, deal=deal, seed=0))
    assert f"Pass cards {english}." in str(table.scene(0))
    assert f"。{japanese}の人に" in str(table.scene(0, language="ja"))


def test_without_the_two_of_clubs_the_three_leads():
    game = tr.set_up(HeartsForFive(), ["", "", "3C 4C", "", ""], deal=4, seed=0)
    assert game.turn == 2
    assert refusal(game, "4C") == ("must_lead_two_of_clubs", "You must lead 3C: play 3C.")
