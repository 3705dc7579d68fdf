"""Cards and suits of a game's own, beyond the standard 54."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs

from trickrules._support.checks import is_whole
from trickrules._support.text import quote
from trickrules.core.cards import PACK_54, Card, Cards, Rank, Suit
from trickrules.errors import CardError, SetupError

TEXT = "[A-Za-z0-9]{1,12}"
RED, BLACK = "#c0182b", "#1a1a1a"


def _matching(pattern: str, wanted: str) -> Callable[[Any, Any, str], None]:
    def check(_: object, field: Any, value: object) -> None:
        if not (isinstance(value, str) and value.isprintable() and re.fullmatch(pattern, value)):
            raise CardError(f"{field.alias} must be {wanted}, not {quote(value)}.")

    return check


def _read_text(text: str) -> str:
    if isinstance(text, str) and re.fullmatch(TEXT, text):
        return text
    raise CardError(f"text must be 1 to 12 letters and digits, such as 'T21', not {quote(text)}.")


_IS_NAME = _matching(".{1,60}", "1 to 60 characters")
_IS_MARK = _matching(".{1,3}", "1 to 3 characters")
_IS_COLOUR = _matching("#[0-9a-fA-F]{6}", "a colour such as '#1f6feb'")
_FIRST_LETTER: Any = attrs.Factory(lambda suit: suit.text[0], takes_self=True)


@attrs.frozen(cache_hash=True)
class CustomSuit:
    """A suit of a game's own. It serves wherever a `Suit` does, and prints as its `text`.

    Attributes:
        text: Its letter in the text of a move, and in JSON.
        name: What players call it, such as `moons`.
        symbol: Its sign on a card. By default, the first letter of its text.
        colour: The ink of its cards, as `#rrggbb`. By default, black.
    """

    text: str = attrs.field(converter=_read_text)
    name: str = attrs.field(validator=_IS_NAME)
    symbol: str = attrs.field(default=_FIRST_LETTER, validator=_IS_MARK, kw_only=True, repr=False)
    colour: str = attrs.field(default=BLACK, validator=_IS_COLOUR, kw_only=True, repr=False)

    def __str__(self) -> str:
        return self.text


def _read_rank(rank: int) -> int:
    if not (is_whole(rank) and abs(int(rank)) < 100):
        raise CardError(f"rank must be a whole number from -99 to 99, not {quote(rank)}.")
    return rank if isinstance(rank, Rank) else int(rank)


def read_suit(suit: str | CustomSuit | None) -> Any:
    return suit if isinstance(suit, CustomSuit | None) else Suit.parse(suit)


@attrs.frozen(repr=False)
class CustomCard(Card):
    """A card of a game's own. Put it in the `pack`, and it serves wherever a `Card` does.

    Two games may use one text for different cards. So a text is read as such a card only where
    the pack is known: in moves, decks, records, `set_up`, and `parse_cards` with a `pack`.

    Attributes:
        text: How it is written in moves, records and JSON. It is the only such text in its pack.
        rank: A number from -99 to 99, where the higher wins. It may be a `Rank`.
        suit: A `Suit`, a `CustomSuit`, or `None`.
        corner: What is printed in its corner. By default, its rank or, with no suit, two letters
            of its text.
        name: What players call it. By default, such as `7 of moons`.
        symbol: Its sign. By default, that of its suit, or a star.
        colour: Its ink, as `#rrggbb`. By default, that of its suit.

    Examples:
        >>> moons = CustomSuit("M", "moons", symbol="☾", colour="#1f4fa3")
        >>> seven = CustomCard("7M", 7, moons)
        >>> print(seven, seven.label, seven.name)
        7M 7☾ 7 of moons
    """

    text: str = attrs.field(converter=_read_text)
    rank: Any = attrs.field(default=0, converter=_read_rank)
    suit: Any = attrs.field(default=None, converter=read_suit)
    corner: str = attrs.field(validator=_IS_MARK, kw_only=True)
    _name: str = attrs.field(validator=_IS_NAME, kw_only=True)
    symbol: str = attrs.field(validator=_IS_MARK, kw_only=True)
    colour: str = attrs.field(validator=_IS_COLOUR, kw_only=True)

    if TYPE_CHECKING:  # pyright would not see the defaults below, nor the fields' new order.

        def __init__(
            self,
            text: str,
            rank: int = 0,
            suit: str | CustomSuit | None = None,
            *,
            corner: str = ...,
            name: str = ...,
            symbol: str = ...,
            colour: str = ...,
        ) -> None: ...

    @corner.default
    def _usual_corner(self) -> str:
        return str(self.rank) if self.suit else self.text[:2]

    @_name.default
    def _usual_name(self) -> str:
        return f"{self.corner} of {self.suit.name.lower()}" if self.suit else self.text

    @symbol.default
    def _usual_symbol(self) -> str:
        return str(self.suit.symbol) if self.suit else "★"

    @colour.default
    def _usual_colour(self) -> str:
        if isinstance(self.suit, CustomSuit):
            return self.suit.colour
        return RED if self.suit in (Suit.DIAMONDS, Suit.HEARTS) else BLACK

    def __attrs_post_init__(self) -> None:
        # It sorts in its suit, just below a standard card of its rank. New suits follow the spades.
        suit = str(self.suit) if isinstance(self.suit, Suit) else f"T{self.suit or '~'}"
        object.__setattr__(self, "_place", (suit, self.rank - 0.5, self.text))
        object.__setattr__(self, "index", len(PACK_54) + int.from_bytes(self.text.encode()))

    @property
    def name(self) -> str:
        """What players call it."""
        return self._name

    @property
    def is_joker(self) -> bool:
        """False, since only the two standard jokers are."""
        return False

    @property
    def label(self) -> str:
        """Its corner and the sign of its suit or, with no suit, its corner alone."""
        return self.corner + (self.symbol if self.suit else "")

    def __hash__(self) -> int:
        return self.index

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<CustomCard {self}>"


def look_of(card: Card) -> tuple[str, str, str]:
    """What is printed on any card: its corner, its symbol, and the colour of their ink."""
    if isinstance(card, CustomCard):
        return card.corner, card.symbol, card.colour
    colour = RED if card.is_red else BLACK
    return (str(card.rank), card.suit.symbol, colour) if card.suit else ("J", "★", colour)


def has_standard_rank(card: Card) -> bool:
    """Whether its rank is a `Rank`. The 13 of trumps is no king, though `13 == Rank.KING`."""
    return isinstance(card.rank, Rank)


def require_distinct_texts(pack: Cards) -> None:
    """Raise `SetupError` if one text stands for two cards of a pack, or for two of its suits."""
    if any(isinstance(card, CustomCard) for card in pack):
        for values in ({*pack}, {card.suit for card in pack}):
            texts = sorted(str(value).upper() for value in values)
            for text in texts:
                if texts.count(text) > 1:
                    raise SetupError(f"{text} stands for two different cards or suits of the pack.")
