from random import Random

import pytest

import trickrules as tr
from tests.games.support import choices, refusal
from tests.support import play, play_cards, texts
from trickrules.games.tarot import Tarot

PACK = Tarot.pack


def cards(text):
    return tr.parse_cards(text, pack=PACK)


def trumps(low, high):
    return " ".join(f"T{number}" for number in range(low, high + 1))


def suit(letter, without=""):
    return " ".join(rank + letter for rank in "A23456789TJNQK" if rank not in without)


def after(calls, hands, chien="", **options):
    """A deal by seat 0 with these cards, in which the others fill the hands in the pack's order."""
    named, chien = [cards(hand) for hand in hands], cards(chien)
    rest = (card for card in PACK if card not in sum(named, chien))
    full = [hand + tuple(next(rest) for _ in range(18 - len(hand))) for hand in named]
    game = tr.Game.new(Tarot(**options), seed=0, decks=[Tarot().stack(full) + chien])
    return play(game, calls) if calls else game


# Seat 1 leads. Seat 2 has no clubs, and seat 3 has neither clubs nor trumps.
MIXED = [
    f"{suit('C', 'AK')} T1 T2 T3 T4 T6 T20",
    f"AC KC EX {trumps(10, 19)} AD 2D 3D 4D 5D",
    f"T5 T7 T9 T21 {suit('H')}",
    f"{suit('S')} 6D 7D 8D 9D",
]
CHIEN = "TD JD ND QD KD T8"
SANS = "garde sans, pass, pass, pass"


def test_the_pack_has_78_cards_and_the_other_52_are_the_standard_ones():
    own = set(PACK) - set(tr.PACK_52)
    assert (len(set(PACK)), set(texts(own))) == (
        78,
        {"NC", "ND", "NH", "NS", "EX", *trumps(1, 21).split()},
    )
    view = tr.new_game("tarot").view(None)
    assert ([view.zone("hand", n).count for n in range(4)], view.zone("stock").count) == (
        [18] * 4,
        6,
    )


def test_each_seat_calls_once_and_higher_than_the_last():
    game = after("garde", MIXED, CHIEN)
    assert choices(game) == "pass, garde sans, garde contre"
    assert refusal(game, "petite") == ("bid_not_higher", "That bid is not higher than garde.")
    details = play(game, "pass, garde contre, pass").view(0).details
    assert (details.contract.declarer, details.to_play, details.sides) == (3, 1, ((0, 1, 2), (3,)))


def test_when_all_pass_the_next_dealer_deals_and_the_deal_does_not_count():
    game = after("pass, pass, pass, pass", MIXED, CHIEN, deals=1)
    assert (game.is_over, game.view(0).details.dealer, game.score_sheet()) == (False, 1, ())


@pytest.mark.parametrize("bid", ["petite", "garde"])
def test_after_petite_or_garde_everyone_sees_the_chien_go_to_the_taker(bid):
    view = after(f"{bid}, pass, pass, pass", MIXED, CHIEN).view(None)
    assert (set(view.zone("hand", 1).cards), view.zone("hand", 1).count) == (set(cards(CHIEN)), 24)


@pytest.mark.parametrize("bid", ["garde sans", "garde contre"])
def test_after_a_higher_bid_nobody_sees_the_chien(bid):
    view = after(f"{bid}, pass, pass, pass", MIXED, CHIEN).view(1)
    assert (view.details.phase, view.zone("stock").count, view.zone("stock").cards) == (
        "play",
        6,
        (),
    )


def test_no_king_or_bout_is_discarded_and_no_trump_while_there_is_another_card():
    game = after("petite, pass, pass, pass", MIXED, CHIEN)
    assert {action.card for action in game.legal_actions} == set(
        cards("AC AD 2D 3D 4D 5D TD JD ND QD")
    )
    assert [refusal(game, card)[0] for card in ("KD", "EX", "T8")] == ["no_kings_or_bouts"] * 2 + [
        "no_trumps_yet"
    ]


