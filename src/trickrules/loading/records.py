"""Saved games: JSON that holds the options, the seed and the actions, and is replayed to load."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar, overload

import attrs

from trickrules._support.checks import whole_number
from trickrules._support.files import write_whole
from trickrules._support.strict_json import parse_json
from trickrules._support.text import MAX_TEXT, listing, quote
from trickrules.core.game import Game, origin_of
from trickrules.core.option_values import values_of
from trickrules.core.rules import Rules
from trickrules.errors import CardError, IllegalActionError, RecordError, SetupError
from trickrules.loading.migrations import former_defaults
from trickrules.loading.registry import _is_known, _may_name, available_games, find_rules, name_of
from trickrules.options import configure
from trickrules.positions import reopened
from trickrules.positions.position import Position
from trickrules.table import Table, Timeline, timeline_of

R = TypeVar("R", bound=Rules)

FORMAT = 5
MAX_SIZE = 4 * 2**20
_BYTES_AN_ACTION = 12  # The line that `dumps` writes for a pass.
# The keys that each format may have. Each is the present format with some left out.
_KEYS = {
    1: ("format", "game", "options", "seed", "decks", "actions"),
    2: ("format", "game", "options", "table", "seed", "decks", "actions"),
    3: ("format", "game", "options", "table", "seed", "position", "actions"),
    4: ("format", "game", "options", "table", "seed", "position", "actions"),
    5: ("format", "game", "options", "table", "seed", "decks", "position", "actions"),
}
_TABLE_KEYS = ("names", "bots", "level", "version", "joined", "undone")
_CHUNK = 2**16


def dumps(game: Game | Table) -> str:
    """The record of a game or a table, as JSON text with one option, deck or action a line.

    Raises:
        RecordError: The game was sampled, so no seed and actions lead to it.
    """
    table, game = (game, game.game) if isinstance(game, Table) else (None, game)
    if not isinstance(game, Game):
        raise RecordError(f"Only a Game has a record, not {quote(game)}.")
    if game.is_sampled:
        raise RecordError("A sampled game cannot be saved: no seed and actions lead to it.")
    values = {
        "format": json.dumps(FORMAT),
        "game": json.dumps(name_of(type(game.rules))),
        "options": _object(values_of(game.rules)),
    }
    if table:
        values["table"] = _object(_seating(table))
    values["seed"] = json.dumps(str(game.seed))  # Text, since JavaScript rounds large numbers.
    if position := origin_of(game).position:
        values["position"] = _object(_facts(position))
    else:
        values["decks"] = _block("[]", (json.dumps([*map(str, deck)]) for deck in game.decks))
    values["actions"] = _block("[]", (json.dumps(str(action)) for action in game.actions))
    return _block("{}", (f'"{key}": {value}' for key, value in values.items())) + "\n"


def _seating(table: Table) -> dict[str, object]:
    timeline = timeline_of(table)
    seating = {key: getattr(table, key) for key in ("names", "bots", "level", "version")}
    return seating | {"joined": sorted(timeline.joined), "undone": timeline.undone}


def _facts(position: Position) -> dict[str, object]:
    def plain(value: object) -> object:
        if isinstance(value, tuple):
            return [*map(plain, value)]
        return value if isinstance(value, int) else str(value)

    facts = attrs.asdict(position, recurse=False)
    return {key: plain(value) for key, value in facts.items() if value not in (None, ())}


def _object(values: dict[str, object]) -> str:
    return _block("{}", (f"{json.dumps(key)}: {json.dumps(each)}" for key, each in values.items()))


def _block(brackets: str, lines: Iterable[str]) -> str:
    body = ",\n".join(lines).replace("\n", "\n  ")
    return f"{brackets[0]}\n  {body}\n{brackets[1]}" if body else brackets


def save(game: Game | Table, path: str | os.PathLike[str]) -> None:
    """Write the record of a game or a table, all or nothing: if it fails, the old file is whole.

    Raises:
        RecordError: The game was sampled.
        OSError: The file cannot be written, is read-only, or is no ordinary file.

    Examples:
        >>> import trickrules as tr
        >>> game = tr.new_game("pickle").apply("pass")
        >>> save(game, "game.json")
        >>> load("game.json") == game
        True
    """
    write_whole(path, dumps(game).encode())


@overload
def load(path: str | os.PathLike[str], *, rules: None = None, max_size: int = ...) -> Game: ...
@overload
def load(path: str | os.PathLike[str], *, rules: type[R], max_size: int = ...) -> Game[R]: ...
def load(
    path: str | os.PathLike[str], *, rules: type[Rules] | None = None, max_size: int = MAX_SIZE
) -> Game:
    """Read a game from a file, as `loads` does.

    Raises:
        RecordError: The file is not a valid record.
        OSError: It cannot be read.
    """
    return loads(_read(path, max_size), rules=rules, max_size=max_size)


def _read(path: str | os.PathLike[str], max_size: int) -> bytes:
    chunks = whole_number(max_size, "max_size", 0) // _CHUNK + 1
    with Path(path).open("rb") as file:
        return b"".join(islice(iter(partial(file.read, _CHUNK), b""), chunks))


@overload
def loads(text: str | bytes, *, rules: None = None, max_size: int = ...) -> Game: ...
@overload
def loads(text: str | bytes, *, rules: type[R], max_size: int = ...) -> Game[R]: ...
def loads(text: str | bytes, *, rules: type[Rules] | None = None, max_size: int = MAX_SIZE) -> Game:
    """Read a record, and replay every action in it. A table's record gives its game.

    Args:
        text: The record, as text or as UTF-8, UTF-16 or UTF-32 bytes.
        rules: The class that it must be a game of. Needed if that class is not registered.
        max_size: The most characters or bytes to accept: 4 MiB by default. That allows 349,525
            actions, and every 12 bytes more allow another.

    Raises:
        RecordError: It is not a valid record. The message says where.
    """
    return loads_table(text, rules=rules, max_size=max_size).game


def load_table(
    path: str | os.PathLike[str],
    *,
    rules: type[Rules] | None = None,
    max_size: int = MAX_SIZE,
    if_plain: Callable[[Game], Table] = Table,
) -> Table:
    """Read a table from a file, as `loads_table` does.

    Raises:
        RecordError: The file is not a valid record.
        OSError: It cannot be read.
    """
    return loads_table(_read(path, max_size), rules=rules, max_size=max_size, if_plain=if_plain)


def loads_table(
    text: str | bytes,
    *,
    rules: type[Rules] | None = None,
    max_size: int = MAX_SIZE,
    if_plain: Callable[[Game], Table] = Table,
) -> Table:
    """Read a record as `loads` does, with its names, seating, level and version.

    The record of a plain game has none, so `if_plain(game)` seats it: by default, with no bots.

    Raises:
        RecordError: It is not a valid record. The message says where.
    """
    if rules is not None and not (isinstance(rules, type) and issubclass(rules, Rules)):
        raise SetupError(f"rules must be a class such as Pickle, not {quote(rules)}.")
    record = _parse(text, whole_number(max_size, "max_size", 0))
    version = _format(record)
    _check_keys(record, _KEYS[version], "A record")
    _limit_actions(_value(record, "actions", list), max_size)
    game = _game(record, version, rules)
    if version == 2 or "table" in record:
        return _table(_value(record, "table", dict), game)
    return if_plain(game)


def _table(seating: dict[str, Any], game: Game) -> Table:
    _check_keys(seating, _TABLE_KEYS, "A table")
    names, bots = _value(seating, "names", list), _value(seating, "bots", list)
    level = _value(seating, "level", str, default="hard")
    try:
        # Actions may have been added by hand, and each counts.
        version = max(_value(seating, "version", int), game.step)
        timeline = _timeline(seating)
        return Table(game, names=names, bots=bots, level=level, version=version, _timeline=timeline)
    except SetupError as error:
        raise RecordError(str(error)) from error


def _timeline(seating: dict[str, Any]) -> Timeline:
    joined, undone = (_value(seating, key, list, default=[]) for key in ("joined", "undone"))
    for pair in undone:
        if not (isinstance(pair, list) and len(pair) == 2):
            raise RecordError(f"Each of undone is a step and a count, not {quote(pair)}.")
    number = partial(whole_number, name="Each number of undone", low=0)
    return Timeline(
        frozenset(whole_number(step, "Each of joined", 1) for step in joined),
        tuple((number(step), number(versions)) for step, versions in undone),
    )


def _game(record: dict[str, Any], version: int, rules: type[Rules] | None) -> Game:
    actions = _value(record, "actions", list)
    try:
        cls = _rules_class(_value(record, "game", str), rules)
        options = former_defaults(cls, version) | _value(record, "options", dict, default={})
        configured = configure(cls, options)
        if "position" in record or "decks" not in _KEYS[version]:
            if "decks" in record:
                raise RecordError("A record has decks or a position, but not both.")
            game = _set_up(configured, _value(record, "position", dict), _seed(record))
        else:
            decks = _value(record, "decks", list, default=[])
            game = Game.new(configured, seed=_seed(record), decks=decks)
    except SetupError as error:
        raise RecordError(str(error)) from error
    for number, action in enumerate(actions, start=1):
        try:
            game = game.apply(action)
        except IllegalActionError as error:
            whose = "" if game.is_over else f" That move is seat {game.turn}'s."
            raise RecordError(f"action {number}, {quote(action)}: {error}{whose}") from error
    return game


def _set_up(rules: Rules, facts: dict[str, Any], seed: int) -> Game:
    _check_keys(facts, tuple(attrs.fields_dict(Position)), "A position")
    _value(facts, "hands", list)
    try:
        return reopened(rules, seed=seed, **facts)
    except (SetupError, CardError) as error:
        raise RecordError(f"position: {error}") from error


def _parse(text: object, max_size: int) -> dict[str, Any]:
    if not isinstance(text, str | bytes | bytearray):
        raise RecordError(f"A record is text or bytes, not {quote(text)}.")
    if len(text) > max_size:
        raise RecordError(f"The record is over {max_size:,} bytes. Raise max_size to read it.")
    try:
        record = parse_json(text)
    except ValueError as error:
        raise RecordError(str(error)) from None
    if not isinstance(record, dict):
        raise RecordError(f"A record is a JSON object, not {quote(record)}.")
    return record


def _limit_actions(actions: list[object], max_size: int) -> None:
    """Loading costs by the action, and one that is written by hand can be as short as `"P",`."""
    most = max(max_size, MAX_SIZE) // _BYTES_AN_ACTION
    if len(actions) > most:
        raise RecordError(
            f"The record has {len(actions):,} actions, and the limit is {most:,}. "
            f"Raise max_size to {len(actions) * _BYTES_AN_ACTION:,} to read it."
        )


def _format(record: dict[str, Any]) -> int:
    version: int = _value(record, "format", int)
    if version not in _KEYS:
        known, advice = listing(_KEYS, "and"), " Upgrade trickrules." * (version > max(_KEYS))
        raise RecordError(f"format is {quote(version)}, but this version reads {known}.{advice}")
    return version


def _check_keys(found: dict[str, Any], keys: tuple[str, ...], what: str) -> None:
    for key in found:
        if key not in keys:
            raise RecordError(f"Unknown key {quote(key)}. {what} has {listing(keys, 'and')}.")


def _value(record: dict[str, Any], key: str, *kinds: type, default: object = None) -> Any:
    if key not in record and default is None:
        raise RecordError(f"The key {key!r} is missing.")
    value = record.get(key, default)
    if type(value) not in kinds:
        names = {int: "a whole number", str: "text", list: "a list", dict: "an object"}
        raise RecordError(f"{key} must be {listing(map(names.get, kinds))}, not {quote(value)}.")
    return value


def _seed(record: dict[str, Any]) -> int:
    seed = str(_value(record, "seed", str, int)).strip()
    if not seed.isdecimal() or len(seed) > MAX_TEXT:
        raise RecordError(f"seed must be up to 78 decimal digits, not {quote(seed)}.")
    return int(seed)


def _rules_class(name: str, given: type[Rules] | None) -> type[Rules]:
    if given is None:
        # Only the exact name will do: anything else may be the class name of a house rule.
        if _is_known(name):
            return find_rules(name)
        raise RecordError(
            f"game {quote(name)} is not installed. Choose {listing(available_games())}, "
            "or pass its class as rules=. To the command, give its file as the game."
        )
    if _may_name(name, given):
        return given
    raise RecordError(f"game is {quote(name)}, but the rules given are {name_of(given)!r}.")
