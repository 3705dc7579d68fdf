"""Suits, ranks, cards and packs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import IntEnum, StrEnum
from functools import lru_cache, total_ordering
from itertools import chain, islice, takewhile
from operator import attrgetter
from typing import Any, TypeAlias

import attrs

from trickrules._support.checks import is_list
from trickrules._support.notation import cut_out, dotted_hand, hand_by_suits, loosen, run_of_cards
from trickrules._support.text import MAX_TEXT, listing, quote
from trickrules.errors import CardError, SetupError

MAX_CARDS = 1000
MAX_RUN = 300
"""The most characters of cards with no space between them: enough for two packs."""

# Enough for every card to be as long as "and queen of diamonds".
_MAX_WORDS, _MAX_PHRASE = 4 * MAX_CARDS, 22 * MAX_CARDS
_SEPARATORS = ",;、\uff0c\uff64・\n"
_ITEM = re.compile(rf"[^\s{_SEPARATORS}][^{_SEPARATORS}]*")
_TOO_MANY = f"That is more than {MAX_CARDS:,} cards."


class Suit(StrEnum):
    """A suit, which prints as its letter."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @staticmethod
    def parse(text: str) -> Suit:
        """Read a suit as people type it: `H`, `hearts`, `♥` or `ハート`.

        Raises:
            CardError: It is no suit.
        """
        if isinstance(text, Suit):
            return text
        if isinstance(text, str) and len(text) <= MAX_TEXT:
            with suppress(ValueError):
                return Suit(loosen(text).upper())
        raise CardError(f"{quote(text)} is not a suit. Write C, D, H or S.")

    @property
    def symbol(self) -> str:
        """♣, ♦, ♥ or ♠."""
        return "♣♦♥♠"["CDHS".index(self)]


class Rank(IntEnum):
    """A rank, which prints as `2` to `10`, `J`, `Q`, `K` or `A`. As a number, aces are high."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    RED_JOKER = 15
    BLACK_JOKER = 16

    def __str__(self) -> str:
        return ("J", "Q", "K", "A", "RJ", "BJ")[self - 11] if self > 10 else str(self.value)


_FACES: list[tuple[Rank, Suit | None]] = [
    *((rank, suit) for suit in Suit for rank in Rank if rank <= Rank.ACE),
    (Rank.RED_JOKER, None),
    (Rank.BLACK_JOKER, None),
]
_TEXTS = [rank + suit for suit in Suit for rank in "23456789TJQKA"] + ["RJ", "BJ"]


@total_ordering
@attrs.frozen
class Card:
    """A playing card. Cards print as `AS` or `TD`, and sort by suit and then by rank.

    Attributes:
        rank: Its rank.
        suit: Its suit; `None` for a joker.
        index: Its place in `PACK_54`, from 0 to 53. A `CustomCard` has some larger number.
    """

    rank: Rank = attrs.field(eq=False)
    suit: Suit | None = attrs.field(default=None, eq=False)
    index: int = attrs.field(init=False)
    _place: tuple[object, ...] = attrs.field(init=False, eq=False)  # What it is sorted by.

    def __attrs_post_init__(self) -> None:
        face = (self.rank, self.suit)
        if not (isinstance(self.rank, Rank) and isinstance(self.suit, Suit | None)):
            raise CardError("A Card is made of a Rank and a Suit. For text, use Card.parse('AS').")
        if face not in _FACES:
            raise CardError("A joker has no suit, and every other card has one.")
        object.__setattr__(self, "index", _FACES.index(face))
        object.__setattr__(self, "_place", (str(self.suit or "joker"), float(self.rank)))

    @staticmethod
    def parse(text: str | Card) -> Card:
        """Read a card as people type it: `TD`, `10d`, `♦10`, `ten of diamonds` or `ダイヤの10`.

        Raises:
            CardError: It is no card.
        """
        if isinstance(text, Card):
            return text
        if isinstance(text, str) and len(text) <= MAX_TEXT:
            card = _BY_TEXT.get(text) or _BY_TEXT.get(loosen(text).upper())
            if card:
                return card
        raise _not_a_card(text)

    @property
    def is_joker(self) -> bool:
        """Whether this is one of the two jokers."""
        return self.suit is None

    @property
    def is_red(self) -> bool:
        """True for diamonds, hearts and the red joker."""
        return self.suit in (Suit.DIAMONDS, Suit.HEARTS) or self.rank is Rank.RED_JOKER

    @property
    def label(self) -> str:
        """The card as a front-end shows it: `10♦`, `A♠`, `RJ`."""
        if self.suit is None:
            return str(self)
        return str(self.rank) + self.suit.symbol

    @property
    def name(self) -> str:
        """The card in English words: `ten of diamonds`, `red joker`."""
        rank = self.rank.name.lower().replace("_", " ")
        return f"{rank} of {self.suit.name.lower()}" if self.suit else rank

    def __lt__(self, other: Card) -> bool:
        return self._place < other._place if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        # The same in every process, so that a set of cards cannot make a seeded game vary.
        return self.index

    def __str__(self) -> str:
        return _TEXTS[self.index]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(repr(self))  # Or Hypothesis would lay out every field.


Cards: TypeAlias = tuple[Card, ...]
"""A pack, a deck or a hand."""

CardsLike: TypeAlias = str | Sequence[Card | str]
"""What `parse_cards` reads."""

PACK_54: Cards = tuple(Card(rank, suit) for rank, suit in _FACES)
"""The 52 cards and both jokers, in order."""

PACK_52: Cards = PACK_54[:52]
"""Clubs, diamonds, hearts and spades, each from the two up to the ace."""

_BY_TEXT = {str(card): card for card in PACK_54}
_PLACE = attrgetter("_place")


def parse_cards(cards: CardsLike, *, pack: CardsLike | None = None) -> Cards:
    """Read up to 1,000 cards: a list of cards or their texts, or one text such as `"AS 10d"`.

    The text may also be `"ace of spades, ♦10"`, `"ASTD"` or a bridge hand: `"AKQ.JT9..5432"`,
    `"SAKQHJT9DC5432"` or `"♠AKQ ♥JT9 ♣5432"`.
    A game's own cards are read from text only if its `pack` is given.

    Raises:
        CardError: One of them is no card.
        SetupError: A `pack` is given, and could not supply them all at once.

    Examples:
        >>> print(*parse_cards("ace of spades, ♦10, red joker"))
        AS TD RJ
    """
    if pack is not None:
        pack = parse_cards(pack)
        require_from_pack(read := parse_for_pack(cards, pack), pack)
        return read
    if isinstance(cards, str):
        cards = [*islice(_card_texts(cards), MAX_CARDS + 1)]
    elif not is_list(cards):
        raise CardError(f"Give cards as a list, or as text such as 'AS KS', not {quote(cards)}.")
    if len(cards) > MAX_CARDS:
        raise CardError(_TOO_MANY)
    return tuple([card if isinstance(card, Card) else Card.parse(card) for card in cards])


def parse_for_pack(cards: CardsLike, pack: Cards) -> Cards:
    """Read cards, with the texts of a pack's own cards too. They need not all be in the pack."""
    if not (own := _own_spellings(pack)):
        return parse_cards(cards)
    if isinstance(cards, str) and len(cards) <= _MAX_PHRASE:
        parts: Any = [part for item in _ITEM.findall(cards) for part in cut_out(item, own)]
    elif is_list(cards) and len(cards) <= MAX_CARDS:
        parts = [[each] for each in cards]
    else:
        return parse_cards(cards)
    try:
        return parse_cards([card for part in parts for card in _read_part(part, own)])
    except CardError as error:
        raise CardError(
            f"{error} This game also has {listing(in_order({*own.values()}), 'and')}."
        ) from None


