"""Read JSON that a person may have edited."""

import json
from collections import Counter

from trickrules._support.text import MAX_TEXT, quote


def parse_json(text: str | bytes | bytearray) -> object:
    """The value, or a `ValueError` that says what is wrong and where. No key may be repeated."""
    if isinstance(text, str):
        text = text.removeprefix("\ufeff")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_int=_short_int)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"{where}: the JSON is broken or cut short ({error.msg}).") from None
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start}: not {error.encoding}. Save it as UTF-8.") from None
    except RecursionError:
        raise ValueError("The JSON is nested too deeply.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"The key {quote(key)} is repeated.")
    return found


def _short_int(digits: str) -> int:
    if len(digits) > MAX_TEXT:  # Converting takes quadratic time.
        raise ValueError(f"The number {quote(digits)} has more than {MAX_TEXT} digits.")
    return int(digits)
