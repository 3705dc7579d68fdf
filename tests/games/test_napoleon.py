from random import Random

import pytest

import trickrules as tr
from tests.games.support import choices, dealt, refusal
from tests.support import play, play_cards, texts
from trickrules.bots import TrickBot
from trickrules.games.napoleon import Napoleon, terms

# Seat 0 deals, and seat 1 calls first. The widow is 2D 3D TD.
HANDS = [
    "2S 3S 4S 5S 6S 7S 8S 9S 4D 5D",
    "AH KH QH JH TH 9H 8H 7H JD AC",
    "AS KS QS JS TS 2H 3H 2C 6D 7D",
    "RJ 4H 3C 4C 5C 6C 7C 8C 8D 9D",
    "5H 6H 9C TC JC QC KC QD KD AD",
]
WINS = "bid 13 H, pass, pass, pass, pass"
LOW_DISCARDS = "discard 2D, discard 3D, discard 7H"


def after(calls, hands=HANDS, **options):
    game = dealt(Napoleon(**options), hands)
    return play(game, calls) if calls else game


def calling(card, discards=LOW_DISCARDS, **options):
    return after(f"{WINS}, call {card}, {discards}", **options)


def test_ten_cards_each_are_dealt_from_53_and_three_are_the_widow():
    view = after("").view(None)
    assert set(view.rules.pack) == {*tr.PACK_52, tr.Card.parse("RJ")}
    assert ([view.zone("hand", n).count for n in range(5)], view.zone("stock").count) == (
        [10] * 5,
        3,
    )


def test_a_bid_is_higher_by_its_number_and_then_by_its_suit():
    assert texts(after("").legal_actions)[:3] == ["pass", "bid 12 C", "bid 12 D"]
    assert choices(after("bid 19 H")) == "pass, bid 19 S, bid 20 C, bid 20 D, bid 20 H, bid 20 S"
    assert refusal(after("bid 13 H"), "bid 13 D") == (
        "bid_not_higher",
        "That bid is not higher than 13 H.",
    )


def test_a_seat_that_passed_may_bid_later_and_four_passes_end_the_auction():
    game = after("pass, bid 12 C, pass, pass, pass, bid 12 S, pass, pass, pass")
    assert refusal(game, "call AS")[0] == "bidding_not_over"
    game = game.apply("pass")
    assert (game.turn, len(game.legal_actions), refusal(game, "pass")[0]) == (
        1,
        53,
        "must_call_a_card",
    )


def test_when_all_pass_the_next_dealer_deals_and_the_deal_does_not_count():
    game = after("pass, pass, pass, pass, pass", deals=1)
    assert (game.is_over, game.view(0).details.dealer, game.score_sheet()) == (False, 1, ())


def test_napoleon_takes_the_widow_unseen_discards_three_and_leads():
    game = after(f"pass, {WINS}, call AC")
    assert (game.view(2).zone("hand", 2).count, game.view(0).zone("hand", 2).cards) == (13, ())
    game = play(game, "discard 2D, discard 3D, discard 6D")
    assert (game.turn, game.view(0).details.phase) == (2, "play")


def test_only_discarded_picture_cards_are_shown():
    game = calling("AS", "discard 2D, discard 3D, discard TD")
    assert (
        texts(game.view(0).zone("discard", 1).cards),
        game.view(0).zone("discard", 1).count,
    ) == (["TD"], 3)
    assert texts(game.events(None))[0] == "Seat 1 discards TD face up."
    for seed in range(20):
        hidden = tr.Game.sample(game.view(0), Random(seed)).state.deal.discards[1][1:]
        assert all(card.is_joker or card.rank < tr.Rank.TEN for card in hidden)


def test_only_the_adjutant_knows_the_sides_until_the_card_is_played():
    game, unknown, known = calling("AS"), ((0,), (1,), (2,), (3,), (4,)), ((0, 3, 4), (1, 2))
    viewers = (0, 1, 2, 3, 4, None)
    assert [game.view(n).details.sides for n in viewers] == [
        unknown,
        unknown,
        known,
        *[unknown] * 3,
    ]
    game = play_cards(game, "AC 2C 3C 9C 4D AH 2H 4H 5H 2S JD 6D 8D QD 5D KH 3H 4C 6H 3S QH AS")
    assert {game.view(seat).details.sides for seat in viewers} == {known}


def test_only_napoleon_knows_that_it_holds_the_card_itself():
    game = calling("TD")
    assert game.view(1).details.sides == ((0, 2, 3, 4), (1,))
    assert len(game.view(0).details.sides) == 5


def test_a_bot_chooses_alike_whoever_else_is_the_adjutant():
    swapped = [*HANDS[:2], HANDS[2].replace("AS", "3C"), HANDS[3].replace("3C", "AS"), HANDS[4]]
    views = [calling("AS", hands=hands).view(1) for hands in (HANDS, swapped)]
    assert views[0] == views[1]
    assert len({TrickBot(budget=2000)(view, Random(1)) for view in views}) == 1