def _read_part(part: CardsLike, own: Mapping[str, Card]) -> Cards:
    text = part if isinstance(part, str) else part[0]
    card = own.get(loosen(text)) if isinstance(text, str) and len(text) <= MAX_TEXT else None
    return (card,) if card else parse_cards(part)


@lru_cache(maxsize=32)
def _own_spellings(pack: Cards) -> dict[str, Card]:
    """A pack's own cards, by each way to type them. A card's text comes before another's name."""
    own = [card for card in pack if other_texts(card)]
    by_name = {loosen(text): card for card in own for text in other_texts(card)}
    return by_name | {loosen(str(card)): card for card in own}


def other_texts(card: Card) -> tuple[str, ...]:
    """A custom card's label and name, which may be typed too. A standard card gives none."""
    return () if card.index < len(PACK_54) else (card.label, card.name)


def _card_texts(text: str) -> Iterable[str]:
    """Cards one by one or, failing that, a bridge hand."""
    if len(text) > MAX_RUN:
        return _one_by_one(text)
    try:
        return [*_one_by_one(text)]
    except CardError:
        if hand := dotted_hand(text) or hand_by_suits(" ".join(_ITEM.findall(text)).split()):
            return hand
        raise


def _one_by_one(text: str) -> Iterator[str]:
    for item in _ITEM.finditer(text):
        words = item[0].split(maxsplit=_MAX_WORDS)
        if len(words) > _MAX_WORDS:
            raise CardError(_TOO_MANY)
        if len(longest := max(words, key=len)) > MAX_RUN:
            raise CardError(f"{quote(longest)} is over {MAX_RUN} characters with no space.")
        runs = [*takewhile(bool, ([w] if w in _BY_TEXT else run_of_cards(w) for w in words))]
        if len(runs) == len(words):
            yield from chain.from_iterable(runs)
        elif len(phrase := " ".join(words)) <= _MAX_PHRASE and (cards := run_of_cards(phrase)):
            yield from cards
        else:
            # Where cards are written one to a word, a single word is at fault.
            is_terse = runs or any(word.upper() in _BY_TEXT for word in words)
            raise _not_cards(words[len(runs)] if is_terse else phrase)


def _not_cards(text: str) -> CardError:
    if "." in text:
        return CardError(
            f"{quote(text)} is not a card, nor a hand of spades, hearts, diamonds and clubs with "
            "three dots, as in AKQ.JT9..5432. Put spaces or commas between cards."
        )
    return _not_a_card(text)


def _not_a_card(text: object) -> CardError:
    return CardError(
        f"{quote(text)} is not a card. Write a rank (2 to 10, J, Q, K or A) and a suit "
        "(C, D, H or S), as in AS or 10D, or a joker: RJ or BJ."
    )


def in_order(cards: Iterable[Card]) -> Cards:
    """Some cards, sorted by suit and then by rank."""
    return tuple(sorted(cards, key=_PLACE))


def spell(cards: Iterable[Card]) -> str:
    """The text that `parse_cards` reads back."""
    return " ".join(map(str, cards))


def require_from_pack(cards: Iterable[Card], pack: Cards) -> None:
    """Raise `SetupError` unless the pack could supply all of these cards at once."""
    supply = Counter(pack)
    for card, times in Counter(cards).items():
        copies = supply[card]
        if not copies:
            raise SetupError(f"{card} is not in this game's pack.")
        if times > copies:
            often = "twice" if times == 2 else f"{times} times"
            raise SetupError(f"{card} is given {often}, but the pack holds {copies}.")