def test_a_trump_that_must_be_discarded_is_shown_and_samples_go_by_it():
    game = after("petite, pass, pass, pass", ["", trumps(1, 18), "", ""], "KC KD 2S 3S 4S 5S")
    game = play(game, "discard 2S, discard 3S, discard 4S, discard 5S")
    assert choices(game) == ", ".join(f"discard T{number}" for number in range(2, 19))
    view = play(game, "discard T2, discard T3").view(0)
    assert texts(view.zone("discard", 1).cards) == ["T2", "T3"]
    for seed in range(5):
        hand = tr.Game.sample(view, Random(seed)).state.hand(1)
        assert all(card.suit not in tuple(tr.Suit) or card.rank is tr.Rank.KING for card in hand)


def test_a_sample_never_has_a_king_a_bout_or_a_hidden_trump_among_the_discards():
    game = after("petite, pass, pass, pass", MIXED, CHIEN)
    view = play(game, ",".join(f"discard {card}" for card in cards("AD 2D 3D 4D 5D TD"))).view(0)
    for seed in range(20):
        state = tr.Game.sample(view, Random(seed)).state
        assert set(cards("KD T8")) <= set(state.hand(1))
        assert not set(state.deal.discards[1]) & set(cards(f"KC KD KH KS EX {trumps(1, 21)}"))


def test_the_excuse_may_always_be_played():
    game = play_cards(after(SANS, MIXED, CHIEN), "AD T21 6D T1 T5 AS T6")
    assert choices(game).endswith("play T19, play EX")
    assert refusal(game, "AC")[0] == "must_follow_suit"


@pytest.mark.parametrize(
    ("trick", "winner"),
    [
        ("AC 2C AH KH", 1),
        ("TC JC NC 9C", 2),
        ("NC QC JC TC", 1),
        ("QC KC T1 EX", 2),
        ("T14 T13 T15 KS", 2),
        ("EX 2H KS AH", 1),
    ],
)
def test_who_wins_a_trick(trick, winner):
    assert after(SANS, MIXED, CHIEN).state.play.terms.ranking.winner(cards(trick)) == winner


def test_the_excuse_stays_with_its_player_who_pays_half_a_point():
    game = play_cards(after(SANS, MIXED, CHIEN), "EX KH AS T1")
    assert texts(game.events(None))[1:] == ["Seat 0 wins the trick with T1.", "Seat 1 keeps EX."]
    view = game.view(None)
    assert (texts(view.zone("taken", 1).cards), view.zone("taken", 0).count) == (["EX"], 3)
    assert (view.details.takers_points, view.details.defenders_points) == ("4", "10")
    assert "Card points: 4 for seat 1; 10 for the defence." in str(view.details)


def test_a_handful_shows_the_highest_trumps_and_the_excuse_only_if_it_must():
    def shown(hand, size):
        game = after(f"{SANS}, handful {size}", ["", hand, "", ""])
        return set(game.view(0).zone("hand", 1).cards)

    spades = suit("S").split()
    assert shown(" ".join([trumps(1, 12), "EX", *spades[:5]]), 10) == set(cards(trumps(3, 12)))
    assert shown(" ".join([trumps(1, 12), "EX", *spades[:5]]), 13) == set(
        cards(trumps(1, 12) + " EX")
    )


def test_a_handful_is_declared_once_just_before_the_seats_first_card():
    game = play_cards(after(SANS, [MIXED[0], MIXED[2], MIXED[1], MIXED[3]], CHIEN), "AH")
    assert (game.turn, choices(game)[:20]) == (2, "handful 10, play T10")
    assert refusal(game, "handful 13")[0] == "too_few_trumps"
    assert refusal(game.apply("handful 10"), "handful 10")[0] == "handful_too_late"
    assert refusal(play_cards(game, "EX AS T1 2C T5"), "handful 10")[0] == "handful_too_late"


def test_a_position_in_which_the_excuse_could_end_a_slam_needs_the_cards_played():
    hands = ["2C 3C", "T21 EX", "2D 3D", "2H 3H"]
    rest = [card for card in PACK if card not in cards(" ".join(hands))]
    taken = [[], rest[6:], [], []]
    with pytest.raises(tr.SetupError, match="who was dealt T1, so list it in played"):
        tr.set_up(Tarot(), hands, calls="garde sans, pass, pass, pass", taken=taken, leader=1)


