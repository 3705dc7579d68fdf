"""Find the boards of a PBN file, by the import format of the PBN 2.1 standard."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

Written: TypeAlias = dict[str, str]
"""The values of PBN's tags, by name, with the text of the `calls`, and that of the `tricks` (a
column for each seat) or the `cards` (in the order of play). A `fault` says why it is unreadable."""

_HEADINGS = ["Event", "Site", "Date"]  # They are read only to tell where a board starts.
_NAMES = [*_HEADINGS, "Board", "West", "North", "East", "South", "Dealer", "Vulnerable", "Deal"]
_NAMES += ["Declarer", "Contract", "Result", "Auction", "Play"]  # All in the standard's order.
_SECTIONS = {"Auction": "calls", "Play": "tricks"}
_TOKEN = re.compile(
    r"""
      (?P<blank> \n [^\S\n]* (?=\n) )
    | [;%] [^\n]* | \{ [^{}]* \}                               # A comment.
    | \{ (?: (?! \[\w+\ *" ) [^}] )*+ (?: \} | (?P<open>) )    # One with a { in it, or no end.
    | \[ \s* (?P<name> \w++ ) \s*                              # A tag, with or without escapes.
      " (?P<value> (?: [^"\\\n] | \\. )*+ | [^\[\n]*? ) " \s* \]
    | (?: \[ \s* | ^ (?= \w++\ *" ) ) (?P<broken> NAME ) \b [^\[\n]*
    | (?P<text> "[^"\n]*" | [^\[{;%"\n]+ | \n | . )
    """.replace("NAME", "|".join(_NAMES)),
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


class _Tag(NamedTuple):
    name: str
    value: str
    paragraph: int
    section: list[str]  # The text that follows it.
    faults: list[str]


def split(text: str) -> Iterator[Written]:
    """Each board. A value of `#` repeats the last one, and one after `##` goes for later boards."""
    last, lasting = dict[str, Written](), set[str]()
    for tags in _boards(_tags(text)):
        own, faults = dict[str, Written](), [fault for tag in tags for fault in tag.faults]
        for tag in (tag for tag in tags if tag.name not in _HEADINGS):
            facts = {tag.name: tag.value.removeprefix("##").strip()}
            if tag.name in _SECTIONS:
                facts[_SECTIONS[tag.name]] = " ".join("".join(tag.section).split())
            if tag.value in ("#", "##"):
                facts = last.get(tag.name, {})
            if tag.value.startswith("##"):
                lasting.add(tag.name)
            if own.setdefault(tag.name, facts) != facts:
                faults.append(f"It has two {tag.name} tags, which differ.")
        last |= own
        if faults or own.keys() & {"Board", "Deal", "Contract", "Auction", "Play"}:
            board = {key: value for name in {*lasting, *own} for key, value in last[name].items()}
            yield board | {"fault": faults[0] if faults else ""}


def _tags(text: str) -> list[_Tag]:
    tags, section, line, paragraph = list[_Tag](), list[str](), 1, 0
    for token in _TOKEN.finditer(text):
        name = (token["name"] or token["broken"] or "").capitalize()
        if name and name != "Note":  # A note lies inside a section. Any other tag ends it.
            section = []
        if name in _NAMES:
            value = re.sub(r'\\(["\\])', r"\1", token["value"] or "").strip()
            tags.append(_Tag(name, value, paragraph, section, []))
        if token["broken"] and name not in _HEADINGS:
            tags[-1].faults.append(f"The tag {token[0]!r:.40} in line {line} is broken.")
        if token["open"] is not None and tags:  # Before the first tag, it hides nothing.
            tags[-1].faults.append(f"The {{ in line {line} is never closed.")
        section.append(token["text"] or " ")
        line, paragraph = line + token[0].count("\n"), paragraph + bool(token["blank"])
    return tags


def _boards(tags: list[_Tag]) -> Iterator[list[_Tag]]:
    """A blank line should end a board, but files omit it or add others. So a repeated tag does."""
    start, seen, order = 0, dict[str, int](), [_NAMES.index(tag.name) for tag in tags]

    def signs_of_a_start(at: int) -> tuple[int, ...]:
        # A blank line before a section is a stray one, unless that is the tag that is repeated.
        may_start = tags[at].name not in _SECTIONS or tags[at] is tag
        is_set_off = may_start and tags[at].paragraph > tags[at - 1].paragraph
        begins_alike = order[at : at + 2] == order[start : start + 2]
        return is_set_off, begins_alike, order[at] < order[at - 1], at

    for at, tag in enumerate(tags):
        earlier, seen[tag.name] = seen.get(tag.name, -1), at
        is_main = tag.name in ("Board", "Deal", "Auction")
        if earlier >= start and (is_main or tags[earlier].paragraph < tag.paragraph):
            end = max(range(earlier + 1, at + 1), key=signs_of_a_start)
            yield tags[start:end]
            start = end
    yield tags[start:]
