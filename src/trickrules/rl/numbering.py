"""Actions as numbers."""

from __future__ import annotations

from collections.abc import Iterable

from trickrules.core.actions import Action
from trickrules.errors import SetupError


class Numbering:
    """Some actions, each known by its first place among them."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self.actions = tuple(actions)
        self._by_value = {action: place for place, action in reversed([*enumerate(self.actions)])}
        # Most games offer the very objects that they list, and an id is quicker than a hash.
        self._by_id = {id(action): self._by_value[action] for action in self.actions}

    def number(self, action: Action) -> int:
        if (number := self._by_value.get(action)) is None:
            raise SetupError(f"The game offers '{action}', but all_actions does not list it.")
        return number

    def mask(self, actions: Iterable[Action]) -> bytearray:
        """A 1 in the place of each of these actions, and 0 elsewhere."""
        mask, find = bytearray(len(self.actions)), self._by_id.get
        for action in actions:
            number = find(id(action))
            mask[self.number(action) if number is None else number] = 1
        return mask

    def __reduce__(self) -> tuple[object, ...]:
        return Numbering, (self.actions,)  # Ids mean nothing in a copy.
