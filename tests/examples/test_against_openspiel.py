"""The trick games, played in step with OpenSpiel's.

OpenSpiel's `apply_action` does not check legality, so the legal actions are compared each time.
"""

from collections import Counter
from random import Random

import pytest

import trickrules as tr
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre, NameTrump
from trickrules.games.hearts import Hearts
from trickrules.games.spades import Spades
from trickrules.tricks import Discard, Pass, Play
from trickrules_example.oh_hell import Bid, OhHell

DEALS = 150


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


def spades_number(action):
    if isinstance(action, Play):
        return 13 * "CDHS".index(action.card.suit) + action.card.rank - 2
    return 52 + action.tricks


def test_spades(pyspiel):
    rng, spiel, seen = Random(0), pyspiel.load_game("spades"), Counter()
    for number in range(DEALS):
        # OpenSpiel's seat 0 is our dealer's left.
        deck, first = rng.sample(tr.PACK_52, 52), number % 4
        rules = Spades(first_dealer=(first - 1) % 4, nil_helps_partner=True)  # As OpenSpiel plays.
        game = tr.Game.new(rules, seed=0, decks=[deck])
        theirs, is_broken = spiel.new_initial_state(), False
        for card in deck:
            theirs.apply_action(spades_number(Play(card)))
        while not theirs.is_terminal():
            assert game.turn == (theirs.current_player() + first) % 4
            expected, legal = theirs.legal_actions(), game.legal_actions
            if is_broken and game.step % 4 == 0:  # OpenSpiel never counts spades as broken.
                expected = sorted(spades_number(Play(c)) for c in game.state.hand(game.turn))
            assert sorted(map(spades_number, legal)) == expected
            # High bids seldom make, so most deals have low ones.
            action = rng.choice(legal[:5] if game.step < 4 and number % 5 else legal)
            is_broken |= isinstance(action, Play) and action.card.suit == "S"
            game = game.apply(action)
            theirs.apply_action(spades_number(action))
        assert [game.scores[(seat + first) % 4] for seat in range(4)] == theirs.returns()
        seen.update(
            "nil made" if points >= 100 else "made" if points > 0 else "failed"
            for points in game.scores
        )
    assert len(seen) == 3


EUCHRE_PASS, EUCHRE_ALONE, EUCHRE_WITH_PARTNER = 24, 29, 30


def euchre_number(action):
    if isinstance(action, Pass):
        return EUCHRE_PASS
    if isinstance(action, NameTrump):
        return 25 + "CDHS".index(action.trump)
    return card_number(action.card) - 4 * 7


def test_euchre(pyspiel):
    rng, seen = Random(0), Counter()
    for number in range(DEALS + 100):
        dealer, is_stuck, deck = number % 4, number % 3 > 0, rng.sample(Euchre.pack, 24)
        rules = Euchre(first_dealer=dealer, stick_the_dealer=is_stuck)
        game = tr.Game.new(rules, seed=0, decks=[deck])
        theirs = pyspiel.load_game("euchre", {"stick_the_dealer": is_stuck}).new_initial_state()
        theirs.apply_action(dealer)
        # OpenSpiel deals to the dealer first, and we last.
        for place in [*(n - n % 4 + (n - 1) % 4 for n in range(20)), 20]:
            theirs.apply_action(euchre_number(Play(deck[place])))
        alone = None
        while not theirs.is_terminal():
            if EUCHRE_ALONE in theirs.legal_actions():  # It asks what our call has already said.
                theirs.apply_action(EUCHRE_ALONE if alone else EUCHRE_WITH_PARTNER)
            # It does not let the dealer discard the card picked up.
            legal = [action for action in game.legal_actions if action != Discard(deck[20])]
            assert game.turn == theirs.current_player()
            assert sorted(set(map(euchre_number, legal))) == theirs.legal_actions()
            action = Pass() if Pass() in legal and rng.random() < 0.7 else rng.choice(legal)
            alone = getattr(action, "alone", alone)
            game = game.apply(action)
            theirs.apply_action(euchre_number(action))
        lead = game.scores[0] - game.scores[1]
        assert (game.state.deal.number, [lead, -lead] * 2) == (1, theirs.returns())
        seen[abs(lead)] += 1
    assert set(seen) == {0, 1, 2, 4} and seen.total() - seen[0] >= DEALS


BRIDGE_BIDS = [f"bid {level} {trump}" for level in range(1, 8) for trump in (*"CDHS", "NT")]
BRIDGE_CALLS = {text: 52 + n for n, text in enumerate(["pass", "double", "redouble", *BRIDGE_BIDS])}
VULNERABLE = ["", "NS", "EW", "NSEW", "NS", "EW", "NSEW", ""]
VULNERABLE += ["EW", "NSEW", "", "NS", "NSEW", "", "NS", "EW"]


def bridge_number(action):
    return card_number(action.card) if isinstance(action, Play) else BRIDGE_CALLS[str(action)]


def modest_call(legal, rng):
    """Random calls end in seven of something. These stay low, and are often doubled."""
    stakes = [call for call in legal if "double" in str(call)]
    if stakes and rng.random() < 0.25:
        return stakes[0]
    return legal[0] if rng.random() < 0.6 else rng.choice(legal[:7])


def test_bridge(pyspiel):
    rng, seen = Random(0), Counter()
    for number in range(DEALS + 200):
        # OpenSpiel's seat 0 is our dealer, and gets the first card.
        deck, dealer, vulnerable = rng.sample(tr.PACK_52, 52), number % 4, VULNERABLE[number % 16]
        settings = {
            "use_double_dummy_result": False,
            "dealer_vul": "NE"[dealer % 2] in vulnerable,
            "non_dealer_vul": "EN"[dealer % 2] in vulnerable,
        }
        theirs = pyspiel.load_game("bridge", settings).new_initial_state()
        for place in range(52):
            theirs.apply_action(card_number(deck[place - place % 4 + (place - 1) % 4]))
        game = tr.Game.new(Bridge(first_board=number + 1, boards=1), seed=0, decks=[deck])
        while not theirs.is_terminal():
            legal = game.legal_actions
            assert game.turn == (theirs.current_player() + dealer) % 4
            assert sorted(map(bridge_number, legal)) == theirs.legal_actions()
            is_steered = Pass() in legal and number % 7
            action = modest_call(legal, rng) if is_steered else rng.choice(legal)
            game = game.apply(action)
            theirs.apply_action(bridge_number(action))
        assert game.is_over
        assert [game.scores[(seat + dealer) % 4] for seat in range(4)] == theirs.returns()
        result = game.view(None).details.last_result
        if contract := result.contract:
            seen[result.is_made, contract.doubled, "NE"[contract.declarer % 2] in vulnerable] += 1
    assert len(seen) == 2 * 3 * 2, "made and failed, at each stake, vulnerable and not"
    assert DEALS <= seen.total() < DEALS + 200, "some boards should be passed out"
