"""Numbered pieces of work, split into batches that may run anywhere."""

from __future__ import annotations

import secrets
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future, wait
from itertools import islice
from traceback import format_exception
from typing import TypeVar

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


def in_order(
    work: Callable[[int], T], count: int, executor: Executor | None, max_pending: int
) -> Generator[T, None, None]:
    """What `work` makes of each number in `range(count)`. Closing this cancels the rest.

    They come in order, so that neither a report nor the failure that is raised depends on timing.
    """
    if executor is None:
        yield from map(work, range(count))
        return
    # Batches are small enough to keep every worker busy, and large enough to be worth sending.
    each = max(1, min(50, count // max_pending))
    batches = (range(first, min(first + each, count)) for first in range(0, count, each))
    # Dask's executor is reliable only for positional `submit` and `wait`. It also merges calls
    # that look alike, so each run's calls carry an id of their own.
    run_id = secrets.token_hex(8)
    submitted = (executor.submit(_attempt, work, batch, run_id) for batch in batches)
    pending: deque[Future[list[T] | Exception]] = deque()
    try:
        pending.extend(islice(submitted, max_pending))
        while pending:
            while not pending[0].done():  # `wait` misses a cancel and, on Windows, Ctrl-C.
                wait([pending[0]], timeout=0.1)
            if isinstance(result := pending[0].result(), Exception):
                # The rest may be failing as fast, and Dask logs each that lands after its cancel.
                wait(pending, timeout=2)
                raise result
            pending.popleft()
            yield from result
            pending.extend(islice(submitted, 1))
    finally:
        for future in pending:
            future.cancel()


def _attempt(work: Callable[[int], T], batch: range, _run_id: str) -> list[T] | Exception:
    """An error comes back as a result, since Dask logs a page for every call that raises."""
    try:
        return [*map(work, batch)]
    except Exception as error:
        # On its way from another process, an error loses its traceback and keeps its notes.
        error.add_note("In the worker:\n" + "".join(format_exception(error)))
        return error
