"""Who sits where, from `--people`, `--names`, `--bot` and a saved game."""

import re
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress

import attrs

import trickrules as tr
from trickrules.bots import Bot, SearchBot, bot_at, random_bot
from trickrules.cli.arguments import BOTS
from trickrules.cli.files import MIB, OwnFile
from trickrules.cli.lines import Line
from trickrules.cli.screen import fold

COMPASS = ("north", "east", "south", "west")  # The seats of a game for four, as in Bridge.


def table_for(args: Namespace, saved: OwnFile | None) -> tr.Table:
    """The table that `trickrules play` was asked for."""

    def by_default(game: tr.Game) -> tr.Table:
        if args.people is None and args.resume and game.turn not in (0, None):
            # A plain record does not say who sat where, and a bot must not move for a person.
            advice = "Say which seats people play: --people."
            raise tr.SetupError(f"Seat {game.turn} is to act. {advice}")
        return tr.Table(game, bots=range(1, game.rules.players))

    if saved:
        rules = tr.find_rules(args.game) if args.game else None
        data, most = saved.read(args.max_size), args.max_size * MIB
        table = tr.loads_table(data, rules=rules, max_size=most, if_plain=by_default)
    else:
        table = by_default(tr.new_game(args.game, seed=args.seed, **args.options))
    if args.people is not None:
        table = attrs.evolve(table, bots=_bots(args.people, table.game.rules.players))
    if args.names is not None:
        table = attrs.evolve(table, names=_names(args.names, table))
    return table


def bot_named(name: str, rules: tr.Rules) -> Bot:
    if name not in BOTS:
        raise tr.SetupError(f"There is no bot {name!r:.40}. Choose {', '.join(BOTS)}.")
    if name == "search" and not rules.can_sample:
        raise tr.SetupError("This game cannot be sampled, so choose another bot.")
    if name in ("search", "random"):
        return SearchBot() if name == "search" else random_bot
    return bot_at(name, rules)


def bot_names(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def seat_called(text: str, names: Sequence[str | None]) -> int:
    """The seat with this number or, in any case or width, this name or point of the compass."""
    with suppress(ValueError):
        return int(text)
    typed = fold(text.strip())
    named = [seat for seat, name in enumerate(names) if name and fold(name) == typed]
    if len(named) == 1:
        return named[0]
    if not named and typed in COMPASS and len(names) == len(COMPASS):
        return COMPASS.index(typed)
    known = ", ".join(f"{seat} for {name}" for seat, name in enumerate(names) if name)
    problem = "Several seats are" if len(named) > 1 else "No seat is"
    raise tr.SetupError(f"{problem} called {text!r:.40}. Give a number{known and ': '}{known}.")


def split_names(text: str) -> list[str]:
    """Names with commas between them, Japanese ones too."""
    return [name.strip() for name in re.split("[,\u3001\uff0c]", text)]


def describe(table: tr.Table) -> Line:
    """Who is a person, who a bot, and who plays with whom."""
    sides = [Line("names", seats=side) for side in table.game.sides if len(side) > 1]
    return Line("seating", people=table.people, bots=table.bots, sides=sides)


def _bots(people: str, players: int) -> list[int]:
    seats = [str(seat) for seat in range(players)]
    words = people.lower().replace(",", " ").split()
    if words not in (["all"], ["none"]) and not (words and set(words) <= set(seats)):
        raise tr.SetupError(f"--people takes seats from 0 to {players - 1}, or all, or none.")
    return [] if words == ["all"] else [int(seat) for seat in seats if seat not in words]


def _names(text: str, table: tr.Table) -> list[str | None]:
    given, everyone = split_names(text), range(len(table.names))
    seats = everyone if len(given) == len(everyone) else table.people
    if len(given) != len(seats):
        wanted = f"one name a person ({len(table.people)}) or a seat ({len(everyone)})"
        raise tr.SetupError(f"--names takes {wanted}, not {len(given)}. See also --people.")
    named = dict(zip(seats, given, strict=True))
    return [named.get(seat, table.names[seat]) or None for seat in everyone]
