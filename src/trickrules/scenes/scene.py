"""`Scene`, and how one is made from a view."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from trickrules import Card, Cards, Event, View
from trickrules._support.members import INTERNAL
from trickrules._support.text import Grid as TextGrid
from trickrules._support.text import printable
from trickrules.core.view import require_view
from trickrules.messages.catalogues import LanguageLike
from trickrules.scenes import layout
from trickrules.scenes.parts import Area, Face, Grid, MoveGroup, Plate, ResultLine
from trickrules.scenes.words import Facts, Words, table_facts
from trickrules.tricks import Details, Terms, TrickGame
from trickrules.tricks.details import cards_owed
from trickrules.tricks.sampling import any_state
from trickrules.tricks.showing import terms_in_sight
from trickrules.tricks.terms import plain_terms


@attrs.frozen(kw_only=True)
class Scene:
    """All that a front-end shows one seat. Get one from `Table.scene`, or from `Scene.of`.

    `str` gives the table as plain text, `to_data` as JSON, and `to_svg` as a picture.

    Attributes:
        view: The view that it shows. Its JSON leaves this out.
        seat: Whose scene it is; `None` for a spectator.
        version: The table's, at this moment; `None` in a scene made from a view.
        title: What the game is called.
        status: One line, such as "Deal 2. Contract: 4♥ by Bo."
        facts: A few words each on the table as a whole, such as "Trump ♥".
        trump: The suit that is trump, if there is one.
        contract: Such as "4♥ by Bo", once there is one.
        winners: The seats that won the match; `None` until it is over.
        plates: One for each seat.
        auction: The calls of this deal; `None` if there have been none.
        is_calling: Whether the play is yet to begin, so that the auction matters more than tricks.
        areas: One for each of the view's zones, in the same order.
        recap: Likewise for the last finished trick or round.
        hand: The seat's own cards: a tuple for each suit in play, from its highest card down.
        cards: The face of each card that is anywhere in this scene.
        prompt: What the seat is to do, or whom it waits for.
        moves: Its legal moves, in groups.
        dimmed: While it is to choose a card: each one that it may not, and why.
        to_choose: How many cards it has still to pass or discard, even if it is not yet its turn.
        is_idle: Whether it has no more to do in this deal, as the dummy or when sitting out.
        sheet: The score sheet. A scene made from a view has only its last row, the totals.
        events: What the last move caused, or all that happened after the version `since`.
        news: Those as sentences. Cards that a seat passes, draws or discards together share one.
        endings: For each trick or deal that they ended, the scene before its cards were gathered.
            Show each for a moment first or, if it `is_scored`, until the player goes on.
        ending: The last of those, if any. One move never has more.
        after_news: In an ending, how many sentences of the `news` come before it.
        result: In an ending, how it came out and why.
        is_scored: Whether this is the ending of a deal or of the match.
    """

    view: View[Any] = attrs.field(repr=False, metadata={INTERNAL: True})
    seat: int | None
    version: int | None = None
    title: str
    status: str
    facts: tuple[str, ...]
    trump: Face | None
    contract: str
    winners: tuple[int, ...] | None
    plates: tuple[Plate, ...]
    auction: Grid | None
    is_calling: bool
    areas: tuple[Area, ...]
    recap: tuple[Area, ...]
    hand: tuple[Cards, ...]
    cards: Mapping[Card, Face] = attrs.field(hash=False)
    prompt: str
    moves: tuple[MoveGroup, ...]
    dimmed: Mapping[Card, str] = attrs.field(hash=False)
    to_choose: int
    is_idle: bool
    sheet: Grid
    events: tuple[Event, ...] = ()
    news: tuple[str, ...] = ()
    endings: tuple[Scene, ...] = ()
    ending: Scene | None = None
    after_news: int = 0
    result: tuple[ResultLine, ...] = ()
    is_scored: bool = False

    @staticmethod
    def of(
        view: View[Any], *, names: Sequence[str | None] | None = None, language: LanguageLike = "en"
    ) -> Scene:
        """The scene of a view alone, which has no past: no `news` and no `endings`.

        Args:
            view: From `game.view(seat)`, or `game.reveal()`.
            names: As for `say`, and so is `language`.

        Raises:
            SetupError: An argument is not valid.
        """
        words = Words(require_view(view).rules, names, language)
        return scene_of(view, words, table_facts(view), deals={})

    def __str__(self) -> str:
        lines = [self.status, " · ".join(self.facts), *map(_plate, self.plates)]
        if self.auction and self.is_calling:
            calls = TextGrid(self.auction.columns, self.auction.rows).text()
            lines += [f"  {row}" for row in calls.split("\n")]
        areas = [*self.recap, *(area for area in self.areas if area.place != "counted")]
        areas = [area for area in areas if area.groups or area.place != "felt"]
        lines += [_area(area, self) for area in sorted(areas, key=lambda area: area.is_played_from)]
        lines += [*(line.text for line in self.result), self.prompt]
        lines += ["  " + ", ".join(move.text for move in group.moves) for group in self.moves]
        return "\n".join(printable(line).rstrip() for line in lines if line)

    def _repr_svg_(self) -> str:
        from trickrules.svg import to_svg  # Only a notebook asks for this.

        return str(to_svg(self))


def scene_of(
    view: View[Any], words: Words, facts: Facts, deals: layout.Deals, terms: Terms | None = None
) -> Scene:
    """`terms` are for an ending, whose view is not one that the game gave."""
    terms = terms or _terms_of(view)
    maker = layout.Areas(view, terms.ranking, words, facts)
    areas = tuple(map(maker.of, view.zones))
    recap = map(maker.of, view.recap)
    own = [area for area in areas if area.place == "hand" and area.owner == view.seat]
    is_dummy = terms.dummy == view.seat and terms.dummy_player not in (None, view.seat)
    class_name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(view.rules).__name__)
    return Scene(
        view=view,
        seat=view.seat,
        title=words.of_class("game", view.rules) or class_name,
        status=words.status(view.details, facts),
        facts=words.every("facts", facts),
        trump=_trump(view, words),
        contract=words.entry("contract", **facts),
        winners=view.winners if view.turn is None else None,
        plates=tuple(layout.plates(view, words, facts)),
        auction=layout.auction_grid(view, words),
        is_calling=isinstance(view.details, Details) and facts["is_before_play"],
        areas=areas,
        recap=tuple(attrs.evolve(a, title=words.entry("just_played", zone=a.title)) for a in recap),
        hand=own[0].groups if own else (),
        cards=words.faces_in(view.zones, view.recap),
        prompt=layout.prompt(view, words),
        moves=tuple(layout.grouped_moves(view, areas, words)),
        dimmed=layout.why_dimmed(view, areas, words),
        to_choose=cards_owed(view),
        is_idle=facts.get("phase") == "play" and (is_dummy or view.seat in terms.sitting_out),
        sheet=layout.score_sheet(view, words, deals),
    )


def _trump(view: View[Any], words: Words) -> Face | None:
    suit = view.details.trump if isinstance(view.details, Details) else None
    for card in view.rules.pack:
        if card.suit and card.suit == suit:
            name = words.entry("suit", suit=suit)
            return attrs.evolve(words.face(card), label=card.suit.symbol, name=name)
    return None


def _terms_of(view: View[Any]) -> Terms:
    """A game without tricks has no ranking, so its hands are sorted with aces high."""
    if isinstance(view.rules, TrickGame) and isinstance(view.details, Details):
        return terms_in_sight(view.rules, any_state(view))
    return plain_terms(tuple(view.rules.pack))


def _plate(plate: Plate) -> str:
    who = f"{plate.name} ({plate.role})" if plate.role else plate.name
    score = f"{plate.score}{' ★' * plate.is_leading}{plate.gain and f' ({plate.gain})'}"
    return f"{'▸' if plate.is_to_act else ' '} {who}: {' · '.join([score, *plate.notes])}"


def _area(area: Area, scene: Scene) -> str:
    """The cards that cannot be chosen are in parentheses, and a pile shows only its top."""
    words = []
    for place, card in enumerate(area.cards):
        word = f"({card.label})" if area.is_played_from and card in scene.dimmed else card.label
        who = f"{scene.plates[area.played_by[place]].name}: " if area.played_by else ""
        words.append(f"{who}{word}{area.labels[place] and f' [{area.labels[place]}]'}")
    between = ", " if area.played_by else " "
    if area.layout == "pile" or not words:
        return ": ".join([f"{area.title} ({area.count})", *words[-1:]])
    groups = [between.join(words.pop(0) for _ in group) for group in area.groups]
    return f"{area.title}: {' | '.join(groups)} {area.caption}"
