"""One match among bots."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, TypeVar

from trickrules._support.checks import one_a_seat, whole_number
from trickrules._support.text import quote
from trickrules.bots import BOT_FAULTS, Bot
from trickrules.core.game import Game
from trickrules.core.rules import Rules
from trickrules.core.shuffle import derive_seed
from trickrules.errors import IllegalActionError, SetupError, TrickRulesError
from trickrules.loading.records import dumps

R = TypeVar("R", bound=Rules)
Seated = tuple[int | str, Bot[Any]]  # A bot, after its place in `bots` or its name.

MAX_STEPS = 100_000


class MatchError(TrickRulesError):
    """A bot raised or played illegally, or a match did not end.

    Attributes:
        seat: The seat to act.
        record: The game up to that point, for `loads`; `None` if it was sampled.
        bot: The bot at fault: its place in `bots`, or its name in a tournament. `None` if the
            match only did not end.
    """

    def __init__(
        self, message: str, seat: int, record: str | None, bot: int | str | None = None
    ) -> None:
        super().__init__(message, seat, record, bot)
        self.seat = seat
        self.record = record
        self.bot = bot

    def __str__(self) -> str:
        return str(self.args[0])


def play_match(game: Game[R], bots: Sequence[Bot[R]], *, max_steps: int = MAX_STEPS) -> Game[R]:
    """Let bots, one a seat, play a game to its end.

    Each seat's `Random` is derived from the game's seed, so the same call plays the same match.

    Raises:
        MatchError: A bot raised or played illegally, or `max_steps` actions did not end the match.

    Examples:
        >>> import trickrules as tr
        >>> from trickrules.bots import random_bot
        >>> play_match(tr.new_game("hearts", seed=1), [random_bot] * 4).is_over
        True
    """
    if not isinstance(game, Game):
        raise SetupError(f"play_match takes a game, from Game.new, not {quote(game)}.")
    require_bots(bots, game.rules.players)
    return play_out(game, [*enumerate(bots)], whole_number(max_steps, "max_steps", 1))


def play_out(game: Game[R], seating: Sequence[Seated], max_steps: int) -> Game[R]:
    """`play_match`, for bots that have names."""
    return [game, *positions_of(game, seating, max_steps)][-1]


def positions_of(game: Game[R], seating: Sequence[Seated], max_steps: int) -> Iterator[Game[R]]:
    """The game after each move that `play_out` makes."""
    last_step = game.step + max_steps
    rngs = [Random(derive_seed("bot", game.seed, seat)) for seat in range(len(seating))]
    while (seat := game.turn) is not None:
        if game.step == last_step:
            problem = f"is still to act after {max_steps:,} actions. Raise max_steps to go on"
            raise _failure(game, seat, problem, None)
        view, (_, bot) = game.view(seat), seating[seat]
        try:
            action = bot(view, rngs[seat])
        except BOT_FAULTS as error:
            raise _failure(game, seat, f"raised {_described(error)}", seating[seat]) from error
        try:
            game = game.apply(action)
        except IllegalActionError as error:
            raise _failure(game, seat, f"played illegally: {error}", seating[seat]) from error
        yield game


def require_bots(bots: object, players: int) -> None:
    """Raise `SetupError` unless there is a bot for each seat."""
    for bot in one_a_seat(bots, "bots", players):
        require_bot(bot)


def require_bot(bot: object) -> None:
    """Raise `SetupError` unless this could be a bot."""
    if not callable(bot) or isinstance(bot, type):
        raise SetupError(f"A bot is a callable such as SearchBot(), not {quote(bot)}.")


def _described(error: BaseException) -> str:
    try:
        return f"{error!r:.200}"
    except BOT_FAULTS:  # Its `repr` is the bot's own code too.
        return type(error).__name__


def _failure(game: Game, seat: int, problem: str, culprit: Seated | None) -> MatchError:
    key, bot = culprit or (None, None)
    message = f"At step {game.step}, the bot in seat {seat} {problem.rstrip('.')}."
    if culprit:
        message += f" That bot is bots[{key!r}], {getattr(bot, '__name__', type(bot).__name__)}."
    return MatchError(message, seat, None if game.is_sampled else dumps(game), key)
