"""Read JSON that a person may have edited."""

import json
from collections import Counter
from collections.abc import Collection
from typing import Any

from trickrules._support.text import MAX_TEXT, listing, quote
from trickrules.errors import RecordError


def parse_json(text: str | bytes | bytearray) -> object:
    """The value, or a `RecordError` that says what is wrong and where. No key may be repeated."""
    if isinstance(text, str):
        text = text.removeprefix("\ufeff")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_int=_short_int)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"{where}: the JSON is broken or cut short ({error.msg}).") from None
    except UnicodeDecodeError as error:
        raise RecordError(f"byte {error.start}: not {error.encoding}. Save it as UTF-8.") from None
    except RecursionError:
        raise RecordError("The JSON is nested too deeply.") from None


def require_keys(found: dict[str, Any], allowed: Collection[str], what: str) -> None:
    """Refuse an object that has any other key."""
    for key in found:
        if key not in allowed:
            raise RecordError(f"Unknown key {quote(key)}. {what} has {listing(allowed, 'and')}.")


def value_of(found: dict[str, Any], key: str, *kinds: type) -> Any:
    """The value of a key, which must be there and be of one of these types."""
    if key not in found:
        raise RecordError(f"The key {key!r} is missing.")
    if type(value := found[key]) not in kinds:
        names = {int: "a whole number", str: "text", list: "a list", dict: "an object"}
        raise RecordError(f"{key} must be {listing(map(names.get, kinds))}, not {quote(value)}.")
    return value


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise RecordError(f"The key {quote(key)} is repeated.")
    return found


def _short_int(digits: str) -> int:
    if len(digits) > MAX_TEXT:  # Converting takes quadratic time.
        raise RecordError(f"The number {quote(digits)} has more than {MAX_TEXT} digits.")
    return int(digits)
