"""Open a PBN or LIN file."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from math import inf
from pathlib import Path
from typing import Any

from trickrules import RecordError, Table, TrickRulesError, options
from trickrules.games.bridge import lin, pbn
from trickrules.games.bridge.boards import COMPASS
from trickrules.games.bridge.written import Written, game_of

FORMATS = {".pbn": pbn.split, ".lin": lin.split}
ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # The first that fits is the likeliest.
MIB = 2**20
MAX_SIZE = 4 * MIB
LONGEST_PART = 10_000  # Characters, without comments. The longest auction needs far fewer.
LONGEST_NAME = 100


def load_boards(rules: type, path: str | os.PathLike[str], max_size: int) -> "Boards":
    """As `Bridge.load_boards`, for these rules."""
    path, most = Path(path), options.whole_number(max_size, "max_size", 0)
    if (suffix := path.suffix.lower()) not in FORMATS:
        raise RecordError(f"The name of a Bridge file must end in {' or '.join(FORMATS)}.")
    if not (boards := Boards(rules, FORMATS[suffix](_read_text(path, most)))):
        kind = suffix[1:].upper()
        raise RecordError(f"The file holds no board. It must be {kind}, in UTF-8 or Latin-1.")
    return boards


def _read_text(path: Path, most: int) -> str:
    try:
        from charset_normalizer import from_bytes
    except ModuleNotFoundError as error:
        advice = 'Bridge files need charset-normalizer: pip install "trickrules[bridge]"'
        raise ModuleNotFoundError(advice, name=error.name) from None
    with path.open("rb") as file:
        data = b"".join(islice(iter(partial(file.read, MIB), b""), most // MIB + 1))
    if len(data) > most:
        raise RecordError(f"The file is over {most:,} bytes. Raise max_size to read it.")
    # Deals and names are not prose, so how much like prose they look must count for nothing.
    fits = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    text = str(min(fits, key=lambda fit: ENCODINGS.index(fit.encoding), default=""))
    # Joined files keep their byte-order marks, and old ones end in a Ctrl-Z.
    return text.replace("\r\n", "\n").translate(str.maketrans("\r", "\n", "\ufeff\x1a"))


def _is_given(key: str, value: str) -> bool:
    return value not in ("", "?") and (value != "-" or key == "Vulnerable")


class Boards(Mapping[str, Table[Any]]):
    """A file's boards by number, in its order. Each is read when it is looked up."""

    def __init__(self, rules: type, boards: Iterable[Written]) -> None:
        self._rules, self._boards = rules, dict[str, Written]()
        times, dealt = Counter[str](), dict[str, Written]()
        for place, written in enumerate(boards, start=1):
            board = {key: value for key, value in written.items() if _is_given(key, value)}
            label = board.get("Board", "")
            if "Deal" not in board and (label or "Deal" not in written):
                board = dealt.get(label, {}) | board  # It is another table's record of a board.
            shared = board.keys() & {"Board", "Dealer", "Vulnerable", "Deal"}
            dealt[label] = dealt[""] = {key: board[key] for key in shared}
            label = board.get("Board", "")
            number = str(int(label) if len(label) < 10 and label.isdecimal() else place)
            times[number] += 1
            self._boards[number if times[number] == 1 else f"{number}.{times[number]}"] = board

    def __getitem__(self, key: str) -> Table[Any]:
        board = self._boards[key]
        try:
            if "fault" in board:
                raise RecordError(board["fault"])
            if max(map(len, board.values()), default=0) > LONGEST_PART:
                raise RecordError(f"A part of it is over {LONGEST_PART:,} characters.")
            game = game_of(board, self._rules)
        except TrickRulesError as error:
            raise RecordError(f"board {key}: {error}") from error
        return Table(game, names=[board.get(seat, "")[:LONGEST_NAME] or None for seat in COMPASS])

    def __contains__(self, key: object) -> bool:
        return key in self._boards

    def __iter__(self) -> Iterator[str]:
        return iter(self._boards)

    def __len__(self) -> int:
        return len(self._boards)
