"""What the checks share: failing, and playing at random."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from trickrules import Game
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


def backwards(game: Game) -> Iterator[Game]:
    """This game, and then each one before it."""
    return game._backwards()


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
