"""The command line: each command and its flags. A game's options are flags too."""

import argparse
import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from importlib.metadata import PackageNotFoundError, version
from itertools import pairwise
from pathlib import Path
from signal import SIGINT
from typing import NoReturn

from rich.table import Column, Table

import trickrules as tr
from trickrules import options
from trickrules._support.notation import read_word, unclear
from trickrules.cli.board import show_rules
from trickrules.cli.files import MAX_SIZE, offer_replay
from trickrules.cli.play import BOTS, play_command
from trickrules.cli.replay import look_back
from trickrules.cli.score import keep_score
from trickrules.cli.screen import Line, Screen, plain, prepare_streams
from trickrules.cli.simulate import check_command, simulate_command, study_command
from trickrules.cli.stopping import signals_as_interrupts
from trickrules.loading.game_files import close_files, game_name, mistake_behind, names_a_file
from trickrules.loading.registry import name_clash
from trickrules.simulate import MatchError

_GAME = "a name from: trickrules games, or FILE.py, or FILE.py:Class"
_RESUMABLE = ("play", "score")
_WITH_OPTIONS = (*_RESUMABLE, "simulate", "check", "study")


def run(argv: Sequence[str]) -> int:
    """Run a command line, and return the exit status."""
    prepare_streams()
    errors = Screen(stderr=True)
    try:
        args = parse(argv)
        errors.language = _usable(args.language, errors)
        with suppress(tr.SetupError):  # Its own words say why it refuses an option.
            errors.rules = tr.new_game(args.game).rules if args.options else None
        args.rules = _rules_of(args)
        with signals_as_interrupts():
            return int(args.run(Screen(errors.language), args))
    except KeyboardInterrupt as stop:
        return 128 + int(stop.args[0] if stop.args else SIGINT)
    except BrokenPipeError:
        return 1
    except Exception as error:
        if mistake := mistake_behind(error):
            errors.verbatim(mistake)
        elif isinstance(error, tr.TrickRulesError | OSError | ModuleNotFoundError):
            errors.say(f"trickrules: {errors.words(error)}")
        else:
            raise
        if isinstance(error, MatchError) and (record := error.record):
            offer_replay(errors, lambda: record)
        return 1 if mistake and argv[0] == "check" else 2
    finally:
        close_files()


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(plain(message).plain)  # It repeats the arguments, whatever they hold.


def parse(argv: Sequence[str]) -> Namespace:
    """The arguments. The game's options are gathered in `options`, and their texts in `typed`."""
    parser = _Parser(prog="trickrules", description="Play card games.")
    parser.set_defaults(language="en", game=None, resume=None)
    parser.add_argument("--version", action="version", version=_version())
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, run: Callable[[Screen, Namespace], int], summary: str) -> ArgumentParser:
        usage = "%(prog)s GAME [options]" if name in _WITH_OPTIONS else None
        # Elsewhere a game's options are flags too, so a flag's start could come to mean another.
        added = commands.add_parser(name, help=summary, usage=usage, allow_abbrev=name == "web")
        added.description = summary
        added.set_defaults(run=run)
        if name in (*_WITH_OPTIONS, "rules"):
            nargs = "?" if name in _RESUMABLE else None
            added.add_argument("game", metavar="GAME", nargs=nargs, help=_GAME)
        if name in _RESUMABLE:
            added.usage = f"{usage}\n       %(prog)s --resume FILE [options]"
            added.add_argument("--resume", metavar="FILE", type=Path, help="go on from this file")
            added.add_argument("--save", metavar="FILE", type=Path, help="save here as you go")
        return added

    command("games", _games, "List the installed games and their options.")
    rules = command("rules", _rules, "Print a game's rules.")

    play = command("play", play_command, "Play a game.")
    about = "their seats, as in 0,2, or all or none (default: 0)"
    play.add_argument("--people", type=_words, help=about)
    play.add_argument("--names", help="one a person, or one a seat, as in Ann,Bo")
    about = "no undo once a card has been seen (default: if several people play)"
    play.add_argument("--fair-undo", action=argparse.BooleanOptionalAction, help=about)
    about = "(default: hard, or the level that was saved)"
    play.add_argument("--bot", "--bots", type=str.lower, choices=BOTS, help=about)

    replay = command("replay", look_back, "Step through a saved game, or a PBN or LIN file.")
    replay.add_argument("--seat", help="a number or a name: show what they knew (default: all)")

    review = command("review", look_back, "List a seat's costliest choices in a saved game.")
    review.add_argument("--seat", default="0", help="a number or a name (default: 0)")
    review.add_argument("--top", type=int, default=5, help="how many to list (default: 5)")

    simulate = command("simulate", simulate_command, "Let bots play many matches.")
    simulate.add_argument("--matches", type=number, default=120, help="how many (default: 120)")
    about = f"one for all, or one a seat with commas: {', '.join(BOTS)} (default: random)"
    simulate.add_argument("--bots", "--bot", type=_words, default="random", help=about)
    simulate.add_argument("--rotate", action="store_true", help="seat each bot everywhere in turn")
    simulate.add_argument("--workers", type=int, default=1, help="processes (default: 1)")
    simulate.add_argument("--max-steps", type=number, default=100_000, help="the longest match")
    simulate.add_argument("--json", action="store_true", help="print JSON, not a table")

    check = command("check", check_command, "Test a game with the conformance kit.")
    check.add_argument("--matches", type=number, default=10, help="how many (default: 10)")

    study = command("study", study_command, "Report whether a game is fair and rewards skill.")
    study.add_argument("--deals", type=number, default=60, help="at each strength (default: 60)")
    about = "compare with this option changed, or with another GAME; repeat it for more options"
    study.add_argument("--vs", action="append", metavar="OPTION=VALUE", help=about)
    study.add_argument("--html", metavar="FILE", type=Path, help="write a page with plots")
    about = "a weak one and a strong one (default: easy,medium)"
    study.add_argument("--bots", type=_words, default="easy,medium", help=about)
    about = "processes (default: one a core, up to 8)"
    study.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 8), help=about)

    score = command("score", keep_score, "Keep score for people who play with real cards.")
    score.add_argument("--names", help="in seat order, as in Ann,Bo,Cy (default: ask)")
    score.add_argument("--totals", help="to start from, one a player or a side: --totals=-5,20")

    web = command("web", _web, "Serve a card table for browsers.")
    web.add_argument("game", metavar="GAME", nargs="?", help=f"to offer first: {_GAME}")
    web.add_argument("--host", default="127.0.0.1", help="the address (default: only this machine)")
    web.add_argument("--port", type=int, default=8000, help="(default: 8000)")
    web.add_argument("--folder", type=Path, default=Path("tables"), help="for saved tables")
    about = "another name by which browsers may reach this server; repeat it for more"
    web.add_argument("--allow-host", action="append", default=[], metavar="NAME", help=about)

    for each in (play, simulate, study):
        each.add_argument("--seed", type=int, help="fix the shuffles, and so the results")
    for each in (replay, review):
        each.add_argument("file", metavar="FILE", type=Path)
        each.add_argument("--game", metavar="GAME", help="the FILE.py that it is a game of")
        each.add_argument("--board", metavar="NUMBER", help="which one, of a PBN or LIN file")
    for each in (rules, play, replay, review, score, check):
        each.add_argument("--language", default="en", help="en, ja, or a folder such as ./fr")
    for each in (play, replay, review, score):
        about = f"the largest file to open, in MiB (default: {MAX_SIZE})"
        each.add_argument("--max-size", type=number, default=MAX_SIZE, help=about)

    known: dict[str, options.Option] = {}
    if len(argv) > 1 and argv[0] in _WITH_OPTIONS:
        # The game comes first or, after flags, is known by its name.
        words = [word for flag, word in pairwise(argv) if flag not in ("--vs", "--save")]
        named = (word for word in words if word in tr.available_games() or names_a_file(word))
        game = next(named, None) if argv[1].startswith("-") else argv[1]
        if game is not None:
            known = {each.name: each for each in options.describe(tr.find_rules(game_name(game)))}
            _add_options(commands.choices[argv[0]], known.values())
    args = parser.parse_args(argv)
    args.typed = {key[1:]: text for key, text in vars(args).items() if key.startswith(".")}
    args.options = {name: known[name].read(text) for name, text in args.typed.items()}
    if args.command in _RESUMABLE and not (args.game or args.resume):
        problem = f"name a game ({', '.join(tr.available_games())}), or give --resume FILE"
        commands.choices[args.command].error(problem)
    if args.command == "play" and args.resume and (args.options or args.seed is not None):
        play.error("a resumed game keeps its own options and seed")
    if args.command == "score" and args.resume:
        is_named = args.game and not names_a_file(args.game)
        if is_named or args.options or args.names or args.totals or args.save:
            score.error("a resumed sheet keeps its own game, names, totals and file")
    if Path(args.language).name != args.language:
        args.language = Path(args.language)
    args.game = args.game and game_name(args.game)
    return args


