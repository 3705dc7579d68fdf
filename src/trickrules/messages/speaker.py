"""`say` and `str`: finding the sentence for a value, and filling it in."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from trickrules import Card, CustomCard, CustomSuit, Event, Rank, Refusal, Rules, SetupError, Suit
from trickrules._support.checks import is_list, is_whole
from trickrules._support.members import overrides
from trickrules._support.text import seats
from trickrules.core.rules import require_rules, sides_of
from trickrules.messages import templates
from trickrules.messages.catalogues import CORE, ENGLISH, TRICKS, Language, LanguageLike, Package
from trickrules.messages.plain import PlainEnglish
from trickrules.messages.templates import AbsentError, Slot, Template, UnsaidError

Names = Sequence[str | None]

SHARED = (TRICKS, CORE)
METHODS = {"sentences": "__str__", "deeds": "deed"}  # Where a class may have English of its own.
LONGEST_LIST = 13
# The forms that `_in_form` knows. Any other is the name of a phrase.
FORMS = frozenset({
    "?", "deed", "seat", "from_one", "seats", "or", "sum", "minus", "each", "by_seat", "by_side",
    "side_sums", "words",
})  # fmt: skip


def say(
    value: object,
    *,
    names: Sequence[str | None] | None = None,
    language: LanguageLike = "en",
    rules: Rules | None = None,
) -> str:
    """A value as a person would say it, in plain text.

    A sentence that the language lacks is said in English. A value that no catalogue has keeps the
    English of its own `__str__`, or else is said from the names of its class and its fields.

    Args:
        value: An event, refusal, action, card, zone, score, row of the score sheet, or details.
        names: Each seat's name. A seat with none is called by its number.
        language: A tag such as `"en"` or `"ja"`, or the `Path` of a folder of your own catalogues.
        rules: The game, which brings its sides and its words. Without it, a game's own refusal is
            said as its `message`.

    Raises:
        SetupError: An argument is not valid, or a catalogue cannot be read.

    Examples:
        >>> from trickrules import Card
        >>> from trickrules.tricks import CardPlayed
        >>> say(CardPlayed(1, Card.parse("TC")), names=["Ann", "Bo"])
        'Bo plays 10♣.'
    """
    for speaker in speakers(language, names, rules):
        with suppress(UnsaidError):
            return speaker.say(value)
    return str(value)


def speakers(language: LanguageLike, names: Names | None, rules: Rules | None) -> "list[Speaker]":
    """One for a language and then one for English, to fall back on. It checks the arguments."""
    given: object = () if names is None else names
    if not (is_list(given) and all(isinstance(name, str | None) for name in given)):
        raise SetupError("names must be a list with each seat's name, or None for a seat without.")
    if rules is not None:
        require_rules(rules)
    languages = dict.fromkeys([Language.of(language), ENGLISH])
    return [Speaker(each, names or (), rules) for each in languages]


class Speaker:
    """Says one value in one language, or raises `UnsaidError`."""

    phrase_tables: tuple[str, ...] = ("phrases",)

    def __init__(
        self, language: Language = ENGLISH, names: Names = (), rules: Rules | None = None
    ) -> None:
        self.language, self.names = language, names
        self.sides = () if rules is None else sides_of(rules)
        own = () if rules is None else map(Package.of, type(rules).__mro__)
        self.packages = [each for each in dict.fromkeys(own) if each and each not in SHARED]
        self.packages += SHARED
        self.without_words: list[object] = []  # The parts that no catalogue has.

    def say(self, value: object) -> str:
        """The whole of a value."""
        self.sides = self.sides or _own_sides(value)
        return self.fill("{}", value, value) if value is not None else "None"

    def _plain(self, value: object) -> str:
        """A fact in its usual words."""
        match value:
            case CustomCard():
                return self._own_name("card", value) or (value.label if value.suit else value.name)
            case Card():
                return self.phrase("card", value, value) if value.is_joker else value.label
            case Suit() | CustomSuit():
                return value.symbol
            case Rank() | int() | float() | str():
                return str(value)
            case tuple() | list():
                return self._between(value).join(map(self._plain, value))
            case Refusal():
                return self._refusal(value)
        return self._sentence(value)

    def _between(self, items: Sequence[object]) -> str:
        if all(isinstance(each, Event) for each in items):
            return self.phrase("between_sentences")
        # A joker's name may be two words, which would run into the cards around it.
        is_short = all(isinstance(each, Card) and each.suit for each in items)
        return " " if is_short else self.phrase("comma")

    def _sentence(self, value: Any, table: str = "sentences") -> str:
        """The entry for a value's class, or the English of its own method, or else plain English.

        A package speaks only for its own classes, so sharing a name with one means nothing.
        """
        method = METHODS[table]
        for cls in type(value).__mro__[:-1]:
            if (words := self._entry_for(cls, value, table)) is not None:
                home = Package.of(value.__class__)  # If it has words, they say all that it wants.
                is_bare = self.language.is_english and not (home and self.language.catalogues(home))
                return self._in_english(value).added_to(words, cls) if is_bare else words
            if method in vars(cls) and Package.of(cls) not in SHARED:
                return self._in_english(value).retold(getattr(value, method)())
        return self._in_english(value).said(table)

    def _entry_for(self, cls: type, value: object, table: str) -> str | None:
        if not (package := Package.of(cls)):
            return None
        if package not in self.packages:
            self.packages.insert(0, package)
        text = self.language.entry([package], table, cls.__name__)
        return None if text is None else self.fill(text, value, value)

    def _refusal(self, refusal: Refusal) -> str:
        for package in self.packages:
            text = self.language.entry([package], "refusals", refusal.code)
            listed = ENGLISH.entry([package], "params", refusal.code)
            if text is not None and (listed is None or _has_params(refusal, listed)):
                return self.fill(text, refusal, refusal)
        return self._in_english(refusal).retold(refusal.message)

    def _in_english(self, value: object) -> PlainEnglish:
        """For a value that no catalogue has, or has only as its base class."""
        self.without_words.append(value)
        if not self.language.is_english:  # A sentence is never half in one language.
            raise UnsaidError(f"nothing fits {type(value).__name__}")
        players = sum(map(len, self.sides)) or len(self.names)
        return PlainEnglish(value, self._plain, self._name, players)

    def phrase(self, name: str, value: object = None, fact: object = None) -> str:
        """A phrase, or the entry that the fact picks from a table of them."""
        places = [(self.language, self.packages, table) for table in self.phrase_tables]
        # The smallest words, such as the cards, may stay English in a sentence that is not.
        for language, packages, table in (*places, (ENGLISH, [CORE], "phrases")):
            for key in (templates.key_of(fact), "other"):
                if (text := language.entry(packages, table, name, key)) is not None:
                    return self.fill(text, value, fact)
        raise UnsaidError(f"[phrases] lacks {name}, or its entry {templates.key_of(fact)!r}")

    def _own_name(self, phrase: str, custom: object) -> str:
        """What a game's catalogue calls its own card or suit. Its `C` need not be clubs."""
        text = self.language.entry(self.packages[: -len(SHARED)], "phrases", phrase, str(custom))
        return self.fill(text or "", custom, custom)

    def fill(self, text: object, value: object, it: object = None) -> str:
        """A template, with the facts of a value. `it` is what an empty `{}` stands for."""
        try:
            return self._fill(templates.parse(text), value, it, is_option=False)
        except RecursionError:
            raise UnsaidError("a phrase includes itself") from None
        except UnsaidError as error:
            error.templates += (text,)
            raise

    def _fill(self, template: Template, value: object, it: object, *, is_option: bool) -> str:
        words = []
        for part in template:
            if isinstance(part, Slot):
                fact = templates.find(value, part.path) if part.path else it
                if is_option and templates.is_blank(fact):
                    raise AbsentError
                words.append(self._in_form(part, value, fact))
            elif isinstance(part, list):
                for option in part:  # The first whose facts are all there, or else nothing.
                    with suppress(AbsentError):
                        words.append(self._fill(option, value, it, is_option=True))
                        break
            else:
                words.append(part)
        return "".join(words)

    def _in_form(self, slot: Slot, value: object, fact: Any) -> str:
        match slot.form:
            case "?":
                return ""
            case "" if fact is not None:
                return self._plain(fact)
            case "deed" if fact is not None:
                return self._sentence(fact, "deeds")
            case "words" if fact is not None:
                return self._plain(fact).replace("_", " ")
            case "seat" if is_whole(fact):
                return self._name(int(fact))
            case "from_one" if is_whole(fact):
                return str(int(fact) + 1)
            case "seats" if _is_numbers(fact):
                return self._list(list(map(self._name, fact)), "and")
            case "or" if is_list(fact) and fact:
                return self._list(list(map(self._plain, fact)), "or")
            case "sum" if is_list(fact):
                return " + ".join(map(self._plain, fact)).replace("+ -", "- ")
            case "minus" if is_whole(fact):
                return str(-int(fact))
            case "each" if is_list(fact):
                return "".join([self.phrase(slot.each, entry, entry) for entry in fact])
            case "by_seat" | "by_side" | "side_sums" if is_list(fact):
                return self._labelled(fact, slot, value)
            case form if not form or form in FORMS:
                raise AbsentError(f"{'.'.join(slot.path)} is missing, or of another kind")
            case "suit" if isinstance(fact, CustomSuit):
                return self._own_name("suit", fact) or fact.name
        return self.phrase(slot.form, value, fact)

    def _name(self, seat: int) -> str:
        name = self.names[seat] if 0 <= seat < len(self.names) else None
        return name or self.phrase("unnamed", seat, seat)

    def _list(self, words: list[str], last: str) -> str:
        if len(words) > LONGEST_LIST:
            words[LONGEST_LIST // 2 : -1] = ["…"]
        head = self.phrase("comma").join(words[:-1])
        return self.phrase(f"last_{last}").join([head, words[-1]]) if head else "".join(words)

    def _labelled(self, values: Sequence[Any], slot: Slot, value: object) -> str:
        """Each entry with whose it is. A value with `seats` lists entries for those alone."""
        owners = getattr(value, "seats", ())
        if not (_is_numbers(owners) and len(owners) == len(values)):
            owners = range(len(values))
        by_seat = dict(zip(owners, values, strict=True))
        rows: dict[tuple[int, ...], Any] = {}
        sides = _own_sides(value) or self.sides
        for seat, each in by_seat.items():
            side = next((side for side in sides if seat in side), (seat,))
            shares = [by_seat.get(partner) for partner in side]
            if slot.form == "side_sums" and _is_numbers(shares):
                rows[side] = sum(by_seat[partner] for partner in side)
            elif each is not None:
                is_shared = slot.form == "by_side" and all(share == each for share in shares)
                rows[side if is_shared else (seat,)] = each
        if not rows:
            raise AbsentError("a list has nothing for any seat")
        if slot.each:
            rows = {who: self.phrase(slot.each, value, what) for who, what in rows.items()}
        pairs = [self.phrase("labelled", {"who": who, "what": what}) for who, what in rows.items()]
        return self.phrase("between_labelled").join(pairs)


class Printer(Speaker):
    """A value's `str`, from the same sentence. Seats have numbers, and parts their own `str`."""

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

    def _plain(self, value: Any) -> str:
        if type(value) in (tuple, list) and all(isinstance(each, Card) for each in value):
            return " ".join(map(str, value))
        return str(value) if overrides(value, object.__str__) else super()._plain(value)

    def _in_form(self, slot: Slot, value: object, fact: Any) -> str:
        if slot.form == "deed" and hasattr(fact, "deed"):
            return str(fact.deed())
        return seats(fact) if slot.form == "seats" and fact else super()._in_form(slot, value, fact)

    def _labelled(self, values: Sequence[Any], slot: Slot, value: object) -> str:
        """Numbers are told apart by their order alone, if there is one for every seat."""
        if {*map(type, values)} - {type(None)} != {int} or hasattr(value, "seats"):
            return super()._labelled(values, slot, value)
        return " / ".join("-" if each is None else str(each) for each in values)


def _has_params(refusal: Refusal, names: Sequence[str]) -> bool:
    """Whether it has these params and no others. One that ends in `?` may be left out."""
    needed = {name for name in names if not name.endswith("?")}
    return needed <= set(refusal.params) <= {name.removesuffix("?") for name in names}


def _is_numbers(fact: object) -> bool:
    return is_list(fact) and all(map(is_whole, fact))


def _own_sides(value: object) -> tuple[tuple[int, ...], ...]:
    """The details of a trick game know the sides, even if no rules were given."""
    sides = getattr(value, "sides", ())
    return tuple(map(tuple, sides)) if is_list(sides) and all(map(_is_numbers, sides)) else ()  # type: ignore[arg-type]
