"""Refusals, and the errors that the library raises."""

from collections.abc import Mapping
from typing import Self

import attrs


@attrs.frozen
class Refusal:
    """Why an action is not allowed.

    Attributes:
        code: A stable name for the rule, such as `must_follow_suit`.
        message: The rule and the way out, in English.
        params: The facts that a front-end needs to word it in another language.
    """

    code: str
    message: str
    params: Mapping[str, object] = attrs.field(factory=dict, hash=False)

    def __str__(self) -> str:
        return self.message


class TrickRulesError(ValueError):
    """The base of every error that the library raises for bad input."""

    def __str__(self) -> str:
        return str(self.args[0]) if self.args else ""  # Any other arguments are there for `pickle`.


class IllegalActionError(TrickRulesError):
    """`Game.apply` refused an action.

    Attributes:
        refusal: Why.
    """

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    @property
    def code(self) -> str:
        """The refusal's code."""
        return self.refusal.code


class SetupError(TrickRulesError):
    """A game name, option, seed, deck, seat or other setting is not valid.

    Attributes:
        refusal: For a bad option or list by seat, the reason in a form that `say` can put into a
            player's words. Its param `option` names the one at fault. Otherwise it is `None`.
    """

    refusal: Refusal | None = None

    @classmethod
    def of_option(cls, option: str, code: str, message: str, **params: object) -> Self:
        """The error for a bad option. `message` is for programmers, and `code` for catalogues."""
        error = cls(message)
        error.refusal = Refusal(code, message, {"option": option, **params})
        return error


class CardError(TrickRulesError):
    """Something is not a card."""


class RecordError(TrickRulesError):
    """A record cannot be read, or a game cannot be recorded."""


class BotError(TrickRulesError):
    """A bot at a `Table` raised, or chose an illegal move.

    Anyone may be shown it or its traceback. What went wrong, cards and all, is its `__context__`.

    Attributes:
        seat: The bot's seat.
    """

    def __init__(self, message: str, seat: int) -> None:
        super().__init__(message, seat)
        self.seat = seat
