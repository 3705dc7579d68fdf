"""What `replay` and `review` open: a record, or one board of a PBN or LIN file."""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Mapping

import trickrules as tr
from trickrules.cli.files import MIB, OwnFile
from trickrules.cli.lines import Line

BOARDS_OF = {".pbn": "trickrules:bridge", ".lin": "trickrules:bridge"}  # The game, by suffix.
BOARDS_LISTED = 40
_JSON = re.compile(rb'\s*\{\s*"')  # `play --save` writes a record under any name.


def open_table(args: Namespace) -> tr.Table:
    data, most = OwnFile(args.file).read(args.max_size), args.max_size * MIB
    game = BOARDS_OF.get(args.file.suffix.lower())
    if game is None or _JSON.match(data):
        if args.board is not None:
            raise tr.SetupError(Line("no_boards"))
        return tr.loads_table(data, rules=args.game and tr.find_rules(args.game), max_size=most)
    load_boards = getattr(tr.find_rules(args.game or game), "load_boards", None)
    if load_boards is None:
        raise tr.SetupError(Line("not_its_file"))
    try:
        return _choose(load_boards(args.file, max_size=most), args.board)
    except ModuleNotFoundError as error:
        raise tr.SetupError(str(error)) from None


def _choose(boards: Mapping[str, tr.Table], board: str | None) -> tr.Table:
    if board is None and len(boards) == 1:
        [board] = boards
    if board is None or board not in boards:
        keys = [*boards]
        if len(keys) > BOARDS_LISTED:
            keys[BOARDS_LISTED - 1 : -1] = ["…"]
        raise tr.SetupError(Line("choose_board", boards=", ".join(keys)))
    return boards[board]
