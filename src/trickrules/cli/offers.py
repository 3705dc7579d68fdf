"""Moves as they are offered. Whatever is shown here can be typed back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

import attrs
from rich.text import Text

import trickrules as tr
from trickrules.cli.screen import Screen, fold

MOST_EXPLAINED, MOST_LISTED = 5, 13


def to_type(screen: Screen, action: tr.Action) -> str:
    """An action's text, with its cards and suits as they look: `play 10♣`, `bid 4♥`."""
    kind: type = type(action)
    facts = [getattr(action, each.name) for each in attrs.fields(kind)] if attrs.has(kind) else []
    looks = {
        str(fact): fact for fact in facts if isinstance(fact, tr.Card | tr.Suit | tr.CustomSuit)
    }
    text = ""
    for word in str(action).split():
        is_joined = isinstance(looks.get(word), tr.Suit) and text[-1:].isdecimal()
        text += ("" if is_joined else " ") + screen.words(looks.get(word, word))
    return text.strip()


def explained(screen: Screen, action: tr.Action) -> Text:
    """What to type, and what it does unless that is the same."""
    typed, label = to_type(screen, action), screen.words(action)
    return Text.assemble(typed, ("" if fold(label) == fold(typed) else f"  ({label})", "dim"))


def offers(screen: Screen, actions: Sequence[tr.Action]) -> Iterator[Text]:
    """A line for each first word, as in `bid 2♣, 2♦, …, 10 NT`, or for each of a few moves."""
    for verb, group in groupby(actions, lambda action: str(action).partition(" ")[0]):
        same = list(group)
        are_plain = all(fold(screen.words(each)) == fold(to_type(screen, each)) for each in same)
        if len(same) <= MOST_EXPLAINED and not (are_plain or hasattr(same[0], "card")):
            yield from (explained(screen, each) for each in same)
            continue
        rest = [to_type(screen, each).partition(" ")[2] for each in same]
        if len(rest) > MOST_LISTED:
            rest[MOST_LISTED // 2 : -1] = ["…"]
        yield screen.text(f"{verb} {', '.join(rest)}".strip())
        if not are_plain:
            yield screen.text(f"  ({to_type(screen, same[0])} = {screen.words(same[0])})", "dim")


def read_move(screen: Screen, game: tr.Game, line: str) -> tr.Action | str:
    """The move that was shown in these words, if the game itself cannot read them.

    A move's own words are never taken as short for another's, even while it is not legal.
    """
    if game.check(line) is None:
        return line
    typed = fold(line).strip("[]")

    def is_in_full(action: tr.Action) -> bool:
        return typed in map(fold, (str(action), to_type(screen, action), screen.words(action)))

    def is_in_short(action: tr.Action) -> bool:
        return bool(typed) and typed == fold(to_type(screen, action).partition(" ")[2])

    for is_meant, actions in (
        (is_in_full, game.legal_actions),
        (is_in_full, game.rules.all_actions),
        (is_in_short, game.legal_actions),
    ):
        if found := [*filter(is_meant, actions)]:
            return found[0] if len(found) == 1 else line
    return line
