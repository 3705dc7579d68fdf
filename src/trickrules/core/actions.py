"""Actions, and how one is recognised among those that a game knows."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import repeat
from typing import TypeVar

import attrs

from trickrules._support.checks import listed
from trickrules._support.members import parts_of
from trickrules._support.notation import in_full, loosen, normalise
from trickrules._support.text import MAX_TEXT, quote
from trickrules.core.cards import Card, other_texts

T = TypeVar("T")

# A first word that may be left out, as `bid` may. It is never a card, a suit or "no".
_VERB = re.compile(r"(?!(?:[tjqka][cdhs]|[rb]j|not?) )[^\W\d]{2,} ")
_JOKER = re.compile(r"\b[rb]j\b")


class Action:
    """Something that a seat may do. Subclass it as a frozen attrs class."""

    __slots__ = ()

    # Not an ABC, whose metaclass would slow every `isinstance` in a rule module.
    def __str__(self) -> str:
        """The action's one text, such as `bid 4 H`. Records keep it."""
        raise NotImplementedError(f"{type(self).__name__} needs a __str__ method, for its text.")

    def aliases(self) -> Iterable[str]:
        """Other texts that are read as this action, such as `X` for `double`. By default, none."""
        return ()


def listed_actions(
    actions: Iterable[T] | None, member: str, turn: Callable[[], int | None] | None = None
) -> tuple[T, ...]:
    """What a member of the rules gave, as a tuple, or a `TypeError` unless all are actions."""
    given = listed(actions, member)
    if not all(map(isinstance, given, repeat(Action))):
        stray = next(each for each in given if not isinstance(each, Action))
        what = f"the card {stray}" if isinstance(stray, Card) else quote(stray)
        whose = f" for seat {turn()}" if turn else ""
        advice = advice_on(stray) or " Subclass trickrules.Action."
        raise TypeError(f"{member} gave {what}{whose}, which is no action.{advice}")
    return given


def advice_on(given: object) -> str:
    """A sentence to add to a message, if this is a value that is often mistaken for an action."""
    if isinstance(given, Card):
        return " A card goes inside an action, as in Play(card)."
    if isinstance(given, type) and issubclass(given, Action):
        return f" Write {given.__name__}(), with the brackets."
    return ""


class Vocabulary:
    """Every action of one game, looked up by value or by text.

    A text is tried as it is (`bid 4 H`). Then `normalise` allows for how it was *typed* (`Bid 4♥`).
    Last, `loosen` allows for *loose* wording, and the first word may be left out (`hearts 4`).
    """

    def __init__(self, actions: Iterable[Action]) -> None:
        self._by_value = {action: action for action in listed_actions(actions, "all_actions")}
        self._by_text = {str(action): action for action in self._by_value}
        self._by_typed_text = self._index(lambda text: [normalise(text)])

    def find(self, given: object) -> Action | None:
        """The game's own action for `given`, if there is just one that it could mean."""
        readings = self.readings(given)
        return readings[0] if len(readings) == 1 else None

    def readings(self, given: object) -> tuple[Action, ...]:
        """The game's own actions that `given`, which may be anything at all, could mean."""
        if isinstance(given, str) and len(given) <= MAX_TEXT:
            if action := self._by_text.get(given):
                return (action,)
            return (
                self._by_typed_text.get(normalise(given))
                or self._by_loose_text.get(loosen(given))
                or self._by_loose_text.get(loosen(in_full(given)), ())
            )
        known = self._own(given) if isinstance(given, Action) else None
        return () if known is None else (known,)

    @cached_property
    def _by_loose_text(self) -> dict[str, tuple[Action, ...]]:
        return self._index(_loose_texts)

    def _index(self, spell: Callable[[str], Iterable[str]]) -> dict[str, tuple[Action, ...]]:
        index: dict[str, dict[Action, None]] = {}
        for action in self._by_text.values():
            for text in _texts_of(action):
                for spelling in spell(text):
                    index.setdefault(spelling, {})[action] = None
        return {spelling: tuple(actions) for spelling, actions in index.items()}

    def _own(self, given: Action) -> Action | None:
        try:
            known = self._by_value.get(given)
        except TypeError:  # It holds something unhashable, as no action of the game does.
            return None
        if known is None or known is given:
            return known
        # Python holds True equal to 1, but a bool is never a number.
        return known if _bools(known) == _bools(given) else None


def _texts_of(action: Action) -> Iterator[str]:
    """Its text, its aliases, and its text with a game's own card called by its label or name."""
    yield from (str(action), *action.aliases())
    for card in parts_of(action, Card):
        for name in other_texts(card):
            yield " ".join([name if word == str(card) else word for word in str(action).split()])


def _loose_texts(text: str) -> Iterator[str]:
    """An action's text with or without its first word, and with or without a joker's colour."""
    for each in (whole := loosen(text), _JOKER.sub("joker", whole)):
        yield each
        if verb := _VERB.match(each):
            yield each[verb.end() :]


def _bools(action: Action) -> list[bool]:
    fields = attrs.astuple(action, recurse=False) if attrs.has(type(action)) else ()  # type: ignore[arg-type]
    return [isinstance(value, bool) for value in fields]
