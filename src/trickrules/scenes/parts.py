"""The values that a scene is made of. Every text in them is plain, and may hold a name."""

from typing import Literal, TypeAlias

import attrs

from trickrules import Card, Cards, Suit
from trickrules.core.zones import Layout

Place: TypeAlias = Literal["hand", "felt", "middle", "aside", "counted"]


@attrs.frozen(kw_only=True)
class Face:
    """How to show a card, or a suit.

    Attributes:
        label: What is printed on it, such as "10♦".
        suit: `None` for a card that has none, such as a joker.
        colour: That of its ink, as in CSS.
        name: What to read aloud, such as "ten of diamonds".
    """

    label: str
    suit: Suit | None
    colour: str
    name: str


@attrs.frozen(kw_only=True)
class Plate:
    """The name plate of a seat.

    Attributes:
        seat: Whose it is.
        name: Its name.
        role: "you" or "partner" for the viewer's own side, and otherwise empty.
        score: Its total as players count it, such as "40 pts".
        gain: At the end of a deal, what that brought, such as "+26". Otherwise it is empty.
        notes: What its players watch, such as "Bags 4".
        is_to_act: Whether it is this seat's turn.
        is_leading: Whether nobody is ahead of it in the match, and somebody is behind.
    """

    seat: int
    name: str
    role: str
    score: str
    gain: str
    notes: tuple[str, ...]
    is_to_act: bool
    is_leading: bool


@attrs.frozen(kw_only=True)
class Area:
    """A zone, ready to draw.

    Attributes:
        name: The zone's name, and likewise its `owner`, `layout` and `played_by`.
        title: What to call it, such as "Your hand".
        place: Where it belongs. A `hand` is open to the viewer. The `felt` has tricks and crosses.
            The rest lie in the `middle` while that is free, or else `aside`, or need only be
            `counted`, as the plates do.
        count: How many cards lie there. Those that the seat does not know are face down.
        groups: Those that it knows: for a hand, a tuple for each suit, and otherwise just one.
        labels: For each known card, a few words to put beside it, such as "led"; or nothing.
        caption: A few words for the whole of it; or nothing.
        is_played_from: Whether the cards of the viewer's moves are taken from here.
    """

    name: str
    owner: int | None
    layout: Layout
    played_by: tuple[int, ...]
    title: str
    place: Place
    count: int
    groups: tuple[Cards, ...]
    labels: tuple[str, ...]
    caption: str
    is_played_from: bool

    @property
    def cards(self) -> Cards:
        """The known cards, in the order in which to draw them."""
        return sum(self.groups, ())


@attrs.frozen(kw_only=True)
class Move:
    """A legal action.

    Attributes:
        text: What to give `Table.apply`.
        label: Its words, such as "Bid 4♥".
        short: Fewer, for a small button, such as "4♥".
        card: The card that stands for it, if the player need only point at that.
    """

    text: str
    label: str
    short: str
    card: Card | None


@attrs.frozen
class MoveGroup:
    """Moves of one kind. A kind with very many is cut into groups, which then have a `title`."""

    title: str
    moves: tuple[Move, ...]


@attrs.frozen(kw_only=True)
class Grid:
    """A small table of text.

    Attributes:
        title: What it is.
        columns: The heading of each column.
        rows: The cells of each row.
    """

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@attrs.frozen
class ResultLine:
    """A sentence of a result. `is_own` says whether it is about the viewer's side."""

    text: str
    is_own: bool