def ending(last_tricks, leader, *, bid="garde sans", taker="", tricks=8, declared=()):
    """Seat 1 is the taker, and has these cards among its tricks. The rest of them are low cards.

    The chien is six low cards too. It returns the taker's score for each defender.
    """
    last = [cards(trick) for trick in last_tricks]
    rest = [card for card in PACK if card not in sum(last, cards(taker))]
    rest.sort(key=lambda card: str(card) in ("T1", "T21", "EX") or str(card)[0] in "JNQK")
    rest, count = rest[6:], 4 * tricks - len(cards(taker))
    taken = [rest[count:], [*cards(taker), *rest[:count]], [], []]
    hands = [[trick[(seat - leader) % 4] for trick in last] for seat in range(4)]
    calls = f"{bid}, pass, pass, pass"
    game = tr.set_up(Tarot(), hands, calls=calls, taken=taken, leader=leader, declared=declared)
    game = play_cards(game, " ".join(last_tricks))
    assert game.scores[0] == game.scores[2] == game.scores[3] == -game.scores[1] / 3
    return -game.scores[0]


LOW = ["5S 4S 3S 2S"]
KINGS, QUEENS = "KC KD KH KS", "QC QD QH QS"


@pytest.mark.parametrize(
    ("taker", "stake"),
    [
        # Nine tricks and the chien are 42 cards, which count 21 before their honours.
        (f"{KINGS} {QUEENS}", -(25 + 7)),  # 49 of 56.
        (f"{KINGS} {QUEENS} T21", 25 + 2),  # 53 of 51.
        (f"{KINGS} T21 T1", 25 + 4),  # 45 of 41.
        ("KC KD KH T21 T1", 25),  # 41 of 41.
        ("QC T21 T1 EX", 25),  # 36 of 36.
        ("NC T21 T1 EX", -(25 + 1)),  # 35 of 36.
    ],
)
def test_the_bouts_set_the_points_needed(taker, stake):
    assert ending(LOW, 1, taker=taker) == 4 * stake


@pytest.mark.parametrize(
    ("bid", "stake"), [("petite", 29), ("garde", 58), ("garde contre", 6 * 26)]
)
def test_the_bid_multiplies_and_in_garde_contre_the_chien_is_the_defences(bid, stake):
    assert ending(LOW, 1, bid=bid, taker=f"{KINGS} T21 T1") == stake


def test_petit_au_bout_earns_ten_times_the_multiplier_for_the_side_that_wins_it():
    assert ending(["T1 4S 3S 2S"], 1, taker=f"{KINGS} T21") == 4 * (29 + 10)
    assert ending(["T1 4S 3S 2S"], 0, taker=f"{KINGS} T21 EX", tricks=9) == 4 * (29 - 10)


def test_a_handful_goes_to_the_side_that_wins_the_deal_and_is_not_multiplied():
    assert ending(LOW, 1, taker=f"{KINGS} T21 T1", declared=[(2, "handful 13")]) == 4 * 29 + 30
    assert ending(LOW, 1, taker="NC T21 T1 EX", declared=[(1, "handful 10")]) == -4 * 26 - 20


def test_in_the_last_trick_the_excuse_goes_to_the_winner():
    assert ending(["5S EX 3S 2S"], 1, taker=f"{KINGS} T21") == 4 * 29
    assert ending(["EX 4S 3S 2S"], 1, taker=f"{KINGS} T21 T1", tricks=9) == 4 * 29


def test_an_excuse_that_is_led_to_complete_a_slam_wins_and_the_petit_is_then_au_bout():
    hands = ["", f"EX T1 {trumps(6, 21)}", "", ""]
    for last, bonus in (("T1 EX", 10), ("T6 EX", 0)):
        game = after(SANS, hands)
        leads = [card for card in cards(hands[1])[::-1] if card not in cards(last)]
        for card in (*leads, *cards(last)):
            game = game.apply(f"play {card}")
            while game.state.deal.number == 0 and game.state.play.trick:
                game = game.apply(game.legal_actions[-1])
        assert game.scores[0] == -(4 * (25 + 55 + bonus) + 200)


def test_a_slam_by_the_defence():
    # The taker has only the chien, which counts 3 of the 56 that it needs.
    assert ending(LOW, 0, tricks=0) == -4 * (25 + 53) - 200


def test_a_card_in_the_auction_is_refused_without_taking_a_bid_for_a_verb():
    assert refusal(after("garde", MIXED, CHIEN), "play T5")[1] == "You must make a call first."
