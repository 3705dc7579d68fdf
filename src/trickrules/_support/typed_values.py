"""Numbers, flags and lists as people type them."""

import re
import unicodedata
from contextlib import suppress

from trickrules.errors import SetupError

_GROUPED = re.compile(r"[+-]?(?!0)\d{1,3}(,\d{3})+")
_A_FEW_THOUSAND = re.compile(r"\b[1-9],\d{3}\b")  # `5,120` is two numbers, but not `1,200,1,250`.
_PART_OF_A_NUMBER = re.compile(r"0\d\d")
_BETWEEN = re.compile(r",?[\s;\N{IDEOGRAPHIC COMMA}]+")
_WORDS = {True: ("true", "yes", "on"), False: ("false", "no", "off"), None: ("none", "null")}


def read_word(text: str) -> object:
    """A whole number such as `1,000`, a word for true, false or none, or else the text itself."""
    word = _plain(text)
    with suppress(ValueError):
        return int(word.replace(",", "") if _GROUPED.fullmatch(word) else word)
    return next((value for value in _WORDS if word.lower() in _WORDS[value]), text.strip())


def split_list(text: str) -> list[str] | None:
    """The entries of a list, or `None` if it is unclear where one number ends and the next begins.

    A comma marks thousands where something else parts the entries, as in `1,200 950`. Where nothing
    else does it parts them, as in `120,150`.
    """
    words = [word for word in _BETWEEN.split(_plain(text).strip("[]() ")) if word]
    entries = []
    for word in words:
        if len(words) > 1 and _GROUPED.fullmatch(word):
            entries.append(word.replace(",", ""))
        elif len(_A_FEW_THOUSAND.findall(word)) > (len(words) == 1):
            return None
        else:
            entries += filter(None, word.split(","))
    return None if any(map(_PART_OF_A_NUMBER.fullmatch, entries[1:])) else entries


def unclear(name: str) -> SetupError:
    """The error for a list whose commas could be read in two ways."""
    advice = "Write each in one piece, as in 1200, with spaces between."
    message = f"{name} could be one number or several. {advice}"
    return SetupError.of_option(name, "option_is_ambiguous", message)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().replace("\N{MINUS SIGN}", "-")
