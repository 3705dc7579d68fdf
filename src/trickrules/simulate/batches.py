"""Numbered pieces of work, split into batches that may run anywhere."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future, wait
from itertools import islice
from traceback import format_exception
from typing import NoReturn, TypeVar

import attrs

from trickrules._support.checks import whole_number
from trickrules._support.text import quote
from trickrules.errors import SetupError

T = TypeVar("T")

MAX_PENDING = 256


def require_runner(executor: object, progress: object, max_pending: object) -> None:
    """Check the arguments that say where work runs, and who hears of it."""
    if not (executor is None or isinstance(executor, Executor)):
        raise SetupError(f"executor must be a concurrent.futures.Executor, not {quote(executor)}.")
    if not (progress is None or callable(progress)):
        raise SetupError(f"progress must be a function, not {quote(progress)}.")
    whole_number(max_pending, "max_pending", 1)


def in_batches(
    work: Callable[[range], T], count: int, executor: Executor | None, max_pending: int
) -> Generator[T, None, None]:
    """What `work` makes of each batch of `range(count)`. Closing this cancels the rest.

    They come in order, so that the same failure is always the one reported.
    """
    if executor is None:
        yield from (work(range(number, number + 1)) for number in range(count))
        return
    # Batches are small enough to keep every worker busy, and large enough to be worth sending.
    each = max(1, min(50, count // max_pending))
    batches = (range(first, min(first + each, count)) for first in range(0, count, each))
    # Dask's executor is reliable only for positional `submit` and `wait`. It also merges calls
    # that look alike, so each run's calls carry an id of their own.
    run_id = secrets.token_hex(8)
    submitted = (executor.submit(_attempt, work, batch, run_id) for batch in batches)
    pending: deque[Future[T | _Failure]] = deque()
    try:
        pending.extend(islice(submitted, max_pending))
        while pending:
            result = _result(pending[0])
            if isinstance(result, _Failure):
                # The rest may be failing as fast, and Dask logs each that lands after its cancel.
                wait(pending, timeout=2)
                result.throw()
            pending.popleft()
            yield result
            pending.extend(islice(submitted, 1))
    finally:
        for future in pending:
            future.cancel()


@attrs.frozen
class _Failure:
    """An error as a result, since Dask logs a page for every call that raises."""

    error: Exception
    traceback: str

    def throw(self) -> NoReturn:
        if self.error.__traceback__:
            raise self.error
        raise self.error from _WorkerError(f"\n{self.traceback}")


def _attempt(work: Callable[[range], T], batch: range, _run_id: str) -> T | _Failure:
    try:
        return work(batch)
    except Exception as error:
        return _Failure(error, "".join(format_exception(error)))


class _WorkerError(Exception):
    """Stands for the traceback that an error loses on its way from another process."""


def _result(future: Future[T]) -> T:
    while not future.done():
        wait([future], timeout=0.1)  # It wakes neither for a cancel nor, on Windows, for Ctrl-C.
    return future.result()
