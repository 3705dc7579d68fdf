"""A value's `str`, from the same sentence that `say` has for it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from trickrules._support.members import overrides
from trickrules.messages.catalogues import ENGLISH
from trickrules.messages.facts import AbsentError
from trickrules.messages.speaker import Speaker
from trickrules.messages.templates import Slot, UnsaidError


def printed(value: object, base: type) -> str:
    """For the `__str__` of the class `base`, which its subclasses may inherit or add to."""
    # A subclass that adds to it would say its own facts twice, and a plug-in's words may be faulty.
    with suppress(UnsaidError, ValueError):
        if not overrides(value, base.__str__):
            return _Printer().sentence(value, type(value))
    return _Printer().sentence(value, base)


class _Printer(Speaker):
    """English for programmers: seats have numbers, and each part of a value is its own `str`."""

    def __init__(self) -> None:
        super().__init__(ENGLISH, (), None)

    def _plain(self, value: object) -> str:
        return super()._plain(value) if isinstance(value, tuple | list) else str(value)

    def _own_english(self, value: object, method: str) -> str:
        raise UnsaidError(f"no catalogue has {type(value).__name__}")

    def _name(self, seat: int) -> str:
        return f"seat {seat}"

    def _labelled(self, values: Sequence[Any], slot: Slot, value: object) -> str:
        if all(each is None for each in values):
            raise AbsentError("a list has nothing for any seat")
        return " / ".join("-" if each is None else str(each) for each in values)