def test_playing_the_joker_shows_no_void():
    view = play_cards(calling("AS"), "JD 6D RJ").view(0)
    hands = [tr.Game.sample(view, Random(seed)).state.hand(3) for seed in range(10)]
    assert any(card.suit == "D" for hand in hands for card in hand)


def test_a_joker_that_is_led_calls_for_trumps():
    hands = [
        HANDS[0],
        HANDS[1].replace("AC", "RJ"),
        HANDS[2],
        HANDS[3].replace("RJ", "AC"),
        HANDS[4],
    ]
    game = play_cards(calling("AS", hands=hands), "RJ")
    assert choices(game) == "play 2H, play 3H"
    assert refusal(game, "AS")[1] == "You must follow with a trump: play 2H or 3H."


@pytest.mark.parametrize(
    ("trick", "winner", "reason"),
    [
        ("RJ JH AS JD 2H", "AS", "mighty"),
        ("RJ JH AH JD 2H", "RJ", "joker_led"),
        ("3C RJ 4C 5D 6S", "4C", "suit_led"),
        ("AH JD JH KH 2H", "JH", "jack_of_trumps"),
        ("AD 2D JD KD 3D", "JD", "other_jack"),
        ("3C AH JD 4C 5C", "JD", "other_jack"),
        ("AC KC 2C JC 3C", "2C", "same_two"),
        ("AH KH 2H QH 3H", "2H", "same_two"),
        ("3S AS 2S 4S 5S", "AS", "mighty"),
        ("AC KC 2C RJ 3C", "AC", "suit_led"),
        ("AC KC 2C 3D 3C", "AC", "suit_led"),
        ("AC 3H 2C 4H JS", "4H", "trump"),
        ("3S AS QH 4S 5S", "AS", "mighty"),
    ],
)
def test_who_wins_a_trick_with_hearts_as_trump(trick, winner, reason):
    ranking, cards = terms(tr.Suit.HEARTS, False, 5).then.ranking, tr.parse_cards(trick)
    assert (str(cards[ranking.winner(cards)]), ranking.reason(cards)) == (winner, reason)


@pytest.mark.parametrize(("trick", "winner"), [("3S AS QH JC 5S", 2), ("3S KS QH 4S 5S", 1)])
def test_with_yoromeki_the_queen_of_hearts_wins_only_a_trick_with_the_mighty(trick, winner):
    assert terms(tr.Suit.CLUBS, True, 5).ranking.winner(tr.parse_cards(trick)) == winner


def test_a_two_has_no_power_in_the_first_trick():
    hands = [HANDS[0].replace("2S", "3C"), *HANDS[1:3], HANDS[3].replace("3C", "2S"), HANDS[4]]
    game = calling("AS", hands=hands)
    assert play_cards(game, "AC 2C 4C 9C 3C").turn == 1
    assert play_cards(game, "AH 3H 4H 5H 3S AC 2C 4C 9C 3C").turn == 2


@pytest.mark.parametrize(
    ("bid", "called", "scores"),
    [
        (14, "AS", (-1, 2, 1, -1, -1)),
        (15, "AS", (1, -2, -1, 1, 1)),
        (12, "AH", (-1, 4, -1, -1, -1)),
        (13, "AH", (1, -4, 1, 1, 1)),
        (13, "TD", (1, -4, 1, 1, 1)),  # It was discarded, and counts for the allies.
    ],
)
def test_the_score(bid, called, scores):
    """Napoleon has 12 picture cards before the last trick, in which seat 2 takes 2."""
    calls = (
        f"bid {bid} H, pass, pass, pass, pass, call {called}, discard TD, discard 2D, discard 3D"
    )
    facts = {"tricks_won": [1, 6, 0, 1, 1], "points": [1, 12, 0, 2, 2], "leader": 1}
    game = tr.set_up(Napoleon(), ["3S", "AH", "AS", "3C", "4C"], calls=calls, **facts)
    assert play_cards(game, "AH AS 3C 4C 3S").scores == scores


def test_it_speaks_japanese_in_the_players_own_terms():
    game, names = play_cards(calling("AS"), "JD 6D 8D QD 4D"), ["春", "夏", "秋", "冬", "空"]
    said = [
        tr.say(each, names=names, language="ja", rules=game.rules)
        for each in (game.events(0)[-1], game.view(0).details)
    ]
    assert said[0] == "夏がJ♦でトリックを取りました。裏ジャックです。"
    assert all(
        word in said[1] for word in ("宣言：夏の「♥で13枚」", "副官カードはA♠", "絵札：春 0枚")
    )
    text = tr.rules_text(Napoleon, language="ja")
    assert all(word in text for word in ("連合軍", "マイティ", "正ジャック", "セイム2"))
