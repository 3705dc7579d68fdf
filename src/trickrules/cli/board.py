"""What is drawn: the table, the moves, a score sheet and a game's rules."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, ClassVar

import attrs
from rich import box
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.markdown import Markdown, TableElement
from rich.table import Column, Table
from rich.text import Text

import trickrules as tr
from trickrules.cli.screen import Line, Screen, fold, plain, two_columns
from trickrules.scenes import Area

MOST_EXPLAINED, MOST_LISTED = 5, 13  # Moves with the same first word.


def show_scene(
    screen: Screen, scene: tr.Scene, *, in_full: bool = False, offer: bool = True
) -> None:
    """Draw the table. Piles are only counted, unless `in_full`."""
    screen.console.rule(style="dim")
    for line, style in ((scene.status, "bold"), (" · ".join(scene.facts), "")):
        if line:
            screen.draw(plain(line, style))
    rows = [*_rows(screen, scene, in_full)]
    if offer and scene.moves:
        moves = Text("\n").join(_offers(screen, scene.view.legal_actions))
        rows.append((screen.text(Line("you_may")), moves))
    screen.draw(two_columns(rows))
    if offer and scene.to_choose:
        screen.draw(plain(scene.prompt))
    if offer and scene.to_choose > 1:
        screen.say(Line("all_at_once"), "dim")


def _rows(screen: Screen, scene: tr.Scene, in_full: bool) -> Iterator[tuple[Text, RenderableType]]:
    """The seats, the auction, and the cards. The hand that is played from is next to the prompt."""
    for plate in scene.plates:
        name = f"{plate.name} ({plate.role})" if plate.role else plate.name
        score = plate.score + " ★" * plate.is_leading + (plate.gain and f" ({plate.gain})")
        yield plain(name, "bold" * plate.is_to_act), plain(" · ".join([score, *plate.notes]))
    if scene.auction and (scene.is_calling or in_full):
        calls = Table.grid(*(Column(overflow="fold") for _ in scene.plates), padding=(0, 2))
        calls.add_row(*(plain(name, "dim") for name in scene.auction.columns))
        for row in scene.auction.rows:
            calls.add_row(*map(plain, row))
        yield plain(scene.auction.title), calls
    for area in (*scene.recap, *sorted(scene.areas, key=lambda area: area.is_played_from)):
        is_of_note = area.place != "counted" and (area.groups or area.place != "felt")
        if area in scene.recap or (area.count and (is_of_note or in_full)):
            title = area.title[:1].upper() + area.title[1:] if area.owner is None else area.title
            yield plain(title), _cards(screen, scene, area, in_full)


def _cards(screen: Screen, scene: tr.Scene, area: Area, in_full: bool) -> Text:
    """An area's cards. The legal ones have brackets, which show without colour too."""
    legal = {move.card for group in scene.moves for move in group.moves if area.is_played_from}
    words = []
    for place, (card, label) in enumerate(zip(area.cards, area.labels, strict=True)):
        word = screen.text(card, "red" if card.is_red else "")
        if card in legal:
            word = Text.assemble("[", word, "]", style="bold")
        elif card in scene.dimmed and area.is_played_from:
            word.stylize("dim")
        if label:
            word.append(plain(f" ({label})", "dim"))
        if area.played_by:
            who = plain(f"{scene.plates[area.played_by[place]].name}: ", "dim")
            word = Text.assemble(who, word, " ")
        words.append(word)
    if not words or (area.layout == "pile" and not in_full):
        count = screen.text(Line("count", count=area.count), "dim")
        return Text("  ").join([*words[-1:], count])
    suits = [Text(" ").join([words.pop(0) for _ in group]) for group in area.groups]
    return Text("   ").join([*suits, plain(area.caption)])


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


def _offers(screen: Screen, actions: Sequence[tr.Action]) -> Iterator[Text]:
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
    if game.check(line) is None or not (typed := fold(line).strip("[]")):
        return line
    legal, shown = game.legal_actions, {a: to_type(screen, a) for a in game.rules.all_actions}
    in_full = [a for a in shown if typed in map(fold, (str(a), shown[a], screen.words(a)))]
    in_short = [action for action in legal if typed == fold(shown[action].partition(" ")[2])]
    found = [action for action in in_full if action in legal] or in_full or in_short
    return found[0] if len(found) == 1 else line


def show_totals(
    screen: Screen, sides: Sequence[Sequence[int]], totals: list[tuple[int, ...]], heading: object
) -> None:
    """Each deal's points, a column a side. `totals` has those at the start, and after each deal."""

    def figure(points: int, plus: str = "") -> str:
        text = screen.words(Line("figure", points=points))
        return plus + text if points and text.isdecimal() else text

    grid = Table(box=box.SIMPLE, show_edge=False, pad_edge=False, collapse_padding=True)
    grid.add_column(screen.text(heading))
    for side in sides:
        grid.add_column(screen.text(Line("names", seats=side)), justify="right", overflow="fold")
    rows = [[each[seat] for seat, *_ in sides] for each in totals]
    if any(rows[0]):
        grid.add_row(screen.text(Line("start")), *map(figure, rows[0]))
    for number, pair in enumerate(pairwise(rows), start=1):
        grid.add_row(str(number), *(figure(new - old, "+") for old, new in zip(*pair, strict=True)))
    grid.add_row(screen.text(Line("total")), *map(figure, rows[-1]), style="bold")
    screen.draw(grid)


def show_score_sheet(screen: Screen, game: tr.Game) -> None:
    totals = [game.history()[0].scores, *(row.totals for row in game.score_sheet())]
    show_totals(screen, game.sides, totals, "")


def show_rules(screen: Screen, rules: type[tr.Rules]) -> bool:
    """Lay out a game's rules, and say whether it has any."""
    text = tr.rules_text(rules, language=screen.language, with_options=False)
    if text is None:
        screen.say(Line("no_rules", game=rules.__name__), "yellow")
        return False
    text = "\n".join(plain(line.expandtabs(4)).plain for line in text.splitlines())
    screen.draw(_Page(text, code_theme="ansi_dark", hyperlinks=False))
    return True


class _WholeTable(TableElement):
    """Rich cuts a cell short where it finds no space to break at, as in Japanese."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for part in super().__rich_console__(console, options):
            for column in part.columns if isinstance(part, Table) else ():
                column.overflow = "fold"
            yield part


class _Page(Markdown):
    elements: ClassVar[dict[str, Any]] = Markdown.elements | {"table_open": _WholeTable}
