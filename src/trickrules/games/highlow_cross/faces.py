"""Cards as a scorekeeper types them. Suits do not matter, so `9 3 5 K` and `joker` will do."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias

import attrs

from trickrules import Card, CardError, Cards, Rank, Refusal, SetupError, parse_cards

LONGEST_TEXT = 1000
LONGEST_NAME = 3  # In words, as in "ten of diamonds".
_WORD = re.compile(r"[^\s,;、\uff0c\uff64・]+")
_BY_VALUE = {1: Rank.ACE, 11: Rank.JACK, 12: Rank.QUEEN, 13: Rank.KING}


@attrs.frozen
class Joker:
    """A joker of either colour."""

    def __str__(self) -> str:
        return "joker"


Face: TypeAlias = Card | Rank | Joker
"""A card, or as much of one as was typed."""


def read_faces(text: str) -> tuple[Face, ...]:
    """Whole cards, ranks and jokers in any mixture, or a `SetupError` for a word that is none."""
    with suppress(CardError):
        return parse_cards(text)
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise SetupError(f"Give cards as text of up to {LONGEST_TEXT:,} characters.")
    return tuple(_faces(_WORD.findall(text)))


def _faces(words: list[str]) -> Iterator[Face]:
    while words:
        face, size = _first_face(words)
        yield face
        words = words[size:]


def _first_face(words: list[str]) -> tuple[Face, int]:
    """The face that they start with, and how many words it takes."""
    for size in range(min(LONGEST_NAME, len(words)), 0, -1):
        if card := _card(" ".join(words[:size])):
            return card, size
    return _without_a_suit(words[0]), 1


def _card(text: str) -> Card | None:
    try:
        return Card.parse(text)
    except CardError:
        return None


def _without_a_suit(word: str) -> Rank | Joker:
    if word.isdecimal() and int(word) in _BY_VALUE:
        return _BY_VALUE[int(word)]
    if card := _card(f"{word} of spades"):
        return card.rank
    if _card(f"red {word}"):
        return Joker()
    shown = repr(word[:20])
    message = f"{shown} is not a card. Write ranks with spaces between, as in 9 3 10 K, or joker."
    raise SetupError(Refusal("not_a_rank", message, {"text": shown}))


def cards_for(faces: Sequence[Face], pack: Cards) -> Cards:
    """A card of the pack for each face, or a `SetupError` if it has too few of some rank."""
    held = Counter(map(_kind_of, pack))
    for kind in Counter(map(_kind_of, faces)) - held:
        message = f"{str(kind).capitalize()} is given too often: the pack holds {held[kind]}."
        raise SetupError(Refusal("rank_not_left", message, {"rank": kind, "held": held[kind]}))
    spare = [*(Counter(pack) - Counter(whole_cards(faces))).elements()]

    def take(kind: Face) -> Card:
        return spare.pop([*map(_kind_of, spare)].index(kind))

    return tuple(face if isinstance(face, Card) else take(face) for face in faces)


def whole_cards(faces: Sequence[Face]) -> Cards:
    """Those that were typed with their suit or colour."""
    return tuple(face for face in faces if isinstance(face, Card))


def _kind_of(face: Face) -> Face:
    if isinstance(face, Card):
        return Joker() if face.is_joker else face.rank
    return face
