"""A value's `str`, from the same sentence that `say` has for it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from trickrules._support.text import seats
from trickrules.core.cards import Card
from trickrules.errors import SetupError
from trickrules.messages.catalogues import ENGLISH, TRICKS
from trickrules.messages.speaker import Speaker
from trickrules.messages.templates import Slot, UnsaidError


class Printer(Speaker):
    """English for programmers: seats have numbers, and each part of a value is its own `str`."""

    phrase_tables = ("printed", "phrases")

    def text(self, value: object, table: str = "sentences") -> str:
        """What a value's `__str__` or `deed` gives, if it has none of its own."""
        for cls in type(value).__mro__:
            with suppress(UnsaidError, SetupError):  # A plug-in's may be faulty.
                if (words := self._entry_for(cls, value, table)) is not None:
                    break
        else:
            words = self._in_english(value).said(table)
        return re.sub(r"(^|(?<=\. ))seat", "Seat", words) if words.endswith(".") else words

    def message(self, name: str, facts: Mapping[str, object]) -> str:
        """The message of a refusal of any trick game."""
        return self.fill(ENGLISH.entry([TRICKS], "refusals", name) or f"{{:{name}}}", facts)

    def _plain(self, value: object) -> str:
        if type(value) in (tuple, list) and all(isinstance(each, Card) for each in value):  # type: ignore[attr-defined]
            return " ".join(map(str, value))  # type: ignore[call-overload]
        has_text = type(value).__str__ is not object.__str__
        return str(value) if has_text else super()._plain(value)

    def _in_form(self, slot: Slot, value: object, fact: Any) -> str:
        if slot.form == "deed" and hasattr(fact, "deed"):
            return str(fact.deed())
        return seats(fact) if slot.form == "seats" and fact else super()._in_form(slot, value, fact)

    def _labelled(self, values: Sequence[Any], slot: Slot, value: object) -> str:
        """Numbers are told apart by their order alone, if there is one for every seat."""
        if {*map(type, values)} - {type(None)} != {int} or hasattr(value, "seats"):
            return super()._labelled(values, slot, value)
        return " / ".join("-" if each is None else str(each) for each in values)