def _version() -> str:
    try:
        return version("trickrules")
    except PackageNotFoundError:  # A vendored or frozen copy has no metadata.
        return "unknown"


def _flag_of(option: options.Option) -> str:
    """`--first-dealer` for `first_dealer`."""
    return "--" + option.name.replace("_", "-")


def _add_options(parser: ArgumentParser, known: Iterable[options.Option]) -> None:
    group = parser.add_argument_group("options of the game")
    for option in known:
        default = f" (default: {option.default})" if option.default else ""
        add = partial(
            group.add_argument,
            dest=f".{option.name}",
            metavar="true|false" if option.kind == "flag" else "VALUE",
            nargs="?" if option.kind == "flag" else None,
            const="true" if option.kind == "flag" else None,
            default=argparse.SUPPRESS,
            help=(option.doc + default).replace("%", "%%"),
        )
        try:
            add(*dict.fromkeys([_flag_of(option), f"--{option.name}"]))
        except argparse.ArgumentError:  # One of the command's own flags has that name.
            add(f"--game{_flag_of(option)[1:]}")


def _rules_of(args: Namespace) -> tr.Rules | None:
    """The game with its options, unless a file or the players at a real table are to say more."""
    if args.command not in ("play", "simulate", "check", "study") or args.resume:
        return None
    try:
        return options.configure(tr.find_rules(args.game), args.options)
    except tr.SetupError as error:
        if error.refusal and error.refusal.code == "option_for_each_seat":
            name, players = str(error.refusal.params["option"]), error.refusal.params["players"]
            if len(re.findall(r"\d+", args.typed.get(name, ""))) == players:  # As in `1,200 1,050`.
                raise unclear(name) from None
        raise


def _words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def number(text: str) -> int:
    """A whole number, with or without commas between its thousands. `1,5` is none."""
    if type(value := read_word(text)) is not int:
        raise ValueError(text)
    return value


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
        flags = Column(style="cyan", no_wrap=True, min_width=23)
        grid = Table.grid(flags, Column(no_wrap=True, min_width=5), padding=(0, 2))
        for option in described:
            grid.add_row(*map(plain, (f"  {_flag_of(option)}", option.default or "", option.doc)))
        screen.draw(grid)
    return 0


def _rules(screen: Screen, args: Namespace) -> int:
    return 0 if show_rules(screen, tr.find_rules(args.game)) else 1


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
