"""Saved games: JSON that holds the options, the seed and the actions, and is replayed to load."""

import json
import os
from collections.abc import Callable
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, cast

import attrs

from trickrules import CardError, Game, IllegalActionError, RecordError, Rules, SetupError
from trickrules._support.checks import whole_number
from trickrules._support.files import write_whole
from trickrules._support.strict_json import parse_json, require_keys, value_of
from trickrules._support.text import MAX_TEXT, listing, quote
from trickrules._support.typing_aids import TypeVar
from trickrules.core.game import origin_of
from trickrules.core.option_values import values_of
from trickrules.loading.registry import find_rules, name_of, saved_as
from trickrules.options import configure, declarer
from trickrules.positions import reopened
from trickrules.positions.position import Position
from trickrules.table import Table, versions_of

R = TypeVar("R", bound=Rules, default=Rules)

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
_TABLE_KEYS = ("names", "bots", "level", "version", "jumps")
# Each default that has changed: the last format that was written under the old one, the game, the
# option, and the old value. Records up to format 4 left out some options that had their defaults.
_FORMER_DEFAULTS = [(4, "trickrules:spades", "nil_helps_partner", True)]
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
    record = {"format": FORMAT, "game": name_of(type(game.rules)), "options": values_of(game.rules)}
    if table:
        steps = enumerate(pairwise([-1, *versions_of(table)]))
        jumps = [(step, version) for step, (last, version) in steps if version != last + 1]
        seating = {key: getattr(table, key) for key in ("names", "bots", "level", "version")}
        record["table"] = seating | {"jumps": jumps}
    record["seed"] = str(game.seed)  # Text, since JavaScript rounds large numbers.
    if position := origin_of(game).position:
        facts = attrs.asdict(position, recurse=False)
        record["position"] = {key: fact for key, fact in facts.items() if fact not in (None, ())}
    else:
        record["decks"] = [[*map(str, deck)] for deck in game.decks]
    return _laid_out(record | {"actions": [*map(str, game.actions)]}, depth=2) + "\n"


def _laid_out(value: object, depth: int) -> str:
    """JSON with each entry on a line of its own, down to some depth. Cards and calls are text."""
    if not (depth and value and isinstance(value, dict | list)):
        return json.dumps(value, default=str)
    if isinstance(value, list):
        return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n]"
    lines = (f"{json.dumps(key)}: {_laid_out(each, depth - 1)}" for key, each in value.items())
    return "{\n  " + ",\n".join(lines).replace("\n", "\n  ") + "\n}"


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


def load(
    path: str | os.PathLike[str], *, rules: type[R] | None = None, max_size: int = MAX_SIZE
) -> Game[R]:
    """Read a game from a file, as `loads` does.

    Raises:
        RecordError: The file is not a valid record.
        OSError: It cannot be read.
    """
    return cast("Game[R]", load_table(path, rules=rules, max_size=max_size).game)


def loads(text: str | bytes, *, rules: type[R] | None = None, max_size: int = MAX_SIZE) -> Game[R]:
    """Read a record, and replay every action in it. A table's record gives its game.

    Args:
        text: The record, as text or as UTF-8, UTF-16 or UTF-32 bytes.
        rules: The class that it must be a game of. Needed if that class is not registered.
        max_size: The most characters or bytes to accept: 4 MiB by default. That allows 349,525
            actions, and every 12 bytes more allow another.

    Raises:
        RecordError: It is not a valid record. The message says where.
    """
    return cast("Game[R]", loads_table(text, rules=rules, max_size=max_size).game)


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
    chunks = whole_number(max_size, "max_size", 0) // _CHUNK + 1
    with Path(path).open("rb") as file:
        data = b"".join(islice(iter(partial(file.read, _CHUNK), b""), chunks))
    return loads_table(data, rules=rules, max_size=max_size, if_plain=if_plain)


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
    try:
        game = _start(record, rules)
        for number, action in enumerate(record["actions"], start=1):
            try:
                game = game.apply(action)
            except IllegalActionError as error:
                whose = "" if game.is_over else f" That move is seat {game.turn}'s."
                raise RecordError(f"action {number}, {quote(action)}: {error}{whose}") from error
        if record["format"] == 2 or "table" in record:
            return _table(value_of(record, "table", dict), game)
    except SetupError as error:
        raise RecordError(str(error)) from error
    return if_plain(game)


