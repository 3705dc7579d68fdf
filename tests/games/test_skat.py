from random import Random

import pytest

import trickrules as tr
from tests.games.support import choices, dealt, refusal
from tests.support import play, play_cards, texts
from trickrules.analysis import solve
from trickrules.games.skat import Contract, Skat, matadors, score_game

# Seat 0 deals, so seat 1 is forehand and seat 2 middlehand. The skat is 7D 8D.
HANDS = [
    "JS AC TC KC QC 9C 8C 7C 9D QD",
    "JD AS TS KS QS 9S 8S 7S AD TD",
    "JC JH AH TH KH QH 9H 8H 7H KD",
]
# Forehand has the four jacks and the top of two suits, and takes every trick. The skat is 7D 8D.
LAYDOWN = [
    "QC 9C 8C 7C AH TH KH QH 9H 8H",
    "JC JS JH JD AC TC KC AS TS KS",
    "QS 9S 8S 7S 7H AD TD KD QD 9D",
]
FOREHAND_PLAYS = "pass, pass, bid 18"


def after(calls, hands=HANDS, **options):
    game = dealt(Skat(**options), hands)
    return play(game, calls) if calls else game


def played_out(game):
    """Forehand leads from the top, and the others throw their first card."""
    while game.state.deal.number == 0:
        top = [a for a in game.legal_actions if a.card.rank is tr.Rank.JACK]
        game = game.apply((top or game.legal_actions)[0])
    return game


def test_ten_cards_each_are_dealt_from_32_and_two_are_the_skat():
    view = after("").view(None)
    assert [view.zone("hand", seat).count for seat in range(3)] == [10] * 3
    assert (view.zone("stock").count, view.zone("stock").cards) == (2, ())


def test_a_bid_is_any_value_that_a_game_can_have():
    values = [action.value for action in after("").legal_actions[1:]]
    assert values[:14] == [18, 20, 22, 23, 24, 27, 30, 33, 35, 36, 40, 44, 45, 46]
    assert (len(values), values[-4:]) == (63, [204, 216, 240, 264])


def test_middlehand_bids_to_forehand_and_then_rearhand_to_whoever_is_left():
    game = after("bid 18, yes, bid 20, pass, bid 22, yes, pass")
    assert [called.seat for called in game.state.auction] == [2, 1, 2, 1, 0, 2, 0]
    assert (game.turn, choices(game)) == (2, "take, hand")


def test_a_bid_must_be_answered_and_the_next_must_be_higher():
    assert choices(after("bid 24")) == "pass, yes"
    assert refusal(after("bid 24"), "bid 27")[0] == "must_answer"
    assert refusal(after("bid 24, yes"), "bid 24") == (
        "bid_not_higher",
        "You must bid more than 24, or pass.",
    )


def test_if_both_pass_at_once_forehand_may_bid_18_or_pass():
    game = after("pass, pass")
    assert (game.turn, choices(game)) == (1, "pass, bid 18")
    assert choices(game.apply("bid 18")) == "take, hand"


def test_when_all_pass_the_next_dealer_deals_and_the_deal_does_not_count():
    game = after("pass, pass, pass", deals=1)
    assert (game.is_over, game.view(0).details.dealer, game.score_sheet()) == (False, 1, ())


def test_after_taking_the_skat_two_are_discarded_and_nothing_can_be_announced():
    game = after(f"{FOREHAND_PLAYS}, take")
    assert (game.view(1).zone("hand", 1).count, game.view(0).zone("hand", 1).cards) == (12, ())
    game = play(game, "discard AD, discard TD")
    assert (
        choices(game) == "game C, game S, game H, game D, game grand, game null, game null ouvert"
    )
    assert refusal(game, "game S schneider")[0] == "needs_hand"


@pytest.mark.parametrize(
    ("bid", "calls", "nulls"),
    [
        (23, "take, discard AD, discard TD", ["game null", "game null ouvert"]),
        (24, "take, discard AD, discard TD", ["game null ouvert"]),
        (48, "take, discard AD, discard TD", []),
        (35, "hand", ["game null", "game null ouvert"]),
        (59, "hand", ["game null ouvert"]),
        (60, "hand", []),
    ],
)
def test_a_null_worth_less_than_the_bid_may_not_be_named(bid, calls, nulls):
    game = after(f"bid {bid}, yes, pass, pass, {calls}")
    assert [text for text in texts(game.legal_actions) if "null" in text] == nulls


