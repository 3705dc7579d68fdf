"""Open a PBN or LIN file. It needs the extra `bridge`."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

from trickrules import RecordError, Table, TrickRulesError, options
from trickrules.games.bridge import lin, pbn
from trickrules.games.bridge.written import Written, game_of

FORMATS = {".pbn": (pbn.split, pbn.decode), ".lin": (lin.split, lin.decode)}
MIB = 2**20
MAX_SIZE = 4 * MIB
LONGEST_BOARD = 10_000  # Characters, without its comments. The longest auction needs far fewer.
LONGEST_NAME = 100


def load_boards(rules: type, path: str | os.PathLike[str], max_size: int) -> "Boards":
    """As `Bridge.load_boards`, for these rules."""
    path, most = Path(path), options.whole_number(max_size, "max_size", 0)
    if (suffix := path.suffix.lower()) not in FORMATS:
        raise RecordError(f"The name of a Bridge file must end in {' or '.join(FORMATS)}.")
    if not find_spec("endplay"):
        advice = 'Bridge files need endplay. Install it with: pip install "trickrules[bridge]"'
        raise ModuleNotFoundError(advice, name="endplay")
    if not (boards := Boards(rules, suffix, _read_text(path, most))):
        kind = suffix[1:].upper()
        raise RecordError(f"The file holds no board. It must be {kind}, in UTF-8 or Latin-1.")
    return boards


def _read_text(path: Path, most: int) -> str:
    with path.open("rb") as file:
        data = b"".join(islice(iter(partial(file.read, MIB), b""), most // MIB + 1))
    if len(data) > most:
        raise RecordError(f"The file is over {most:,} bytes. Raise max_size to read it.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Boards(Mapping[str, Table[Any]]):
    """A file's boards by number, in its order. Each is read when it is looked up."""

    def __init__(self, rules: type, suffix: str, text: str) -> None:
        split, self._decode = FORMATS[suffix]
        self._rules, self._boards = rules, dict[str, Written]()
        times = Counter[str]()
        for place, board in enumerate(split(text), start=1):
            is_numbered = len(board.number) < 10 and board.number.isdecimal()
            number = str(int(board.number) if is_numbered else place)
            times[number] += 1
            self._boards[number if times[number] == 1 else f"{number}.{times[number]}"] = board

    def __getitem__(self, key: str) -> Table[Any]:
        board = self._boards[key]
        try:
            game = game_of(self._read(board), board.number, self._rules)
        except TrickRulesError as error:
            raise RecordError(f"board {key}: {error}") from error
        return Table(game, names=[name[:LONGEST_NAME] or None for name in board.names])

    def _read(self, board: Written) -> Any:
        if max(map(len, board.facts.values())) > LONGEST_BOARD:
            raise RecordError(f"A part of it is over {LONGEST_BOARD:,} characters.")
        try:
            return self._decode(board.facts)
        except RecordError:
            raise
        except Exception as error:  # endplay has no error of its own for bad text.
            raise RecordError(f"endplay cannot read it: {error!r:.200}") from error

    def __contains__(self, key: object) -> bool:
        return key in self._boards

    def __iter__(self) -> Iterator[str]:
        return iter(self._boards)

    def __len__(self) -> int:
        return len(self._boards)
