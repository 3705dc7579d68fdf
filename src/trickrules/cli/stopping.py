"""Ctrl-C, `kill` and a closed window all stop the command in one way, and its workers with it."""

import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Thread, current_thread, main_thread
from typing import Any

from trickrules import options
from trickrules.loading.game_files import open_files, opened_files

STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
MAX_WORKERS = 61  # The most that Windows allows a process pool.


@contextmanager
def signals_as_interrupts() -> Iterator[None]:
    """A signal that would kill the process raises `KeyboardInterrupt(number)` instead."""
    with ExitStack() as stack:
        for number in STOPS if current_thread() is main_thread() else ():
            if signal.getsignal(number) is signal.SIG_DFL:  # Under `nohup`, SIGHUP stays ignored.
                stack.callback(signal.signal, number, signal.signal(number, _interrupt))
        yield


def _interrupt(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # A closed window sends two.
    raise KeyboardInterrupt(number)


@contextmanager
def signals_held() -> Iterator[None]:
    """Those signals wait until the block is done."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


@contextmanager
def workers(count: int) -> Iterator[Executor | None]:
    """A pool that is stopped, and not waited for, if the block is left by an error or a signal.

    For one worker there is no pool, since this process will do.

    Raises:
        ChildProcessError: A worker died.
    """
    if options.whole_number(count, "--workers", 1, MAX_WORKERS) == 1:
        yield None
        return
    context = get_context("spawn")  # The progress bar has a thread, so they must not be forked.
    lifeline, our_end = context.Pipe(duplex=False)
    with lifeline, our_end, _Pool(count, context, _start, (lifeline, opened_files())) as pool:
        try:
            yield pool
        except BaseException as error:
            our_end.close()
            if isinstance(error, BrokenExecutor):
                message = "A worker process died. If memory ran out, try fewer --workers."
                raise ChildProcessError(message) from None
            raise


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        with signals_held():  # This may start a worker, and half of that ends in a traceback.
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
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOPS)
    Thread(target=watch, daemon=True).start()
    open_files(files)
