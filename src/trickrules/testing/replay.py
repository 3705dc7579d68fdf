"""What the checks share: playing at random, and finding where the current deal began."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from trickrules import Cards, Game
from trickrules.shuffle import _WatchedDecks
from trickrules.view import R_co


def require(holds: object, otherwise: str) -> None:
    """An `assert` that `python -O` does not remove."""
    if not holds:
        raise AssertionError(otherwise)


def viewers(game: Game) -> tuple[int | None, ...]:
    """Every seat, and the spectator."""
    return (*range(game.rules.players), None)


def name(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def rng_for(game: Game) -> Random:
    """Chance for a check, fixed by the position, so that a failure can be repeated."""
    return Random(f"{game.seed}:{game.step}")


def play_on(game: Game[R_co], rng: Random, steps: int) -> Iterator[Game[R_co]]:
    """The games that up to `steps` random actions lead to."""
    for _ in range(steps):
        if game.is_over:
            return
        game = game.apply(rng.choice(game.legal_actions))
        yield game


def current_deal(game: Game) -> tuple[tuple[Game, ...], dict[int, Cards]]:
    """The games since the rules last took a deck, and the decks they then took, by number."""
    history, decks = game.history(), _WatchedDecks(tuple(game.rules.pack), game.seed, game.decks)
    for step, action in reversed(list(enumerate(game.actions))):
        game.rules.advance(history[step].state, action, decks)
        if decks.drawn:
            return history[step + 1 :], decks.drawn
    game.rules.start(decks)
    return history, decks.drawn
