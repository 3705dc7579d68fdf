"""Numbers, flags and lists as people type them."""

import re
import unicodedata
from contextlib import suppress

_GROUPED = re.compile(r"[+-]?(?!0)\d{1,3}(,\d{3})+")
_BETWEEN = re.compile(r",?[\s;\N{IDEOGRAPHIC COMMA}]+")
_WORDS = {"none": None, "null": None}
_SPELT = dict.fromkeys(["true", "yes", "on"], True) | dict.fromkeys(["false", "no", "off"], False)


def read_word(text: str) -> object:
    """A whole number such as `1,000`, a word for true, false or none, or else the text itself."""
    word = _plain(text)
    with suppress(ValueError):
        return int(word.replace(",", "") if _GROUPED.fullmatch(word) else word)
    return (_WORDS | _SPELT).get(word.lower(), text.strip())


def read_list(text: str) -> list[object] | None:
    """A comma groups thousands where something else parts the entries. `None` if it is unclear."""
    words = [word for word in _BETWEEN.split(_plain(text).strip("[]() ")) if word]
    values: list[object] = []
    for word in words:
        is_one = len(words) > 1 and _GROUPED.fullmatch(word)
        parts = [word] if is_one else [part for part in word.split(",") if part]
        if len(parts) > 1 and any(re.fullmatch(r"0\d\d", part) for part in parts):
            return None
        values += map(read_word, parts)
    return values


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().replace("\N{MINUS SIGN}", "-")
