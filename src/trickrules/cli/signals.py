"""Ctrl-C, `kill` and a closed window all stop the command in one way, so that it can tidy up."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import current_thread, main_thread

STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def as_interrupts() -> Iterator[None]:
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
def held() -> Iterator[None]:
    """Those signals wait until the block is done."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield
