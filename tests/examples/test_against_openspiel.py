"""The example games, played in step with OpenSpiel's.

OpenSpiel's `apply_action` does not check legality, so the legal actions are compared each time.
"""

from collections import Counter
from random import Random

import pytest

import trickrules as tr
from trickrules_example.hearts import Hearts
from trickrules_example.oh_hell import Bid, OhHell

DEALS = 500


@pytest.fixture(scope="module")
def pyspiel(unavailable):
    try:
        import pyspiel
    except ImportError:
        unavailable("open-spiel is not installed")
    return pyspiel


def card_number(card):
    return 4 * (card.rank - 2) + "CDHS".index(card.suit)


def number_of(action):
    return 52 + action.tricks if isinstance(action, Bid) else card_number(action.card)


def play_in_step(game, theirs, rng):
    """Play one deal on both sides, and return our game after it."""
    while not theirs.is_terminal():
        assert game.turn == theirs.current_player()
        assert sorted(map(number_of, game.legal_actions)) == theirs.legal_actions()
        action = rng.choice(game.legal_actions)
        game = game.apply(action)
        theirs.apply_action(number_of(action))
    return game


def test_oh_hell(pyspiel):
    rng = Random(0)
    for seed in range(DEALS):
        players = rng.randint(3, 7)
        size, dealer = rng.randint(1, 51 // players), rng.randrange(players)
        deck = rng.sample(tr.PACK_52, 52)
        rules = OhHell(players=players, first_dealer=dealer, hand_sizes=(size,))
        theirs = pyspiel.load_game("oh_hell", {"players": players}).new_initial_state()
        theirs.apply_action(size)
        theirs.apply_action(dealer)
        # We deal from the dealer's left. OpenSpiel deals from seat 0, whoever the dealer is.
        for place in range(players * size):
            ours = place - place % players + (place - dealer - 1) % players
            theirs.apply_action(card_number(deck[ours]))
        theirs.apply_action(card_number(deck[players * size]))
        game = tr.Game.new(rules, seed=seed, decks=[deck])
        game = play_in_step(game, theirs, rng)
        assert (game.is_over, list(game.scores)) == (True, theirs.returns())


def test_hearts(pyspiel):
    rng, seen = Random(0), Counter()
    decks = [rng.sample(tr.PACK_52, 52) for _ in range(DEALS)]
    # Now and then seat 0 is dealt nothing but points, so that it is forced to play them.
    for deck in decks[3::20]:
        points = rng.sample([card for card in deck if card.suit == "H" or str(card) == "QS"], 13)
        rest = [card for card in deck if card not in points]
        deck[:] = [points.pop() if place % 4 == 0 else rest.pop() for place in range(52)]

    game = tr.Game.new(Hearts(target=10**6), decks=decks)
    for number, deck in enumerate(decks):
        theirs = pyspiel.load_game("hearts").new_initial_state()
        theirs.apply_action([1, 3, 2, 0][number % 4])  # Of none, left, across and right.
        for card in deck:
            theirs.apply_action(card_number(card))
        before = game.scores
        game = play_in_step(game, theirs, rng)
        change = [now - was for was, now in zip(before, game.scores, strict=True)]
        assert [26 + each for each in change] == theirs.returns()
        seen[sum(change)] += 1
    assert set(seen) == {-26, -78}, "some deals, and not all, should shoot the moon"
