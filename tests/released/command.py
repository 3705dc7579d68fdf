"""The `trickrules` command: what it takes, and what it makes of a score sheet."""

import io
import json
import os
import re
import shutil
from argparse import ArgumentParser
from contextlib import redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from trickrules.cli import main

SHEETS = Path(__file__).parent.parent / "cli/score"


def parser_of(run):
    """The parser that `run` would read its arguments with. It is stopped there."""
    stop = patch.object(ArgumentParser, "parse_known_args", autospec=True, side_effect=SystemExit)
    with stop as parse, suppress(SystemExit):
        run()
    return parse.call_args.args[0]


def takes(parser):
    """Each flag, or place of an argument, with how many values it takes and any choices of them."""
    places = [action for action in parser._actions if not action.option_strings]
    found = {}
    for action in parser._actions:
        for name in action.option_strings or [str(places.index(action))]:
            found[name] = {"values": 1 if action.nargs is None else action.nargs}
            if action.choices:
                found[name]["choices"] = dict.fromkeys(action.choices, True)
            if action.required:
                found.setdefault("required", []).append(name)
    return {"required": []} | found


def command_takes(command):
    """The same for some words of the command, such as `play pickle`."""
    words = command.split()
    parser = parser_of(lambda: main(words))
    return takes(subcommands(parser)[words[0]] if words else parser)


def subcommands(parser):
    return next((each.choices for each in parser._actions if isinstance(each.choices, dict)), {})


def commands(games):
    """What each command takes. A game's name brings its options as further flags."""
    found = {name: command_takes(name) for name in ["", *subcommands(parser_of(lambda: main([])))]}
    for name in ("play", "simulate", "score"):
        for game in games:
            flags = command_takes(f"{name} {game}").items()
            found[f"{name} {game}"] = {key: each for key, each in flags if key not in found[name]}
    return found


def resumed(path):
    """The totals that a sheet shows: the last line that ends in a number for each player."""
    with (
        TemporaryDirectory() as folder,
        patch("sys.stdin", io.StringIO()),
        patch.dict(os.environ, COLUMNS="200"),
        redirect_stdout(io.StringIO()) as out,
    ):
        assert main(["score", "--resume", str(shutil.copy(path, folder))]) == 0
    players = len(json.loads(path.read_bytes())["names"])
    text = re.sub(r"\x1b\[[\d;]*m", "", out.getvalue())
    *_, totals = re.findall(rf"(?m)((?: +[+-]?\d+){{{players}}}) *$", text)
    return [int(each) for each in totals.split()]
