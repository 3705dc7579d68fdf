"""Actions as numbers."""

from __future__ import annotations

from collections.abc import Iterable

from trickrules.actions import Action
from trickrules.errors import SetupError


class Numbering:
    """Some actions, each known by its place among them."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self.actions = tuple(actions)
        self._by_value = {action: self.actions.index(action) for action in self.actions}
        # Most games offer the very objects that they list, and an id is quicker than a hash.
        self._by_id = {id(action): self._by_value[action] for action in self.actions}

    def numbers(self, actions: Iterable[Action]) -> list[int]:
        by_id = self._by_id
        return [by_id[key] if (key := id(each)) in by_id else self._find(each) for each in actions]

    def _find(self, action: Action) -> int:
        if (number := self._by_value.get(action)) is None:
            raise SetupError(f"The game offers '{action}', but all_actions does not list it.")
        return number

    def __reduce__(self) -> tuple[object, ...]:
        return Numbering, (self.actions,)  # Ids mean nothing in a copy.
