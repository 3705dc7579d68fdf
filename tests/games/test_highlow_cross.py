import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import trickrules as tr
from tests.support import CROSS_LAYOUTS, cross_rules, play, texts
from trickrules.games.highlow_cross import HighLowCross, Pile, score_round
from trickrules.testing import check_rules, decks, games

TWO = "2C 2D AH 7S"


def play_round(cards, centre, **options):
    hands = [hand.split() for hand in cards.split("/")]
    rules = HighLowCross(players=len(hands), cards_each=len(hands[0]), **options)
    deck = f"{cards.replace('/', ' ')} {centre}"
    return tr.Game.new(rules, decks=[deck]).apply(f"pile {len(centre.split())}")


@pytest.mark.parametrize(
    ("cards", "centre", "value", "scores"),
    [
        # The examples of the rules.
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
        # The other cells of the joker table.
        ("9H / 3C / 5D / KS", "RJ BJ 2D", 2, [2 + 30] * 4),
        ("RJ / 3C / 5D / KS", "5S", 5, [-(5 + 21), -8, 0, 18]),
        ("9H 3C 5D KS", "RJ 2S", 2, [-(2 + 30)]),
        ("9H 3C 5D KS", "RJ BJ 2S", 2, [2 + 30]),
        ("RJ 3C 5D KS", "BJ 2S", 2, [2 + 21]),
        ("RJ 3C 5D KS", "2S", 2, [-(2 + 21)]),
        (f"9H 3C 5D KS / {TWO}", "2S", 2, [128, 0 + 0 - 3 + 9]),
        (f"9H 3C 5D KS / {TWO}", "RJ 4S", 4, [-(4 + 30), -(4 + 12)]),
        (f"RJ 3C 5D KS / BJ 4C 4D 4H / {TWO}", "8D", 8, [-(8 + 21), -(8 + 12), -4 * (8 + 12)]),
        ("9H 3C 5D KS", "RJ", 0, [-30]),
        # An asterisk changes no multiplier, and through spoils all high and all low.
        ("9H / 3C / 5D / KS / AS / QS / JS / TS", "5S", 5, [14, -8, 0, 18, -6, 17, 16, 15]),
        ("3H 4H 5H 6H 7H 8H 9H TH", "2S", 2, [4 * (2 + 52)]),
        ("2H 3H 4H 5H KH / 2C 3C 4C 5C 6C", "KS", 13, [-(14 + 4 * 13), -4 * (13 + 20)]),
        ("5H 5C 5D 5S", "2S 3S", 5, [0]),
    ],
)
def test_a_round_scores_by_the_rules_at_the_table_and_in_a_game(cards, centre, value, scores):
    result = score_round(cards.split("/"), centre)
    assert (result.centre_value, [score.points for score in result.scores]) == (value, scores)
    assert [eval(score.working.replace("×", "*")) for score in result.scores] == scores
    game = play_round(cards, centre)
    assert (game.scores, game.view(None).details.last_result) == (tuple(scores), result)


@pytest.mark.parametrize(
    ("centre", "value"),
    [("AS", 1), ("KS", 13), ("KS AS", 1), ("KS KH", 13), ("KS KH AS", 1), ("KS KH KD KC QS", 12)],
)
def test_the_centre_wraps_into_1_to_13(centre, value):
    assert score_round([TWO], centre).centre_value == value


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


