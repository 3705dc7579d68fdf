"""What it takes for mypy, pyright and Python to read a rule module alike."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["DefaultArguments", "attribute"]

T = TypeVar("T")
MYPY = False

# `attribute` is a property that a subclass may replace with a constant or an option. mypy allows
# that of any property. pyright allows it only when it does not know that it is one.
if MYPY:
    from builtins import property as attribute  # pyright: ignore[reportAssignmentType]
elif TYPE_CHECKING:

    def attribute(getter: Callable[[Any], T]) -> T | Any: ...

else:
    attribute = property


class DefaultArguments:
    """Lets a generic class take fewer type arguments than it has, as type checkers let it."""

    __slots__ = ()

    if not TYPE_CHECKING:

        def __class_getitem__(cls, given):
            given = given if isinstance(given, tuple) else (given,)
            return super().__class_getitem__(
                given + (Any,) * (len(cls.__parameters__) - len(given))
            )
