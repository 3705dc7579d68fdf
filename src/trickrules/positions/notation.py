"""An auction and a whole deal, as people write them.

An auction may be `bid 6 H, pass`, `1NT-P-3NT-AP` or `[3, 4, 2, 3]`. A deal is as in PBN:
`N:AKQ2.J54.T98.762 - - -`.
"""

import re
from collections.abc import Iterator
from typing import Any

from trickrules._support.checks import is_list, is_whole
from trickrules._support.notation import loosen
from trickrules._support.text import MAX_TEXT, quote
from trickrules.core.actions import Vocabulary
from trickrules.errors import SetupError
from trickrules.tricks.rule_book import AnyRuleBook

LONGEST_TEXT, MOST_WORDS = 10_000, 5
_BETWEEN_CALLS = re.compile("[,;\n\N{IDEOGRAPHIC COMMA}\N{FULLWIDTH COMMA}]")
_BETWEEN_WORDS = re.compile(r" ?[-\N{EN DASH}\N{EM DASH}] ?| ")
_LEVEL_OR_SUIT = re.compile(r"(?i)\d|\b[cdhs](?![a-z])|[♣♦♥♠]")
COMPASS = "NESW"
_DEAL = re.compile(rf"\s*([{COMPASS}{COMPASS.lower()}])\s*:(.*)", re.DOTALL)
_UNKNOWN = ("-", "\N{EN DASH}", "\N{EM DASH}", "...")


def read_calls(rules: AnyRuleBook, given: object) -> tuple[Any, ...]:
    """The calls one by one, for the game to judge."""
    if is_list(given):
        return tuple(
            str(call) if is_whole(call) and abs(int(call)) < 1e9 else call for call in given
        )
    if not isinstance(given, str):
        raise SetupError(f"calls must be a list or text, not {quote(given)}.")
    if len(given) > LONGEST_TEXT:
        raise SetupError(f"calls must be a list, or text of up to {LONGEST_TEXT:,} characters.")
    first = _LEVEL_OR_SUIT.search(given)
    is_level_first = bool(first and first[0].isdigit())
    vocabulary = Vocabulary((*rules.all_calls, *rules.all_declarations))
    parts = (part.strip() for part in _BETWEEN_CALLS.split(given))
    return tuple(
        call for part in parts if part for call in _split(part, vocabulary, is_level_first)
    )


def is_all_pass(call: object) -> bool:
    """Whether this stands for the passes that end an auction."""
    return isinstance(call, str) and len(call) <= MAX_TEXT and loosen(call) in ("ap", "all pass")


def _split(text: str, vocabulary: Vocabulary, is_level_first: bool) -> Iterator[str]:
    """Each call is the longest run of words that names one. From a failure on, all is one call."""

    def is_call(words: list[str]) -> bool:
        call = " ".join(words)  # "1 2" is two bids, though alone it would be read as 12.
        is_known = bool(vocabulary.readings(call)) or is_all_pass(call)
        return is_known and all(words) and not re.search(r"\d \d", call)

    words = _BETWEEN_WORDS.split(" ".join(text.split()))
    while words:
        sizes = range(min(MOST_WORDS, len(words)), 0, -1)
        size = next((size for size in sizes if is_call(words[:size])), len(words))
        # Where levels come first, "d 1 H" is a double and a bid, though "d 1" would be one diamond.
        if is_level_first and words[0] in ("d", "D") and is_call(words[:1]) and is_call(words[1:3]):
            size = 1
        yield " ".join(word or "-" for word in words[:size])
        words = words[size:]


def hands_of(text: str, players: int) -> list[str]:
    """The text of each hand, by seat. The letter says whose is written first."""
    if players != len(COMPASS):
        raise SetupError(f"hands must list one entry a seat, {players} in all, not {quote(text)}.")
    if len(text) > LONGEST_TEXT or not (deal := _DEAL.fullmatch(text)):
        raise SetupError(
            "hands must list one entry a seat, or start with N:, E:, S: or W: as in "
            f"'N:AK.Q.J.2 - - -', not {quote(text)}."
        )
    hands = ["" if hand in _UNKNOWN else hand for hand in deal[2].split()]
    if len(hands) != players:
        raise SetupError(
            f"A deal has 4 hands with spaces between them, not {len(hands)}. "
            "Write - for a hand that is unknown."
        )
    first = COMPASS.index(deal[1].upper())
    return [hands[(seat - first) % players] for seat in range(players)]
