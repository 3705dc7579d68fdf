"""Learn what a rule goes by, from the fields that it reads.

A rule is a pure function. So if it reads only the counts of one play, it gives the same for every
play with those counts. A watcher answers every question and raises nothing of its own, so the rule
runs as it always does, whatever it catches or matches. Only `type` and `is` can tell the two apart.
"""

from __future__ import annotations

from types import FunctionType
from typing import Any, TypeVar, cast

T = TypeVar("T")


def watched(value: T, reads: set[str], **instead: object) -> T:
    """A stand-in for an attrs value, which adds the name of each field that is read to `reads`.

    Members that are named in `instead` count as fields, and have the values given there.
    """
    return cast("T", _Watcher(value, reads, instead))


class _Watcher:
    def __init__(self, value: object, reads: set[str], instead: dict[str, object]) -> None:
        self.__value, self.__reads, self.__instead = value, reads, instead

    def __getattr__(self, name: str) -> Any:
        member = getattr(type(self.__value), name, None)
        if name not in self.__instead and isinstance(member, property | FunctionType):
            answer = member.__get__(self)  # It runs on the watcher, so its own reads are seen.
        else:
            self.__reads.add(name)
            answer = self.__instead[name] if name in self.__instead else getattr(self.__value, name)
        setattr(self, name, answer)  # One note is enough.
        return answer

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` and `match` go by this."""
        return type(self.__value)

    # Python looks for these on the real class, and never through `__getattr__`.

    def __eq__(self, other: object) -> bool:
        return self.__class__.__eq__(self, other)  # type: ignore[call-arg]

    def __hash__(self) -> int:
        return self.__class__.__hash__(self)  # type: ignore[call-arg]

    def __repr__(self) -> str:
        return self.__class__.__repr__(self)  # type: ignore[call-arg]

    def __reduce_ex__(self, protocol: Any) -> Any:
        self.__reads.add("all of it")
        return self.__value.__reduce_ex__(protocol)