def test_forehand_leads_whoever_is_the_declarer():
    game = after("bid 18, pass, pass, hand, game H")
    assert (game.turn, game.view(0).details.contract.declarer) == (1, 2)


@pytest.mark.parametrize("game", ["null ouvert", "S ouvert"])
def test_ouvert_lays_the_hand_face_up_before_the_first_lead(game):
    view = after(f"{FOREHAND_PLAYS}, hand, game {game}").view(0)
    assert set(view.zone("hand", 1).cards) == set(tr.parse_cards(HANDS[1]))


@pytest.mark.parametrize(
    ("calls", "value"),
    [
        ("take, discard 7D, discard 8D, game null", 23),
        ("hand, game null", 35),
        ("take, discard 7D, discard 8D, game null ouvert", 46),
        ("hand, game null ouvert", 59),
    ],
)
def test_a_null_ends_at_the_declarers_first_trick_and_loses_twice_its_value(calls, value):
    game = play_cards(after(f"{FOREHAND_PLAYS}, {calls}"), "AD KD 9D")
    assert game.scores == (0, -2 * value, 0)
    assert not game.view(None).details.last_result.is_made


@pytest.mark.parametrize(
    ("calls", "points"),
    [
        ("take, discard 7D, discard 8D, game grand", 7 * 24),  # With 4, game, schneider, schwarz.
        ("hand, game grand", 8 * 24),
        ("hand, game grand schneider", 9 * 24),
        ("hand, game grand schwarz", 10 * 24),
        ("hand, game grand ouvert", 11 * 24),
        ("hand, game C", 11 * 12),  # With 7, as far as the king of clubs.
    ],
)
def test_only_the_declarer_scores_the_games_value(calls, points):
    assert played_out(after(f"{FOREHAND_PLAYS}, {calls}", LAYDOWN)).scores == (0, points, 0)


def test_the_skat_counts_for_matadors():
    hands = [LAYDOWN[0], LAYDOWN[1].replace("JS", "7D"), LAYDOWN[2]]  # The skat is JS 8D.
    game = play(dealt(Skat(), hands, "JS 8D"), f"{FOREHAND_PLAYS}, hand, game grand")
    # Seat 1 loses only the seven of diamonds, led last: with 4, game, hand, schneider.
    for card in ["JC", "JH", "JD", "AC", "TC", "KC", "AS", "TS", "KS", "7D"]:
        game = game.apply(card)
        for _ in range(2):
            game = game.apply(min(game.legal_actions, key=lambda action: action.card.rank))
    assert game.scores == (0, 7 * 24, 0)


@pytest.mark.parametrize(
    ("held", "count"),
    [("YYN", 2), ("YNY", 1), ("NNNY", -3), ("NY", -1), ("NNNN", -4), ("Y" * 11, 11)],
)
def test_matadors_are_the_run_from_the_top_that_is_held_or_lacking(held, count):
    assert matadors(letter == "Y" for letter in held) == count


@pytest.mark.parametrize(
    ("announced", "bid", "points", "tricks", "score"),
    [
        (None, 18, 61, 5, 20),
        (None, 18, 60, 5, -40),
        (None, 18, 89, 7, 20),
        (None, 18, 90, 7, 30),
        (None, 18, 31, 2, -40),
        (None, 18, 30, 2, -60),
        (None, 18, 120, 9, 30),
        (None, 18, 120, 10, 40),
        (None, 18, 4, 0, -80),
        (None, 22, 80, 6, -60),  # Overbid: 30 is the lowest multiple of 10 that reaches 22.
        (None, 30, 95, 8, 30),  # Schneider saves it.
        (None, 44, 20, 1, -100),
        ("", 18, 61, 5, 30),
        ("schneider", 18, 90, 8, 50),
        ("schneider", 18, 89, 8, -100),
        ("schneider", 18, 120, 10, 60),
        ("schwarz", 18, 120, 9, -140),
        ("ouvert", 18, 120, 10, 80),
    ],
)
def test_the_value_of_hearts_with_one(announced, bid, points, tricks, score):
    is_hand = announced is not None
    game = Contract(
        declarer=0,
        trump=tr.Suit.HEARTS,
        kind="H",
        announced=announced or "",
        is_hand=is_hand,
        bid=bid,
    )
    assert score_game(game, 1, points, tricks, 10 - tricks).points == score


