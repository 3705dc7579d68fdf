"""What it takes for mypy, pyright and Python to read a rule module alike."""

import typing
from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

__all__ = ["MYPY", "REQUIRED", "DefaultArguments", "TypeVar", "derived"]

if TYPE_CHECKING:
    from typing_extensions import TypeVar
else:

    def TypeVar(name, *, default=None, **more):
        """Only type checkers need a default, and `typing` takes none before Python 3.13."""
        return typing.TypeVar(name, **more)


T = typing.TypeVar("T")
MYPY = False  # mypy takes it to be true.


def derived(function: Callable[[Any], T]) -> T:
    """The default of an attribute that follows from other members of the rules."""
    return property(function)  # type: ignore[return-value]


REQUIRED: Any = property(abstractmethod(lambda rules: None))
"""In place of the default of an attribute that every game must give."""


class DefaultArguments:
    """Lets a generic class take fewer type arguments than it has, as type checkers let it."""

    __slots__ = ()

    if not TYPE_CHECKING:

        def __class_getitem__(cls, given):
            given = given if isinstance(given, tuple) else (given,)
            return super().__class_getitem__(
                given + (Any,) * (len(cls.__parameters__) - len(given))
            )
