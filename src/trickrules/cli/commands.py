"""What each command does."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from signal import SIGINT

from rich.table import Table

import trickrules as tr
from trickrules import options
from trickrules.cli import arguments, seating, signals, streams
from trickrules.cli.advice import review
from trickrules.cli.boards import open_table
from trickrules.cli.check import check_command
from trickrules.cli.files import OwnFile, replay_command, require_unused, unused_path
from trickrules.cli.lines import Line
from trickrules.cli.play import play
from trickrules.cli.replay import replay
from trickrules.cli.rules import print_rules
from trickrules.cli.score.command import score
from trickrules.cli.screen import Screen, plain
from trickrules.cli.simulate import simulate_command
from trickrules.cli.study import study_command
from trickrules.loading.game_files import close_files, mistake_behind
from trickrules.simulate import MatchError


def run(argv: Sequence[str]) -> int:
    """Run a command line, and return the exit status."""
    streams.prepare()
    errors = Screen(stderr=True)
    commands = {
        "check": check_command,
        "games": _games,
        "play": _play,
        "replay": _look_back,
        "review": _look_back,
        "rules": lambda screen, args: 0 if print_rules(screen, tr.find_rules(args.game)) else 1,
        "score": score,
        "simulate": simulate_command,
        "study": study_command,
        "web": _web,
    }
    try:
        args = arguments.parse(argv)
        errors.language = _usable(args.language, errors)
        with suppress(tr.SetupError):  # Its own words say why it refuses an option.
            errors.rules = tr.new_game(args.game).rules if args.options else None
        with signals.as_interrupts():
            return commands[args.command](Screen(errors.language), args)
    except KeyboardInterrupt as stop:
        return 128 + int(stop.args[0] if stop.args else SIGINT)
    except BrokenPipeError:
        return 1
    except Exception as error:
        if mistake := mistake_behind(error):
            errors.verbatim(mistake)
        elif isinstance(error, tr.TrickRulesError | OSError):
            errors.say(f"trickrules: {errors.words(error)}")
        else:
            raise
        if isinstance(error, MatchError) and error.record:
            with suppress(OSError):
                OwnFile(path := unused_path()).write(error.record.encode())
                errors.verbatim(f"To see that match: {replay_command(path)}")
        return 1 if mistake and argv[0] == "check" else 2
    finally:
        close_files()


def _usable(language: str | Path, errors: Screen) -> str | Path:
    """The language, or English if the console cannot show it. Says so if it has no words."""
    screen, sample = Screen(language), Line("welcome")
    words, encoding = screen.words(sample), screen.console.encoding
    if words.encode(encoding, "replace").decode(encoding) != words:
        errors.say(Line("unshowable", language=str(language)), "yellow")
        return "en"
    if isinstance(language, str) and words == str(sample) and language[:2].lower() != "en":
        errors.say(Line("no_words", language=language), "yellow")
    return language


def _games(screen: Screen, args: Namespace) -> int:
    for name in tr.available_games():
        screen.say(name, "bold")
        ours = f"trickrules:{name.lower()}"
        if _rules_if_any(ours) not in (None, _rules_if_any(name)):
            screen.say(f"  A plug-in has this name. The built-in game is {ours}", "yellow")
        try:
            described = options.describe(tr.find_rules(name))
        except tr.SetupError as error:
            screen.say(f"  {error}", "yellow")
            continue
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style="cyan", no_wrap=True, min_width=23)
        grid.add_column(no_wrap=True, min_width=5)
        for option in described:
            cells = f"  {arguments.flag_of(option)}", option.default or "", option.doc
            grid.add_row(*map(plain, cells))
        screen.draw(grid)
    return 0


def _rules_if_any(name: str) -> type[tr.Rules] | None:
    with suppress(tr.SetupError):
        return tr.find_rules(name)
    return None


def _play(screen: Screen, args: Namespace) -> int:
    file = OwnFile(args.resume) if args.resume else None
    table = seating.table_for(args, file)
    if args.save and args.save != args.resume:
        require_unused(args.save)
        file = OwnFile(args.save)
    bot = seating.bot_named(args.bot, table.game.rules)
    is_fair = len(table.people) > 1 if args.fair_undo is None else args.fair_undo
    return play(screen, table, bot, file, may_unsee=not is_fair)


def _look_back(screen: Screen, args: Namespace) -> int:
    table = open_table(args)
    screen.speak_of(table.game.rules, table.names)
    seat = None if args.seat is None else seating.seat_called(args.seat, table.names)
    table.game.view(seat)  # Refuse a seat that does not exist before anything is shown.
    if args.command == "review" and seat is not None:
        review(screen, table.game, seat, options.whole_number(args.top, "--top", 1))
    else:
        replay(screen, table.game, seat)
    return 0


def _web(screen: Screen, args: Namespace) -> int:
    try:
        from trickrules.web.server import serve
    except ModuleNotFoundError as error:
        message = f'This needs {error.name}. Run: pip install "trickrules[web]"'
        raise tr.SetupError(message) from None
    port = options.whole_number(args.port, "--port", 0, 65535)
    first = tr.new_game(args.game or "pickle").rules  # This also shows a mistake in it at once.
    serve(args.folder, args.host, port, args.allow_host, type(first))
    return 0
