"""Worker processes that end with the command, however it ends, and a bar for their progress."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Thread
from typing import ParamSpec, TypeVar

from rich.progress import Progress

import trickrules as tr
from trickrules.cli import signals
from trickrules.cli.screen import Screen
from trickrules.loading.game_files import open_files, opened_files

P = ParamSpec("P")
T = TypeVar("T")

MAX_WORKERS = 61  # The most that Windows allows a process pool.


@contextmanager
def progress_bar(total: float) -> Iterator[Callable[[float], None]]:
    """A function that shows how much is done, if there is a terminal to show it on."""
    errors = Screen(stderr=True).console
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Playing", total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def workers(count: int) -> Iterator[Executor | None]:
    """A pool that is stopped, and not waited for, if the block is left by an error or a signal.

    For one worker there is no pool, since this process will do.

    Raises:
        ChildProcessError: A worker died.
    """
    if not 1 <= count <= MAX_WORKERS:
        raise tr.SetupError(f"--workers must be from 1 to {MAX_WORKERS}.")
    if count == 1:
        yield None
        return
    context = get_context("spawn")  # The progress bar has a thread, so they must not be forked.
    lifeline, our_end = context.Pipe(duplex=False)
    given = (lifeline, opened_files())
    with lifeline, our_end, _Pool(count, context, _start, given) as pool:
        try:
            yield pool
        except BaseException as error:
            our_end.close()
            if isinstance(error, BrokenExecutor):
                message = "A worker process died. If memory ran out, try fewer --workers."
                raise ChildProcessError(message) from None
            raise


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with signals.held():  # This may start a worker, and half of that ends in a traceback.
            future = super().submit(fn, *args, **kwargs)
        # Before Python 3.12, a pool that is stopped prints a traceback if any work was cancelled.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


def _start(lifeline: Connection, files: tuple[str, ...]) -> None:
    """In a worker: leave Ctrl-C to the command, and end once it has let go of the pipe."""

    def watch() -> None:
        try:
            lifeline.poll(None)
        finally:
            signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, signals.STOPS)
    Thread(target=watch, daemon=True).start()
    open_files(files)
