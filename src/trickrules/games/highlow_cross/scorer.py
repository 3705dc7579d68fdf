"""High & Low Cross with a real pack: the cards that were turned up give the score."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, TypeAlias

import attrs

import trickrules as tr
from trickrules import Card, CardError, Cards, Rank, Refusal, SetupError, options, parse_cards
from trickrules.games.highlow_cross.display import RoundResult, turned_up
from trickrules.games.highlow_cross.rules import (
    PILE_SIZES,
    Dealt,
    HighLowCross,
    Pile,
    turn_up,
    value,
)
from trickrules.scorekeeping import Ask, Scorer, Tally, read_cards, scorer_for


def score_round(hands: Sequence[tr.CardsLike], centre: tr.CardsLike) -> RoundResult:
    """Score a round, as in `score_round(["9H 3C 5D KS"], "2S")`. The hands decide the layout.

    Raises:
        SetupError: The cards make no layout, or one is given twice.
        CardError: Something is not a card.
    """
    if isinstance(hands, str | bytes) or not isinstance(hands, Sequence):
        raise SetupError("hands must be a list with each player's cards, as in ['9H 3C 5D KS'].")
    options.whole_number(len(hands), "The number of hands", 1, 8)
    held, pile = tuple(map(parse_cards, hands)), parse_cards(centre)
    if len(set(sizes := [len(hand) for hand in held])) > 1:
        raise SetupError(f"The hands must be of one size, not {sizes}.")
    options.whole_number(len(pile), "The number of cards in the centre", 1, PILE_SIZES[-1])
    parse_cards(sum(held, pile), pack=HighLowCross.pack)
    return turn_up(held, pile)


@attrs.frozen
class Question:
    """What is asked for: a player's `card` or `cards`, or the `centre`."""

    subject: str


@scorer_for.register(HighLowCross)
@attrs.frozen
class CrossScorer(Scorer):
    rules: HighLowCross

    unit = "round"

    def start(self, totals: tuple[int, ...]) -> Tally:
        return Tally(totals, self.rules.first_dealer)

    def score(self, before: Tally, ask: Ask) -> Tally:
        rules, each = self.rules, self.rules.cards_each
        question = Question("card" if each == 1 else "cards")
        hands: tuple[Any, ...] = ()
        for seat in range(rules.players):
            read = partial(self._read_cards, range(each, each + 1), sum(hands, ()))
            hands += (ask.text(f"hand {seat}", question, read, about=[seat]),)
        read = partial(self._read_cards, PILE_SIZES, sum(hands, ()))
        centre: Any = ask.text("centre", Question("centre"), read)

        # The rules play the round themselves, from a deck that has these cards on top.
        faces = tuple(chain(*hands, centre))
        deck = cards_for(faces, rules.pack)
        dealt = Dealt(before.deals, before.totals, deck, ())
        after = rules.advance(dealt, Pile(len(centre)), tr.Decks(rules.pack, 0, ()))
        result, dealer = rules.details(after, None).last_result, rules.turn(after)
        assert result is not None
        summary = turned_up(result, tuple(map(value, result.centre)))
        if whole_cards(faces) != faces:  # It shows no made-up suit.
            summary = attrs.evolve(summary, hands=hands, centre=centre)
        return Tally(
            rules.scores(after),
            dealer,
            tuple(rules.winners(after)) if dealer is None else (),
            deals=before.deals + 1,
            summary=summary,
            working=result.scores,
        )

    def _read_cards(
        self, sizes: range, on_the_table: tuple[Face, ...], text: str
    ) -> tuple[Face, ...]:
        rules, taken = self.rules, whole_cards(on_the_table)
        # A house rule's score may go by the suits.
        is_standard = all(getattr(type(rules), n) is getattr(HighLowCross, n) for n in SCORING)
        cards = read_faces(text) if is_standard else read_cards(text, rules)
        # Each of these refuses what the pack has run out of: a card, and then a rank.
        read_cards(" ".join(map(str, whole_cards(cards))), rules, taken=taken)
        cards_for(on_the_table + cards, rules.pack)
        if len(cards) not in sizes:
            wanted = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
            message = f"Give {wanted} card{'s' * (sizes[-1] > 1)}, not {len(cards)}."
            facts = {"least": sizes[0], "most": len(sizes) > 1 and sizes[-1], "given": len(cards)}
            raise SetupError(Refusal("count_of_cards", message, facts))
        return cards


# Cards as a score keeper types them. Suits do not matter, so `9 3 5 K` and `joker` will do.

SCORING = ("score_round", "advance")  # The methods that are given the cards.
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
    """Each takes as many words as will make a card, or else one."""
    while words:
        sizes = range(min(LONGEST_NAME, len(words)), 1, -1)
        size = next((size for size in sizes if _card(" ".join(words[:size]))), 1)
        yield _card(" ".join(words[:size])) or _without_a_suit(words[0])
        words = words[size:]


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