def test_a_score_says_whether_the_matadors_were_held():
    calls = f"{FOREHAND_PLAYS}, take, discard AD, discard TD, game grand"
    facts = {"tricks_won": [3, 3, 3], "points": [30, 50, 15], "leader": 1}
    game = play_cards(tr.set_up(Skat(), ["JC", "JS", "7H"], calls=calls, **facts), "JS 7H JC")
    assert "71 card points of 120, without 1." in tr.say(
        game.view(0).details.last_result, rules=Skat()
    )
    assert game.scores == (0, 2 * 24, 0)


def test_the_discards_count_as_the_declarers_card_points():
    def score(discards):
        calls = f"{FOREHAND_PLAYS}, take, discard {discards[0]}, discard {discards[1]}, game grand"
        # Seat 1 takes the last trick, of 4 points, and has 40 before it.
        points = [40, 40, 36 - sum({"A": 11, "T": 10}.get(card[0], 0) for card in discards)]
        facts = {"tricks_won": [3, 3, 3], "points": points, "leader": 1}
        return play_cards(tr.set_up(Skat(), ["JS", "JC", "7H"], calls=calls, **facts), "JC 7H JS")

    assert score(["AD", "TD"]).scores[1] == 48
    assert score(["AD", "7D"]).scores[1] == -96


def test_the_defenders_are_a_side_for_the_deal_and_not_for_the_match():
    game = after(f"{FOREHAND_PLAYS}, hand, game grand", LAYDOWN)
    assert (game.view(0).details.sides, game.sides) == (((0, 2), (1,)), ((0,), (1,), (2,)))
    result = played_out(game).view(0).details.last_result
    assert (result.sides, result.taken, result.is_made) == (((0, 2), (1,)), 10, True)
    assert tr.say(result, names=["Ann", "Bo", "Cy"], rules=game.rules) == (
        "The contract, grand hand by Bo, is made: 120 card points of 120, with 4. "
        "Points: 0 for Ann and Cy; 8 × 24 = 192 for Bo."
    )


def best_for_the_declarer(game, declarer):
    if game.is_over:
        return game.scores[declarer]
    scores = [best_for_the_declarer(game.apply(action), declarer) for action in game.legal_actions]
    return max(scores) if game.turn == declarer else min(scores)


@pytest.mark.parametrize("seed", range(12))
def test_solve_has_the_defenders_play_together(seed):
    game, rng = tr.new_game("skat", deals=1, seed=seed), Random(seed)
    game = play(game, f"{FOREHAND_PLAYS}, hand, game {rng.choice(['C', 'H', 'grand'])}")
    for _ in range(18 + seed % 3):
        game = game.apply(rng.choice(game.legal_actions))
    assert {action: end.points[1] for action, end in solve(game).items()} == {
        action: best_for_the_declarer(game.apply(action), 1) for action in game.legal_actions
    }


@pytest.mark.parametrize("seed", range(24))
def test_legal_cards_and_card_points_are_openspiels(seed):
    pyspiel = pytest.importorskip("pyspiel")
    rng, theirs = Random(seed), pyspiel.load_game("skat").new_initial_state()
    cards = [tr.Card.parse(rank + suit) for suit in "DHSC" for rank in "789QKTAJ"]
    deck = rng.sample(range(32), 32)
    for number in deck:
        theirs.apply_action(number)
    # OpenSpiel deals in packets: three each, the skat, four each, and three each.
    owners = "000111222ss000011112222000111222"
    held = {
        o: [cards[n] for n, owner in zip(deck, owners, strict=True) if owner == o] for o in "012s"
    }
    kind = ["D", "H", "S", "C", "grand", "null"][seed % 6]
    theirs.apply_action(33 + seed % 6)
    rules = Skat(first_dealer=2, deals=1)
    game = tr.Game.new(rules, decks=[rules.stack([held[o] for o in "012"])])
    game = play(game, f"{FOREHAND_PLAYS}, take")
    while not game.is_over:
        if game.state.hand(0) and "game C" in texts(game.legal_actions):
            game = game.apply(f"game {kind}")
        assert game.turn == theirs.current_player()
        assert {a.card for a in game.legal_actions} == {cards[n] for n in theirs.legal_actions()}
        action = rng.choice(game.legal_actions)
        game = game.apply(action)
        theirs.apply_action(cards.index(action.card))
    if kind != "null":
        # It pays the declarer its card points less 60, over 120.
        assert 120 - sum(game.state.play.points[1:]) == round(120 * theirs.returns()[0]) + 60
