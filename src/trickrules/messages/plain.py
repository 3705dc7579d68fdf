"""English for a value that no catalogue has, from the names of its class and its fields."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, NamedTuple, cast

import attrs

from trickrules import Action, Card, Event, Refusal, Suit
from trickrules._support.checks import is_list, is_whole
from trickrules._support.members import parts_of

# What a player may do: each verb as it follows a name, and then its forms in a class or a text.
_FORMS = """
    announces announce announced, asks ask asked, bets bet, bids bid, calls call called, captures
    capture captured, chooses choose chose chosen, claims claim claimed, declares declare
    declared, discards discard discarded, doubles double doubled, draws draw drew drawn, exchanges
    exchange exchanged, folds fold folded, goes go went, knocks knock knocked, lays lay laid,
    loses lose lost, melds meld melded, names name named, passes pass passed, picks pick picked,
    plays play played, raises raise raised, reveals reveal revealed, scores score scored, shows
    show showed shown, swaps swap swapped, takes take took taken, turns turn turned, wins win won
"""
_VERBS = {form: verb for verb, *forms in map(str.split, _FORMS.split(",")) for form in forms}
_SEAT = re.compile(
    r"(.*_)?(seat|player|dealer|declarer|leader|winner|loser|partner|owner|taker)s?|to|by|turn"
)
_A_SEAT = re.compile(r"\b[Ss]eat (\d\d?)\b")
_SELF_EVIDENT = {"card", "cards", "suit", "rank", "call", "kind", "name", "reason", "result"}


class PlainEnglish(NamedTuple):
    """A value, how to `say` its parts and to `name` a seat, and how many play, if known."""

    value: Any
    say: Callable[[object], str]
    name: Callable[[int], str]
    players: int

    def said(self, table: str) -> str:
        """As an entry of that table: `Ann wins the round: 3 points.`, or the deed `bids 2`."""
        facts, words = facts_of(self.value), _words_of(type(self.value))
        if table == "deeds":
            first, space, rest = (text := self._with_signs(str(self.value))).partition(" ")
            return f"{_VERBS[first]}{space}{rest}" if first in _VERBS else f"says {text}"
        if isinstance(self.value, Event):
            return self._event(words, facts)
        if isinstance(self.value, Mapping):
            return self._listed(facts)
        if words[-1:] in (["details"], ["status"], ["info"]):
            return self._sentences(facts)
        if not facts and not attrs.has(type(self.value)):
            return str(self.value)
        title = _capital(" ".join(words))
        if is_whole(owner := facts.pop("declarer", None)):
            title += f" by {self.name(int(owner))}"
        return f"{title} ({listed})" if (listed := self._listed(facts)) else title

    def added_to(self, sentence: str, base: type) -> str:
        """The sentence of a base class, with what the value's own class adds to it."""
        if base is type(self.value) or isinstance(self.value, Action):
            return sentence
        facts = {k: fact for k, fact in facts_of(self.value).items() if k not in _fields(base)}
        if sentence.endswith("."):
            return f"{sentence} {self._sentences(facts)}".rstrip()
        kind = [each for each in _words_of(type(self.value)) if each not in _words_of(base)]
        listed = self._listed(facts)
        if kind and hasattr(self.value, "declarer"):
            return f"{_capital(' '.join(kind))} ({sentence}{listed and ', '}{listed})"
        return f"{sentence} ({listed})" if listed else sentence

    def retold(self, text: str) -> str:
        """The value's own English, with players' names for its seats and signs for its cards."""
        if not (attrs.has(type(self.value)) or isinstance(self.value, Event)):
            return text  # Such as an error or a path, which may hold what a person typed.
        return _A_SEAT.sub(lambda seat: self.name(int(seat[1])), self._with_signs(text))

    def _with_signs(self, text: str) -> str:
        facts, kinds = [*facts_of(self.value).values()], cast("type[object]", Card | Suit)
        signs = {str(each): self.say(each) for each in parts_of(facts, kinds)}
        return re.sub(r"\w+", lambda word: signs.get(word[0], word[0]), text)

    def _event(self, words: list[str], facts: dict[str, Any]) -> str:
        key = next((key for key in ("seat", "player", "winner") if is_whole(facts.get(key))), None)
        who = self.name(facts.pop(key)) if key else ""
        verb = next((word for word in reversed(words) if word in _VERBS), None)
        if not who or not verb or verb not in (words[0], words[-1], *words[-2:-1]):
            listed = self._listed(facts)
            what = " ".join(words) + (listed and f"{', ' if who else ': '}{listed}")
            return f"{who}: {what}." if who else f"{_capital(what)}."
        at = words.index(verb)
        noun, parts = "_".join(words[:at]), [who, _VERBS[verb], *words[at + 1 :]]
        if noun in facts:  # Those who may not see the card are told `None`.
            unseen = "a card" if noun == "card" else noun if noun in _SELF_EVIDENT else ""
            parts.append(self._fact(noun, facts.pop(noun)) or unseen)
        elif noun:
            parts += ["a" if noun == "card" else "the", *words[:at]]
        listed = self._listed(facts)
        return " ".join(parts) + (listed and f"{' ' if len(parts) == 2 else ': '}{listed}") + "."

    def _sentences(self, facts: Mapping[str, Any]) -> str:
        said = filter(None, [self._fact(key, fact, ": ") for key, fact in facts.items()])
        return " ".join(f"{_capital(each)}." for each in said)

    def _listed(self, facts: Mapping[str, Any]) -> str:
        return ", ".join(filter(None, [self._fact(key, fact) for key, fact in facts.items()]))

    def _fact(self, key: str, fact: Any, colon: str = " ") -> str:
        """Such as `dealer Ann`, `3 points` or `doubled`; nothing for a fact that is not there."""
        label = key.removeprefix("is_").replace("_", " ")
        if fact is None or isinstance(fact, bool) or fact in ((), ""):
            return label if fact else ""
        items = fact if isinstance(fact, tuple | list) else [fact]
        if _SEAT.fullmatch(key) and all(map(is_whole, items)):
            return f"{label.removesuffix(' seat')}{colon}{' and '.join(map(self.name, items))}"
        if is_by_seat(fact, self.players):
            pairs = [f"{n} for {self.name(seat)}" for seat, n in enumerate(items) if n is not None]
            return f"{label}{colon}{'; '.join(pairs)}" if pairs else ""
        is_own_enum = isinstance(fact, Enum) and not type(fact).__module__.startswith("trickrules.")
        words = self.say(fact.name.lower() if is_own_enum else fact)
        words = words.replace("_", " ") if isinstance(fact, str | Enum) else words
        if colon == " " and is_whole(fact) and re.fullmatch(r"[a-z]+[^su]s", key):
            return f"{words} {label[:-1] if fact == 1 else label}"
        return words if colon == " " and key in _SELF_EVIDENT else f"{label}{colon}{words}"


def is_by_seat(fact: Any, players: int) -> bool:
    """Whether it lists a number, or `None`, for each seat."""
    return is_list(fact) and len(fact) == players and all(n is None or is_whole(n) for n in fact)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _words_of(cls: type) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^A-Z_]+", cls.__name__)]


def _fields(cls: type) -> list[str]:
    if attrs.has(cls):
        return [each.name for each in attrs.fields(cls)]
    is_data = dataclasses.is_dataclass(cls)
    return [each.name for each in dataclasses.fields(cls)] if is_data else []


def facts_of(value: object) -> dict[str, Any]:
    """A value's public fields, or a refusal's params."""
    if isinstance(facts := value.params if isinstance(value, Refusal) else value, Mapping):
        return {str(key): fact for key, fact in facts.items()}
    return {key: getattr(value, key) for key in _fields(type(value)) if not key.startswith("_")}
