"""A cache for functions of a game or a view, which take longer to compare than to work on."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cached_by_identity(size: int) -> Callable[[Callable[[T], R]], Callable[[T], R]]:
    """Keep the latest results of a pure function, each for the very object that it was given."""

    def decorate(function: Callable[[T], R]) -> Callable[[T], R]:
        kept: OrderedDict[int, tuple[T, R]] = OrderedDict()

        @wraps(function)
        def cached(value: T) -> R:
            if (entry := kept.get(id(value))) is None:
                # While the value is held, no other can take its id.
                entry = kept[id(value)] = value, function(value)
                if len(kept) > size:
                    kept.popitem(last=False)
            return entry[1]

        return cached

    return decorate
