"""Actions, and how one is recognised among those that a game knows."""

from collections import Counter
from collections.abc import Iterable

import attrs

from trickrules._text import MAX_TEXT, normalise


class Action:
    """Something that a seat may do. Subclass it as a frozen attrs class."""

    __slots__ = ()

    # Not an ABC, whose metaclass would slow every `isinstance` in a rule module.
    def __str__(self) -> str:
        """The action's one text, such as `bid 4 H`. Records keep it."""
        raise NotImplementedError(f"{type(self).__name__} needs a __str__ method, for its text.")

    def _other_texts(self) -> Iterable[str]:
        return ()


class Vocabulary:
    """Every action of one game, looked up by value or by text."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self._by_value = {action: action for action in actions}
        self._by_text = {str(action): action for action in self._by_value}
        typed = {
            (normalise(each), action)
            for text, action in self._by_text.items()
            for each in (text, *(action._other_texts() if isinstance(action, Action) else ()))
        }
        readings = Counter(text for text, _ in typed)
        self._by_typed_text = {text: action for text, action in typed if readings[text] == 1}

    def find(self, given: object) -> Action | None:
        """The game's own action for `given`, which may be anything at all."""
        if isinstance(given, str) and len(given) <= MAX_TEXT:
            return self._by_text.get(given) or self._by_typed_text.get(normalise(given))
        if not isinstance(given, Action):
            return None
        try:
            known = self._by_value.get(given)
        except TypeError:  # It holds something unhashable, as no action of the game does.
            return None
        if known is None or known is given:
            return known
        # Python holds True equal to 1, but a bool is never a number.
        return known if _bools(known) == _bools(given) else None


def _bools(action: Action) -> list[bool]:
    fields = attrs.astuple(action, recurse=False) if attrs.has(type(action)) else ()  # type: ignore[arg-type]
    return [isinstance(value, bool) for value in fields]
