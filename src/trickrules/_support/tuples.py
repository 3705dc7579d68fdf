"""Tuples with one small change, since a tuple itself cannot be changed."""

from typing import TypeVar

T = TypeVar("T")


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Some items, less one copy of this one."""
    place = items.index(item)
    return items[:place] + items[place + 1 :]


def replacing(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    """Some items, with a new one in this place."""
    return (*items[:place], item, *items[place + 1 :])
