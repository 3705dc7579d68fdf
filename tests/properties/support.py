"""Cards as plain text, and a game as a player meets it.

A card is two letters, such as `TH`, so that no expected value passes through the library's `Card`.
"""

from random import Random

import pytest
from hypothesis import strategies as st

import trickrules as tr
from trickrules.tricks import TrickWon

SUITS = tuple("CDHS")
RANKS = tuple("23456789TJQKA")
JOKERS = ("RJ", "BJ")
PACK_52 = tuple(rank + suit for suit in SUITS for rank in RANKS)
PACK_54 = PACK_52 + JOKERS


def suit(card):
    return None if card in JOKERS else card[1]


def rank(card):
    return "joker" if card in JOKERS else card[0]


def of_suit(letter, cards):
    return [card for card in cards if letter and suit(card) == letter]


def without(cards, unwanted):
    return [card for card in cards if card not in unwanted]


def texts(values):
    return [str(value) for value in values]


def seats_from(first, players):
    """Every seat once, clockwise."""
    return [(first + step) % players for step in range(players)]


# Hypothesis draws what a failure should be shrunk by: the options, the bids, the cards that matter.
# The other cards, and the moves of a long game, come from one drawn seed, which is far quicker.
seeds = st.integers(0, 2**32)
dice = seeds.map(Random)
packs = dice.map(lambda rng: rng.sample(PACK_54, 54))


def shuffled_packs(rng, count):
    return [rng.sample(PACK_54, 54) for _ in range(count)]


def print_briefly(position, printer, cycle):
    """As a class's `_repr_pretty_`, it stops Hypothesis giving each card of a failure a line."""
    printer.text(repr(position))


def accepts(name, **options):
    """Whether a game can be started with these options."""
    try:
        rules = tr.new_game(name, **options).rules
    except tr.SetupError:
        return False
    assert {option: getattr(rules, option) for option in options} == options
    return True


def option_at_fault(name, **options):
    """The option that is named when a game cannot be started with these."""
    with pytest.raises(tr.SetupError) as caught:
        tr.new_game(name, **options)
    return caught.value.refusal.params["option"]


def hand(game, seat):
    return set(texts(game.view(seat).zone("hand", seat).cards))


def legal(game):
    return set(texts(game.legal_actions))


def plays(cards):
    return [f"play {card}" for card in cards]


def playable(game):
    return {action.removeprefix("play ") for action in legal(game) if action.startswith("play ")}


def refusal(game, action, **who):
    """The code with which an action is refused, or `None`."""
    refused = game.check(action, **who)
    return refused and refused.code


def after(game, actions):
    for action in actions:
        game = game.apply(action)
    return game


def details(game):
    return game.view(None).details


def trick_taker(game):
    """The seat that the last action won a trick for, or `None`."""
    return next((event.seat for event in game.events(None) if isinstance(event, TrickWon)), None)