def _parse(text: object, max_size: int) -> dict[str, Any]:
    """A record of a known format, within the limits."""
    if not isinstance(text, str | bytes | bytearray):
        raise RecordError(f"A record is text or bytes, not {quote(text)}.")
    if len(text) > max_size:
        raise RecordError(f"The record is over {max_size:,} bytes. Raise max_size to read it.")
    if not isinstance(record := parse_json(text), dict):
        raise RecordError(f"A record is a JSON object, not {quote(record)}.")
    if (version := value_of(record, "format", int)) not in _KEYS:
        known, advice = listing(_KEYS, "and"), " Upgrade trickrules." * (version > FORMAT)
        raise RecordError(f"format is {quote(version)}, but this version reads {known}.{advice}")
    require_keys(record, _KEYS[version], "A record")
    # Loading costs by the action, and one that is written by hand can be as short as `"P",`.
    most = max(max_size, MAX_SIZE) // _BYTES_AN_ACTION
    if (count := len(value_of(record, "actions", list))) > most:
        raise RecordError(
            f"The record has {count:,} actions, and the limit is {most:,}. "
            f"Raise max_size to {count * _BYTES_AN_ACTION:,} to read it."
        )
    return record


def _start(record: dict[str, Any], given: type[Rules] | None) -> Game:
    """The game before its first action."""
    cls, version = saved_as(value_of(record, "game", str), given), record["format"]
    options = value_of({"options": {}} | record, "options", dict)
    for last, game, name, value in _FORMER_DEFAULTS:
        if version <= last and declarer(cls, name) is find_rules(game):  # A house rule inherits it.
            options.setdefault(name, value)
    rules = configure(cls, options)
    seed = str(value_of(record, "seed", str, int)).strip()
    if not seed.isdecimal() or len(seed) > MAX_TEXT:
        raise RecordError(f"seed must be up to 78 decimal digits, not {quote(seed)}.")
    if "position" not in record and "decks" in _KEYS[version]:
        decks = value_of({"decks": []} | record, "decks", list)
        return Game.new(rules, seed=int(seed), decks=decks)
    if "decks" in record:
        raise RecordError("A record has decks or a position, but not both.")
    facts = value_of(record, "position", dict)
    require_keys(facts, attrs.fields_dict(Position), "A position")
    value_of(facts, "hands", list)
    try:
        return reopened(rules, seed=int(seed), **facts)
    except (SetupError, CardError) as error:
        raise RecordError(f"position: {error}") from error


def _table(given: dict[str, Any], game: Game) -> Table:
    require_keys(given, _TABLE_KEYS, "A table")
    read = partial(value_of, {"level": "hard", "jumps": []} | given)
    names, bots, level = read("names", list), read("bots", list), read("level", str)
    versions = _versions(read("jumps", list), game.step)
    version = max(read("version", int), game.step, versions[-1])  # Actions may be added by hand.
    known = versions if "jumps" in given else ()
    return Table(game, names=names, bots=bots, level=level, version=version, _versions=known)


def _versions(pairs: list[object], last: int) -> list[int]:
    """The version that brought each step: one more than the step before, unless a pair says."""
    jumps, versions = {}, [-1]
    for pair in pairs:
        if not (isinstance(pair, list) and len(pair) == 2):
            raise RecordError(f"Each of jumps is a step and a version, not {quote(pair)}.")
        jumps[whole_number(pair[0], "Each step of jumps", 0)] = pair[1]
    for step in range(last + 1):
        version, least = jumps.get(step, versions[-1] + 1), max(0, versions[-1])
        versions.append(whole_number(version, f"In jumps, the version of step {step}", least))
    return versions[1:]
