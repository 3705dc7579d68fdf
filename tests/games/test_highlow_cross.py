import pytest

import trickrules as tr
from tests.support import cross_rules, play, texts
from trickrules.games.highlow_cross import HighLowCross, Pile, score_round
from trickrules.games.highlow_cross.rules import C, O, T
from trickrules.testing import check_rules

TWO = "2C 2D AH 7S"


def play_round(cards, centre, **options):
    hands = [hand.split() for hand in cards.split("/")]
    rules = HighLowCross(players=len(hands), cards_each=len(hands[0]), **options)
    deck = f"{cards.replace('/', ' ')} {centre}"
    return tr.Game.new(rules, decks=[deck]).apply(f"pile {len(centre.split())}")


@pytest.mark.parametrize(
    ("cards", "centre", "value", "scores"),
    [
        ("9H / 3C / 5D / KS", "5S", 5, [14, -8, 0, 18]),
        ("9H / 3C / 5D / KS", "KH 4D", 4, [13, -7, 9, 17]),
        ("9H / 3C / 5D / KS", "RJ 2D", 2, [-32] * 4),
        ("RJ / 3C / 5D / KS", "BJ 2D", 2, [42, -42, -42, -42]),
        ("RJ / BJ / 5D / KS", "6S", 6, [-24, -24, -11, 19]),
        ("9H 3C 5D KS", "2S", 2, [128]),
        ("9H 3C 5D QS", "KH KD", 13, [-168]),
        ("9H 3C 5D KS", "3S", 3, [36]),
        ("RJ BJ 5D KS", "6S", 6, [-240]),
        (f"9H 3C 5D KS / {TWO}", "RJ BJ", 0, [42, 42]),
        (f"RJ 3C 5D KS / {TWO}", "BJ 4D", 4, [37, 0]),
        (f"RJ 3C 5D KS / {TWO}", "8D", 8, [-29, -80]),
        (f"RJ BJ 5D KS / {TWO}", "8D", 8, [-38, 38]),
    ],
)
def test_the_rule_books_rounds_at_a_real_table_and_in_a_game(cards, centre, value, scores):
    result = score_round(cards.split("/"), centre)
    assert (result.centre_value, [score.points for score in result.scores]) == (value, scores)
    assert [eval(score.working.replace("×", "*")) for score in result.scores] == scores
    game = play_round(cards, centre)
    assert (game.scores, game.view(None).details.last_result) == (tuple(scores), result)


@pytest.mark.parametrize(
    ("cards", "centre", "sums"),
    [
        ("9H 3C 5D KS", "2S", ["all high: 4 × (2 + 30) = 128"]),
        ("9H 3C 5D QS", "KS", ["all low: -4 × (13 + 29) = -168"]),
        ("9H 3C 5D KS", "5S", ["high and low: (9 + 5) - (3 + 5) + 0 + (13 + 5) = 24"]),
        ("9H 3C 5D KS", "RJ 2S", ["one joker in the centre: -(2 + 30) = -32"]),
        ("9H 3C 5D KS", "RJ BJ", ["both jokers in the centre: (0 + 30) = 30"]),
        ("RJ BJ 5D KS", "6S", ["sit: -10 × (6 + 18) = -240"]),
        ("RJ / 3C / 5D / KS", "BJ", ["one joker in the centre, one held: 2 × 21 = 42"]),
        ("RJ / BJ / 5D / KS", "6S", ["two players hold a joker: -(6 + 18) = -24"]),
        (
            "RJ / 3C / 5D / KS",
            "5S",
            [
                "one joker held: -(5 + 21) = -26",
                "low: -(3 + 5) = -8",
                "through: 0",
                "high: (13 + 5) = 18",
            ],
        ),
    ],
)
def test_a_score_names_its_rule_and_shows_its_sum(cards, centre, sums):
    assert texts(score_round(cards.split("/"), centre).scores)[: len(sums)] == sums


@pytest.mark.parametrize("formula", [lambda: 2 * C + O, lambda: C + 2 * O, lambda: -C + T])
def test_a_formula_cannot_multiply_a_part_of_its_sum(formula):
    with pytest.raises(TypeError, match="applies to a whole sum"):
        formula()


