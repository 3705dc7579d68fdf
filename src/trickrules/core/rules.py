"""The interface that every game implements."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Any, Generic

from trickrules._support.members import overrides
from trickrules._support.text import quote
from trickrules._support.typing_aids import REQUIRED, DefaultArguments, TypeVar
from trickrules.core import rule_modules
from trickrules.core.actions import Action
from trickrules.core.cards import PACK_52, Cards
from trickrules.core.events import Acted, Event
from trickrules.core.shuffle import Decks
from trickrules.core.view import View
from trickrules.core.zones import Zone
from trickrules.errors import Refusal, SetupError

# Covariance lets a `Game[Pickle]` pass as a `Game`. Taking a state as an argument is safe all the
# same, because a `Game` gives its rules only the states that they made.
S_co = TypeVar("S_co", covariant=True, default=object)
A_co = TypeVar("A_co", covariant=True, default=Action, bound=Action)
D_co = TypeVar("D_co", covariant=True, default=object)


class Rules(DefaultArguments, ABC, Generic[S_co, A_co, D_co]):
    """A rule module. Subclass `Rules[State, Action, Details]`, under `@rule_module`.

    Its fields are the game's options, and its methods are pure functions of a frozen, hashable
    state. `players`, `all_actions` and the abstract methods are required. Each attribute below may
    be given as a constant, a property or an option.
    """

    __slots__ = ()

    players: int = REQUIRED
    """The number of seats."""

    all_actions: Sequence[A_co] = REQUIRED
    """Every action of the game, whatever the options allow. Text is read against these."""

    pack: Cards = PACK_52
    """The cards, 52 by default. A pack may be short, or hold a card more than once."""

    @abstractmethod
    def start(self, decks: Decks) -> S_co:
        """The first state, already dealt from `decks[0]`."""

    @abstractmethod
    def advance(self, state: S_co, action: A_co, decks: Decks) -> S_co:  # type: ignore[misc]
        """The state after a legal action. The action that ends a deal also deals the next."""

    @abstractmethod
    def turn(self, state: S_co) -> int | None:  # type: ignore[misc]
        """The seat to act; `None` once the game is over."""

    @abstractmethod
    def legal_actions(self, state: S_co) -> Iterable[A_co]:  # type: ignore[misc]
        """What that seat may do, in a fixed order; nothing exactly when the game is over."""

    @abstractmethod
    def scores(self, state: S_co) -> Sequence[int]:  # type: ignore[misc]
        """The running totals by seat. Higher is better."""

    @abstractmethod
    def zones(self, state: S_co) -> Iterable[Zone]:  # type: ignore[misc]
        """Where every card of the pack lies, and who knows it."""

    @abstractmethod
    def details(self, state: S_co, seat: int | None) -> D_co:  # type: ignore[misc]
        """The game's own facts for a view. Nothing filters them: leave out what is secret."""

    def winners(self, state: S_co) -> Sequence[int]:  # type: ignore[misc]
        """Who won a finished game. By default, the seats with the highest score."""
        scores = self.scores(state)
        return [seat for seat, score in enumerate(scores) if score == max(scores)]

    def explain(self, view: View[Any], action: A_co) -> Refusal | None:  # type: ignore[misc]
        """Why the seat to act may not do this. `None` gives the general refusal, `not_allowed`."""
        return None

    def opening_events(self, state: S_co) -> Iterable[Event]:  # type: ignore[misc]
        """What happened before the first action: the first deal. By default, nothing."""
        return ()

    def events(self, before: S_co, action: A_co, after: S_co) -> Iterable[Event]:  # type: ignore[misc]
        """What an action caused, in order. By default, only who acted."""
        seat = self.turn(before)
        return () if seat is None else (Acted(seat),)

    def recap(self, state: S_co) -> Iterable[Zone]:  # type: ignore[misc]
        """The last finished trick or round, which everyone is shown. By default, nothing."""
        return ()

    def has_to_follow_suit(self, state: S_co) -> bool:  # type: ignore[misc]
        """Whether the seat to play must follow suit, by the rule book. By default, it must.

        This changes no play. It is what `testing.follows_suit` checks the legal plays against.
        """
        return True

    def sample(self, view: View[Any], rng: Random) -> S_co:
        """A random state that agrees with a view. By default, a game cannot be sampled."""
        raise SetupError(f"{type(self).__name__} cannot be sampled: it has no sample method.")

    @property
    def can_sample(self) -> bool:
        """Whether the game overrides `sample`."""
        return overrides(self, Rules.sample)

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        # Not `issubclass`, which would spoil the caches of `ABC` while a class is half made.
        bases = [base for base in cls.__mro__[1:] if Rules in base.__mro__]
        rule_modules.vet(cls, games=[base for base in bases if not inspect.isabstract(base)])


class MatchRules(Rules[S_co, A_co, D_co]):
    """`Rules` for a match of several deals, which say where a deal ends and what the sides are.

    `Game.score_sheet` and `Game.sides` ask them. With plain `Rules`, each seat plays alone, and a
    deal is taken to end with the match, or with a new deck and a new score or recap.
    """

    __slots__ = ()

    @abstractmethod
    def ends_deal(self, before: S_co, after: S_co) -> bool:  # type: ignore[misc]
        """Whether the action between these states scored a deal or round. A redeal does not."""

    def side(self, seat: int) -> tuple[int, ...]:
        """A seat and its partners, in order. By default, it plays alone."""
        return (seat,)


@lru_cache(maxsize=64)
def sides_of(rules: Rules) -> tuple[tuple[int, ...], ...]:
    """The sides throughout a match, or a `SetupError` unless each seat is on just one."""
    seats = range(rules.players)
    if not isinstance(rules, MatchRules):
        return tuple((seat,) for seat in seats)
    sides = tuple(dict.fromkeys([tuple(rules.side(seat)) for seat in seats]))
    if sorted([seat for side in sides for seat in side]) != [*seats]:
        raise SetupError(f"Each of {rules.players} seats must be on just one side, not {sides}.")
    return sides


def require_rules(rules: object) -> None:
    """Raise `SetupError` for anything but a rule module, such as its class or its name."""
    if not isinstance(rules, Rules):
        raise SetupError(
            f"This takes rules such as Pickle() or new_game('pickle').rules, not {quote(rules)}."
        )
