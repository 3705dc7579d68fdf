"""What each command does."""

from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from signal import SIGINT

from rich.table import Table

import trickrules as tr
from trickrules import options
from trickrules.cli import arguments
from trickrules.cli.board import show_rules
from trickrules.cli.check import check_command
from trickrules.cli.files import OwnFile, replay_command, unused_path
from trickrules.cli.play import play
from trickrules.cli.replay import look_back
from trickrules.cli.score.keeper import score
from trickrules.cli.screen import Line, Screen, plain, prepare_streams
from trickrules.cli.simulate import simulate_command, study_command
from trickrules.cli.stopping import signals_as_interrupts
from trickrules.loading.game_files import close_files, mistake_behind
from trickrules.loading.registry import name_clash
from trickrules.simulate import MatchError


def run(argv: Sequence[str]) -> int:
    """Run a command line, and return the exit status."""
    prepare_streams()
    errors = Screen(stderr=True)
    commands = {
        "check": check_command,
        "games": _games,
        "play": play,
        "replay": look_back,
        "review": look_back,
        "rules": lambda screen, args: 0 if show_rules(screen, tr.find_rules(args.game)) else 1,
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
        args.rules = arguments.rules_of(args)
        with signals_as_interrupts():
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
        if clash := name_clash(name):
            screen.say(f"  {clash}", "yellow")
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