def test_the_pile_turns_everything_up_and_the_deal_moves_on():
    game = play_round(f"9H 3C 5D KS / {TWO}", "KH 2S", first_dealer=1)
    assert texts(game.previous.events(0)) == ["Round 1: seat 1 deals the cards face down."]
    assert str(game.previous.view(0).details) == "Round 1 of 12: Seat 1 lays the centre."
    assert texts(game.events(None)) == [
        "Seat 1 lays 2 cards in the centre.",
        "The centre is KH 2S, worth 2 (13 + 2 = 15, less 13). "
        f"Turned up: 9H 3C 5D KS for seat 0; {TWO} for seat 1.",
        "Seat 0, all high: 4 × (2 + 30) = 128. Total: 128.",
        "Seat 1, high and low: 0 + 0 - (1 + 2) + (7 + 2) = 6. Total: 6.",
        "Round 2: seat 0 deals the cards face down.",
    ]
    view = game.view(None)
    assert [(z.name, z.owner, z.layout, " ".join(texts(z.cards))) for z in view.recap] == [
        ("hand", 0, "cross", "9H 3C 5D KS"),
        ("hand", 1, "cross", TWO),
        ("centre", None, "cross", "KH 2S"),
    ]
    assert [zone.count for zone in view.zones] == [4, 4, 0, 46]
    assert view.zone("stock").layout == "pile"
    said = "Round 2 of 12: Seat 0 lays the centre. The last centre was worth 2."
    assert str(view.details) == said
    assert view.details.layout == "multi"


def test_the_rounds_add_up():
    rules = HighLowCross(players=1, rounds=2)
    game = play(tr.Game.new(rules, decks=["9H 3C 5D KS 2S", "9H 3C 5D KS 3S"]), "pile 1, pile 1")
    assert (game.scores, game.is_over, game.view(0).details.round) == ((128 + 36,), True, 2)
    assert str(game.view(0).details) == "The last round is played. The last centre was worth 3."


@pytest.mark.parametrize(
    ("cards", "centre", "ending"),
    [
        ("9H / 9C / 5D / 2S", "5S", "Seats 0 and 1 win. Final scores: 14 / 14 / 0 / -7."),
        ("2H / 3C / 4D / AS", "5S", "Seat 3 wins. Final scores: -7 / -8 / -9 / -6."),
        ("2H 2C AH 3C", "2S", "Seat 0 wins, with a final score of 2."),
        ("5H 5C 5D 5S", "2S 3S", "Seat 0 loses, with a final score of 0."),
    ],
)
def test_equals_share_the_win_and_the_solo_player_needs_more_than_zero(cards, centre, ending):
    assert str(play_round(cards, centre, rounds=1).events(None)[-1]) == ending


@pytest.mark.parametrize("action", ["pile 0", "pile 6", Pile(6), Pile(True)])
def test_a_pile_is_one_to_five_cards(action):
    refusal = tr.new_game("highlow-cross").check(action)
    assert refusal.code == "unknown_action"
    assert refusal.message.endswith("Choose pile 1, pile 2, pile 3, pile 4 or pile 5.")


@pytest.mark.parametrize(
    ("hands", "centre", "message"),
    [
        (TWO, "5S", "hands must be a list with each player's cards"),
        ([], "5S", "number of hands must be a whole number from 1 to 8, not 0"),
        (["2C", "3C"], "5S", "No layout has players=2 with cards_each=1"),
        ([TWO, "3C"], "5S", r"of one size, not \[4, 1\]"),
        ([TWO], "", "cards in the centre must be a whole number from 1 to 5, not 0"),
        ([TWO], "3S 4S 5S 6S 8S 9S", "from 1 to 5, not 6"),
        ([TWO], "2C", "2C is given twice"),
    ],
)
def test_cards_that_make_no_round_are_refused(hands, centre, message):
    with pytest.raises(tr.SetupError, match=message):
        score_round(hands, centre)


def test_it_conforms_in_every_layout():
    check_rules(cross_rules(), matches=5)
