"""Bots think in other processes. In a thread they would hold the interpreter from every table."""

import os
import pickle
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import anyio
from anyio import to_process

import trickrules as tr
from trickrules.bots import Bot
from trickrules.loading.game_files import open_files, opened_files

T = TypeVar("T")

MAX_THINKING = 8  # Bots at one time.
MAX_SECONDS = 30  # For one move.


class Bots:
    def __init__(self) -> None:
        # Ours counts the seconds only from when a bot starts, so AnyIO's must never make it wait.
        self._turns = anyio.Semaphore(MAX_THINKING)
        self._processes = anyio.CapacityLimiter(MAX_THINKING)

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        """Call `job` in a worker. Raises whatever stopped it, or `TimeoutError`."""
        async with self._turns:
            with anyio.fail_after(MAX_SECONDS):
                # A game in a file can be unpickled only once the worker has run that file.
                work = pickle.dumps(partial(job, *arguments))
                done: T = await to_process.run_sync(
                    _politely, opened_files(), work, cancellable=True, limiter=self._processes
                )
                return done


def bots_move(table: tr.Table, bot: Bot[Any] | None = None) -> str:
    """Its text, which for a pass of several cards is like `pass KS AC JH`."""
    first, *rest = map(str, table.play_bot(bot).game.actions[table.game.step :])
    return " ".join([first, *(each.partition(" ")[2] for each in rest)])


def _politely(files: tuple[str, ...], work: bytes) -> Any:
    if sys.platform != "win32":
        # The server comes first. Any lower, and other programs would starve a bot of its seconds.
        os.setpriority(os.PRIO_PROCESS, 0, os.getpriority(os.PRIO_PROCESS, os.getppid()) + 3)
    open_files(files)
    return pickle.loads(work)()
