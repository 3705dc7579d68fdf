"""Keeping score for people who play with a real pack.

A game offers it with `@scorer_for.register(TheRules)`, on a subclass of `Scorer`. A question,
a summary and a working are each plain text or a value that `say` has words for. So that a bad
answer can be explained in any language, its error holds a `Refusal`: `SetupError(Refusal(...))`.
"""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import singledispatch
from typing import ClassVar, Protocol, TypeVar

import attrs

from trickrules import CardError, Cards, Refusal, Rules, SetupError, parse_cards
from trickrules._support.notation import normalise, split_list, unclear
from trickrules._support.text import MAX_TEXT, quote
from trickrules.core.cards import parse_for_pack
from trickrules.core.rules import require_rules, sides_of

__all__ = ["Ask", "Scorer", "Tally", "read_cards", "read_numbers", "scorer_for"]

T = TypeVar("T")


@attrs.frozen
class Tally:
    """How a match stands, before the first deal or after one.

    Attributes:
        totals: The running totals, by seat.
        dealer: Who deals next; `None` once the match is over.
        winners: The winning seats; empty until the end.
        deals: How many have been scored.
        summary: What decided the last deal, as a sentence.
        working: Each seat's score in the last deal, as something that prints its sum.
        tie_break: The points of each seat that was tied for the match, if any were.
    """

    totals: tuple[int, ...]
    dealer: int | None
    winners: tuple[int, ...] = ()
    deals: int = attrs.field(default=0, kw_only=True)
    summary: object = attrs.field(default="", kw_only=True)
    working: tuple[object, ...] = attrs.field(default=(), kw_only=True)
    tie_break: Mapping[int, int] = attrs.field(factory=dict, kw_only=True, hash=False)


class Ask(Protocol):
    """The people at the table. A front-end implements it.

    An answer is saved as typed, under its question's `key`. So for saved sheets to keep opening,
    a game never changes a key, nor what an answer to it means.
    """

    def seat(self, key: str, question: object) -> int:
        """Ask for one of the players."""
        ...

    def text(
        self, key: str, question: object, read: Callable[[str], T], *, about: Sequence[int] = ()
    ) -> T:
        """Ask about some seats, until `read` takes the answer without a `TrickRulesError`."""
        ...


class Scorer(ABC):
    """What a game asks about a deal, and what it makes of the answers. It keeps no state.

    Attributes:
        unit: What the game calls a row of its sheet: `deal` or `round`.
    """

    __slots__ = ()
    unit: ClassVar[str] = "deal"

    @abstractmethod
    def start(self, totals: tuple[int, ...]) -> Tally:
        """The match before its first deal, or a `SetupError` if it cannot have these totals."""

    @abstractmethod
    def score(self, before: Tally, ask: Ask) -> Tally:
        """The match after one more deal. The same answers must lead to the same questions."""


@singledispatch
def scorer_for(rules: Rules) -> Scorer:
    """The scorer of a game.

    Raises:
        SetupError: It has none.
    """
    require_rules(rules)
    raise SetupError(f"{type(rules).__name__} has no scoring for a real table.")


def read_numbers(text: str, rules: Rules) -> tuple[int, ...]:
    """Whole numbers as people type them, such as `8, 1, 1`: one a seat, or one a side.

    Raises:
        SetupError: One is no number, there are too few or too many, or a comma could either mark
            thousands or part two of them.
    """
    require_rules(rules)
    if not isinstance(text, str) or len(text) > 10 * MAX_TEXT:
        raise SetupError(f"Give numbers as a line of text, not {quote(text)}.")
    # A dash straight after a digit separates, as in 8-1-1. Any other is a minus sign.
    spaced = re.sub(r"/|(?<=\d)[-\N{MINUS SIGN}]", " ", unicodedata.normalize("NFKC", text))
    words, sides = split_list(spaced), len(sides_of(rules))
    pieces = len(re.findall(r"[^\s,;\N{IDEOGRAPHIC COMMA}]+", spaced))  # If every comma parts two.
    if words is None or (len(words) < pieces and pieces in (rules.players, sides)):
        raise SetupError(Refusal("option_is_ambiguous", str(unclear(quote(text)))))
    numbers = tuple(map(_read_number, words))
    if len(numbers) not in (rules.players, sides):
        or_sides = f", or one a side ({sides})" if sides < rules.players else ""
        message = f"Give one number a player ({rules.players}){or_sides}, not {len(words)}."
        facts = {"players": rules.players, "sides": or_sides and sides, "given": len(words)}
        raise SetupError(Refusal("count_of_numbers", message, facts))
    return numbers


def _read_number(word: str) -> int:
    digits = normalise(word[:MAX_TEXT]).replace(" ", "")  # It reads `five` as 5.
    if not re.fullmatch(r"[+-]?\d{1,12}", digits):
        message = f"{quote(word)} is not a whole number of up to 12 digits."
        raise SetupError(Refusal("not_a_number", message, {"text": quote(word)}))
    return int(digits)


def read_cards(text: str, rules: Rules, *, taken: Cards = ()) -> Cards:
    """Cards as people type them, from what is left of the pack once some are `taken`.

    Raises:
        SetupError: One is no card, or the pack has no such card left.
    """
    require_rules(rules)
    try:
        cards = parse_for_pack(text, tuple(rules.pack))
    except CardError as error:
        raise SetupError(Refusal("not_cards", str(error), {"text": quote(text)})) from error
    for card in Counter(parse_cards(taken) + cards) - Counter(rules.pack):
        is_twice = card in rules.pack
        message = f"{card} is {'given twice' if is_twice else 'not in the pack'}."
        raise SetupError(Refusal("card_not_left", message, {"card": card, "is_twice": is_twice}))
    return cards
