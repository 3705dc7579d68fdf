"""The check that the engine behind the bots and `solve` plays a game as its plain rules do."""

from collections.abc import Sequence
from itertools import takewhile
from math import inf
from operator import sub
from typing import Any

from trickrules import Game
from trickrules._engine.payoff import Basis, is_only_card_play
from trickrules._engine.playout import Models
from trickrules._engine.position import Position
from trickrules._engine.sides import Side, is_past
from trickrules._engine.solver import DealSolver
from trickrules.core.cards import in_order, spell
from trickrules.testing.steps import play_on, require
from trickrules.tricks import Play, Playing, TrickGame

LONGEST_DEAL = 1000
MOST_LINES = 50  # An ending is solved both ways if it can go in about so many ways.
_HINT = "Does the Ranking's wild_cards name every card that can upset the usual order?"


def engine_agrees(game: Game[Any]) -> None:
    """Search finds the same legal cards, winners of tricks, scores and best play as the rules."""
    if not isinstance(game.rules, TrickGame):
        return
    deal = takewhile(lambda each: not is_past(game.state, each.state), play_on(game, LONGEST_DEAL))
    # The engine takes over once nothing is left of a deal but cards to play.
    playing = [each for each in deal if isinstance(each.state, Playing)]
    if games := [g for g in playing if is_only_card_play(g.rules, g.state, Basis.HIDDEN_CARDS)]:
        position = Models(game.rules).position(games[0].state)
        for each in games[1:]:
            assert isinstance(each.last_action, Play)
            position = position.after_card(each.last_action.card)
            _compare(position, each)
        _play_out(games[0])
        _solve(_longest_ending(games))


def _compare(position: Position, game: Game[Any]) -> None:
    """The same cards have been played on a position and in a game."""
    play, tables, legal = game.state.play, position.tables, position.legal()
    counts = position.turn, tuple(position.won), tuple(position.points)
    require(
        counts == (play.turn, play.tricks_won, play.points),
        f"At step {game.step}, search has seat {counts[0]} to play and the tricks at {counts[1]}, "
        f"but the rules have seat {play.turn} and {play.tricks_won}. {_HINT}",
    )
    cards = {card for card, bit in zip(tables.cards, tables.bits, strict=True) if bit & legal}
    ours, true = spell(in_order(cards)), spell(in_order(play.card for play in game.legal_actions))
    require(ours == true, f"At step {game.step}, search allows {ours}, but the rules allow {true}.")


def _play_out(start: Game[Any]) -> None:
    """A play-out is a legal line, with the score that the rules give it."""
    models, game = Models(start.rules), start
    position = models.position(start.state)
    ending = models.of(start.state).play_out(position, cards_kept=inf)
    for card in (cards := position.tables.cards_of(ending[3])):
        require(game.check(Play(card)) is None, f"Search plays {spell(cards)}: {card} is illegal.")
        game = game.apply(Play(card))
    scores = models.on_a_true_basis(lambda: models.payoff(start.state).of(*ending))
    true = tuple(map(sub, game.scores, start.scores))
    require(scores == true, f"Search scores {spell(cards)} as {scores}, not {true}. {_HINT}")


def _longest_ending(games: Sequence[Game[Any]]) -> Game[Any]:
    lines, ending = 1, games[-1]
    for game in reversed(games):
        if (lines := lines * len(game.state.hand(game.state.play.turn))) <= MOST_LINES:
            ending = game
    return ending


def _solve(start: Game[Any]) -> None:
    side = Side.of(start.rules, start.state, start.turn or 0)

    def minimax(game: Game[Any]) -> float:
        if is_past(start.state, game.state):
            return side.margin([*map(sub, game.scores, start.scores)])
        margins = [minimax(game.apply(action)) for action in game.legal_actions]
        return max(margins) if game.turn in side.seats else min(margins)

    solver = DealSolver(start, inf)
    for action in start.legal_actions:
        ours, true = solver.value(action), minimax(start.apply(action))
        require(
            ours == true,
            f"At step {start.step}, search finds '{action}' worth {ours:g}, not {true:g}. {_HINT}",
        )
