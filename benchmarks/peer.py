"""Oh Hell and Hearts played in step with OpenSpiel, so that its bots can meet ours."""

from collections.abc import Sequence
from random import Random
from time import process_time
from typing import Any

import attrs
import pyspiel

import trickrules as tr
from trickrules.bots import Bot
from trickrules.games.hearts import Hearts
from trickrules_example.oh_hell import Bid, OhHell


def number_of(action: Any) -> int:
    """OpenSpiel's number for one of our actions, or for a card."""
    if isinstance(action, Bid):
        return 52 + action.tricks
    card = action if isinstance(action, tr.Card) else action.card
    return int(4 * (card.rank - 2) + "CDHS".index(str(card.suit)))


def oh_hell(deck: Sequence[tr.Card]) -> tuple[tr.Game, Any]:
    """Three hands of 17 leave no card undealt. OpenSpiel's sampler would be told any that were."""
    theirs = pyspiel.load_game("oh_hell", {"players": 3}).new_initial_state()
    for action in (17, 2, *map(number_of, deck)):
        theirs.apply_action(action)
    rules = OhHell(players=3, first_dealer=2, hand_sizes=(17,))
    return tr.Game.new(rules, seed=0, decks=[deck]), theirs


def hearts(deck: Sequence[tr.Card]) -> tuple[tr.Game, Any]:
    """One deal, after a pass at random, since OpenSpiel's IS-MCTS crashes if it is to pass."""
    theirs = pyspiel.load_game("hearts").new_initial_state()
    for action in (1, *map(number_of, deck)):
        theirs.apply_action(action)
    game = tr.Game.new(Hearts(target=1), seed=0, decks=[deck])
    for card in (card for seat in range(4) for card in deck[seat:12:4]):
        theirs.apply_action(number_of(card))
        game = game.apply(f"pass {card}")
    return game, theirs


@attrs.frozen
class Duel:
    """How one deal went: our margin in points, and each side's CPU seconds for a seat."""

    margin: float
    our_time: float
    their_time: float


def duel(
    start: tuple[tr.Game, Any], bot: Bot[Any], seat: int, simulations: int, uct_c: float, seed: int
) -> Duel:
    """Our bot in one seat, and IS-MCTS with random rollouts in the others."""
    (game, theirs), rng, times = start, Random(seed), [0.0, 0.0]
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    # By default it would draw its move at random, in proportion to the visits.
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    peer = pyspiel.ISMCTSBot(seed, rollouts, uct_c, simulations, -1, most_visited)
    while (turn := game.turn) is not None:
        action: Any = game.legal_actions[0]
        if len(game.legal_actions) > 1:
            began = process_time()
            if turn == seat:
                action = bot(game.view(turn), rng)
            else:
                action = {number_of(each): each for each in game.legal_actions}[peer.step(theirs)]
            times[turn != seat] += process_time() - began
        theirs.apply_action(number_of(action))
        game = game.apply(action)
    others = game.rules.players - 1
    margin = game.scores[seat] - (sum(game.scores) - game.scores[seat]) / others
    return Duel(margin, times[0], times[1] / others)
