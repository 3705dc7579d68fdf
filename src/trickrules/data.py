"""Scenes, views, events, actions and refusals as plain JSON data."""

import math
import re
from collections.abc import Mapping
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from trickrules import Action, Card, CustomSuit, Event, Game, Rules
from trickrules._support.members import INTERNAL
from trickrules._support.text import quote
from trickrules.core.option_values import values_of
from trickrules.loading.registry import name_of

if TYPE_CHECKING:
    Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"
    """What `json.dumps` takes."""
else:
    # FastAPI reads annotations as it runs, and Python 3.11 has no alias that can hold itself.
    Json = bool | int | float | str | list[Any] | dict[str, Any] | None


def to_data(value: object) -> Json:
    """A scene, view, event, action or refusal, or a tuple of them, as data for `json.dumps`.

    Raises:
        TypeError: It has no such form. A `Game` has none, since it knows every card.

    Examples:
        >>> import trickrules as tr
        >>> to_data(tr.new_game("pickle", seed=7).legal_actions[0])
        {'type': 'pass', 'text': 'pass'}
    """
    match value:
        case Enum():
            return to_data(value.value)
        case float() if not math.isfinite(value):
            return None  # JSON has no infinity.
        case None | int() | float() | str():
            return value
        case Card() | CustomSuit():
            return str(value)
        case tuple() | list():
            return [to_data(item) for item in value]
        case frozenset():
            return [to_data(item) for item in sorted(value)]
        case Mapping():
            return {str(key): to_data(item) for key, item in value.items()}
        case Rules():
            return {"game": name_of(type(value)), "options": to_data(values_of(value))}
    cls = type(value)
    if isinstance(value, Game) or not attrs.has(cls):
        raise TypeError(
            f"to_data takes scenes, views, events, actions, refusals and the attrs values in them, "
            f"not {quote(value)}. For a whole game, use dumps."
        )
    data: dict[str, Json] = {"type": type_of(cls)} if isinstance(value, Action | Event) else {}
    if cls.__str__ is not object.__str__:
        data["text"] = str(value)
    return data | {key: to_data(getattr(value, field.name)) for key, field in keys_of(cls).items()}


def type_of(cls: type) -> str:
    """The `type` of an action or event: its class's name in snake case."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()


def keys_of(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    """For each key in the data of an attrs class, the field that it comes from."""
    return {field.alias: field for field in attrs.fields(cls) if INTERNAL not in field.metadata}
