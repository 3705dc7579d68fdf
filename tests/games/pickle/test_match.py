import attrs

import trickrules as tr
from tests.support import play, play_cards, texts
from trickrules.games.pickle import Pickle

CLUBS = "2C 3C 4C 5C 6C 7C 8C 9C TC JC"
DIAMONDS = CLUBS.replace("C", "D")
HEARTS = CLUBS.replace("C", "H")
SPADES = CLUBS.replace("C", "S")


def lowest_cards(game, count):
    for _ in range(count):
        game = game.apply(game.legal_actions[0])
    return game


def sweep(bid, **options):
    """Seat 1 holds all the trumps, and takes every trick."""
    rules = Pickle(**{"players": 2} | options)
    hands = [CLUBS, SPADES, DIAMONDS, HEARTS][: rules.players]
    game = tr.Game.new(rules, seed=0, decks=[rules.stack(hands), rules.stack(hands, dealer=1)])
    game = play(game, f"bid {bid} S" + ", pass" * (rules.players - 1))
    return lowest_cards(game, 10 * rules.players)


def test_the_last_card_scores_the_deal_and_the_deal_moves_left():
    game = sweep(7)
    assert texts(game.events(0)) == [
        "Seat 0 plays JC.",
        "Seat 1 wins the trick with JS.",
        "The contract, 7 S by seat 1, is made with 10 tricks. "
        "Points: 0 for seat 0; 5 × 7 + 2 × 3 = 41 for seat 1. Totals: 0 / 41.",
        "Deal 2: seat 1 deals.",
        f"Seat 0 is dealt {CLUBS}.",
    ]
    assert (game.turn, game.winners) == (0, ())
    for later in (game, play(game, "pass, pass"), play(game, "bid 4 C, pass, play 2C")):
        assert [texts(zone.cards) for zone in later.view(None).recap] == [["JS", "JC"]]
        assert later.view(None).details.last_result.tricks_won == (0, 10)


def test_the_last_event_names_the_winner():
    game = sweep(8, start_scores=[299, 250])
    assert str(game.events(None)[-1]) == "Seat 1 wins. Final scores: 299 / 300."
    assert game.view(0).details.phase == "over"


def test_partners_win_together():
    game = sweep(10, players=4, partners=True, target=100)
    assert str(game.events(None)[-1]) == "Seats 1 and 3 win. Final scores: 0 / 100 / 0 / 100."


def split_deal(start_scores, last_card="9S"):
    """Seat 1 bids 10 in no trump and takes nothing. Seats 2 and 0 take five tricks each."""
    tricks = [
        "2H AH 3H",  # Seat 1 leads, and seat 2 takes an ace: 4.
        "9C 2C 2S",  # Seat 2 leads these four.
        "8C 3C 3S",
        "7C 4C 4S",
        "6C 8H 6S",
        "2D AD 7S",  # Seat 2 leads, and seat 0 takes an ace: 4.
        "9D 8S 3D",  # Seat 0 leads the rest, in which only the last card can count.
        "8D 4H 4D",
        "7D 6H 7H",
        f"6D 9H {last_card}",
    ]
    leaders = [1, 2, 2, 2, 2, 2, 0, 0, 0, 0]
    hands = [[], [], []]
    for leader, trick in zip(leaders, tricks, strict=True):
        for place, card in enumerate(trick.split()):
            hands[(leader + place) % 3].append(card)
    rules = Pickle(players=3, start_scores=start_scores)
    game = play(tr.Game.new(rules, decks=[rules.stack(hands)]), "bid 10 NT, pass, pass")
    return play_cards(game, " ".join(tricks))


def test_a_tie_at_the_target_goes_to_the_captured_cards_which_add_no_score():
    game = split_deal([280, 0, 280], last_card="JS")
    assert texts(game.events(None))[2:] == [
        "The contract, 10 NT by seat 1, fails with 0 tricks. "
        "Points: 5 × 5 = 25 for seat 0; 0 for seat 1; 5 × 5 = 25 for seat 2. "
        "Totals: 305 / 0 / 305.",
        "The lead is tied, so the captured cards decide: 5 for seat 0; 4 for seat 2.",
        "Seat 0 wins. Final scores: 305 / 0 / 305.",
    ]


def test_a_tie_in_the_tie_break_is_told_before_the_next_deal():
    assert texts(split_deal([275, 299, 275]).events(None))[3:] == [
        "The lead is tied, so the captured cards decide: 4 for seat 0; 4 for seat 2.",
        "Deal 2: seat 1 deals.",
    ]


def test_the_match_opens_with_the_deal_and_no_tricks():
    rules = Pickle(players=2)
    game = tr.Game.new(rules, decks=[rules.stack([CLUBS, SPADES])])
    assert texts(game.events(1)) == ["Deal 1: seat 0 deals.", f"Seat 1 is dealt {SPADES}."]
    assert game.view(1).details.tricks_won == (0, 0)


def test_a_deal_is_scored_once_only():
    game = play(sweep(7), "bid 4 C, pass, play 2C")
    assert texts(game.events(None)) == ["Seat 0 plays 2C."]


def test_a_result_counts_one_trick_in_the_singular():
    result = attrs.evolve(sweep(7).view(0).details.last_result, taken=1)
    assert str(result).startswith("The contract, 7 S by seat 1, fails with 1 trick.")