def test_the_pile_turns_everything_up_and_the_deal_moves_on():
    game = play_round(f"9H 3C 5D KS / {TWO}", "KH 2S", first_dealer=1)
    assert texts(game.previous.events(0)) == ["Round 1: seat 1 deals the cards face down."]
    assert str(game.previous.view(0).details) == "Round 1 of 12: seat 1 lays the pile."
    assert texts(game.events(None)) == [
        "Seat 1 lays a pile of 2.",
        f"The centre is KH 2S, worth 2, against 9H 3C 5D KS / {TWO}.",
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
    assert str(view.details) == "Round 2 of 12: seat 0 lays the pile. The last centre was 2."
    assert view.details.layout == "multi"


def test_the_rounds_add_up():
    rules = HighLowCross(players=1, rounds=2)
    game = play(tr.Game.new(rules, decks=["9H 3C 5D KS 2S", "9H 3C 5D KS 3S"]), "pile 1, pile 1")
    assert (game.scores, game.is_over, game.view(0).details.round) == ((128 + 36,), True, 2)
    assert str(game.view(0).details) == "The last round is played. The last centre was 3."


@pytest.mark.parametrize(
    ("cards", "centre", "ending"),
    [
        ("9H / 9C / 5D / 2S", "5S", "Seats 0 and 1 win. Final scores: 14 / 14 / 0 / -7."),
        ("2H / 3C / 4D / AS", "5S", "Seat 3 wins. Final scores: -7 / -8 / -9 / -6."),
        ("2H 2C AH 3C", "2S", "Seat 0 wins. Final scores: 2."),
        ("5H 5C 5D 5S", "2S 3S", "Nobody wins. Final scores: 0."),
    ],
)
def test_equals_share_the_win_and_the_solo_player_needs_more_than_zero(cards, centre, ending):
    assert str(play_round(cards, centre, rounds=1).events(None)[-1]) == ending


def test_the_default_number_of_cards_follows_the_players():
    assert [HighLowCross(players=n).cards_each for n in range(1, 9)] == [4, 4, 4, 1, 1, 1, 1, 1]


def test_any_other_mix_of_options_is_refused_with_the_valid_ones():
    for players in range(1, 9):
        for each in range(10):
            if (players, each) not in CROSS_LAYOUTS:
                with pytest.raises(tr.SetupError, match=r"table \(4 to 8 .* solo .* or multi"):
                    HighLowCross(players=players, cards_each=each)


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
    check_rules(cross_rules(), matches=20)


@given(games(cross_rules(), max_steps=12))
def test_no_zone_shows_a_card_even_to_its_owner(game):
    views = [game.view(seat) for seat in range(game.rules.players)]
    assert not any(zone.cards for view in views for zone in view.zones)


@st.composite
def rounds(draw):
    players, each = draw(st.sampled_from(CROSS_LAYOUTS))
    size = players * each + draw(st.integers(1, 5))
    # Jokers come up far more often than in a real deal.
    jokers = tr.PACK_54[52 : 52 + draw(st.integers(0, 2))]
    cards = draw(st.permutations((*jokers, *draw(decks(tr.PACK_52)))[:size]))
    return [cards[seat * each : (seat + 1) * each] for seat in range(players)], cards[
        players * each :
    ]


def points(hands, centre):
    return [score.points for score in score_round(hands, centre).scores]


@given(rounds(), st.lists(st.permutations(list(tr.Suit)), min_size=13, max_size=13))
def test_suits_never_matter(cards, suits_by_rank):
    def resuit(pile):
        return [
            card
            if card.is_joker
            else tr.Card(card.rank, suits_by_rank[card.rank - 2][card.index // 13])
            for card in pile
        ]

    hands, centre = cards
    assert points(list(map(resuit, hands)), resuit(centre)) == points(hands, centre)


@given(rounds(), st.data())
def test_the_order_within_a_hand_or_the_centre_never_matters(cards, data):
    hands, centre = cards
    *mixed, pile = [data.draw(st.permutations(each)) for each in (*hands, centre)]
    assert points(mixed, pile) == points(hands, centre)


@given(rounds(), st.data())
def test_swapping_seats_cards_swaps_their_scores(cards, data):
    hands, centre = cards
    order, before = data.draw(st.permutations(range(len(hands)))), points(hands, centre)
    assert points([hands[seat] for seat in order], centre) == [before[seat] for seat in order]


def test_the_deal_goes_round_the_seats_in_order():
    game = play(tr.new_game("highlow-cross", first_dealer=2), "pile 1, pile 1, pile 1")
    assert [each.turn for each in game.history()] == [2, 3, 0, 1]
    assert game.view(0).zone("stock") == tr.ZoneView("stock", None, "pile", 50, (), ())


def test_one_point_is_enough_to_beat_the_house():
    game = play_round("4H 3C 2H 3D", "3S", rounds=1)  # 7 + 0 - 5 + 0
    assert (game.scores, game.winners) == ((2,), (0,))
    assert game.rules.winners(attrs.evolve(game.state, scores=(1,))) == [0]
