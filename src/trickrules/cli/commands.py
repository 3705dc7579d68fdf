"""What each command does."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext, suppress
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal

from rich.progress import Progress
from rich.table import Table

import trickrules as tr
from trickrules import options
from trickrules.bots import Bot, SearchBot, default_bot, random_bot
from trickrules.cli import arguments, seating, streams
from trickrules.cli.advice import review
from trickrules.cli.files import OwnFile, load_table, require_unused, unused_path
from trickrules.cli.lines import Line
from trickrules.cli.play import play
from trickrules.cli.replay import replay
from trickrules.cli.rules import rules_command
from trickrules.cli.score.command import score
from trickrules.cli.screen import Screen, plain
from trickrules.simulate import MatchError, simulate

MAX_WORKERS = 61  # The most that Windows allows a process pool.


def run(argv: Sequence[str]) -> int:
    """Run a command line, and return the exit status."""
    streams.prepare()
    errors = Screen(stderr=True)
    commands = {
        "games": _games,
        "play": _play,
        "replay": _replay,
        "review": _review,
        "rules": rules_command,
        "score": score,
        "simulate": _simulate,
    }
    try:
        args = arguments.parse(argv)
        errors.language = _usable(args.language, errors)
        return commands[args.command](Screen(errors.language), args)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 1
    except (tr.TrickRulesError, OSError) as error:
        errors.say(f"trickrules: {errors.words(error)}")
        if isinstance(error, MatchError) and error.record:
            with suppress(OSError):
                (path := unused_path()).write_text(error.record)
                errors.say(f"To see that match: trickrules replay {path}")
        return 2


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
        if ours := _displaced_by(name):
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
        screen.console.print(grid)
    return 0


def _displaced_by(name: str) -> str | None:
    """The full name of the built-in game, if a plug-in has its short one."""
    ours = f"trickrules:{name.lower()}"
    try:
        built_in = tr.find_rules(ours)
    except tr.SetupError:
        return None
    with suppress(tr.SetupError):  # A broken plug-in has the name all the same.
        if tr.find_rules(name) is built_in:
            return None
    return ours


def _play(screen: Screen, args: Namespace) -> int:
    file = OwnFile(args.resume) if args.resume else None
    table = seating.table_for(args, file)
    if args.save and args.save != args.resume:
        require_unused(args.save)
        file = OwnFile(args.save)
    bot = _bot(args.bot, table.game.rules)
    return play(screen, table, bot, file, may_unsee=not args.fair_undo)


def _bot(name: str, rules: tr.Rules) -> Bot:
    if name not in arguments.BOTS:
        raise tr.SetupError(f"There is no bot {name!r:.40}. Choose {', '.join(arguments.BOTS)}.")
    if name == "search" and not rules.can_sample:
        raise tr.SetupError("This game cannot be sampled, so choose the default or the random bot.")
    return (
        default_bot(rules) if name == "default" else SearchBot() if name == "search" else random_bot
    )


def _open(screen: Screen, path: Path) -> tr.Game:
    table = load_table(OwnFile(path))
    screen.speak_of(table.game.rules, table.names)
    return table.game


def _replay(screen: Screen, args: Namespace) -> int:
    game = _open(screen, args.file)
    game.view(args.seat)  # Refuse a seat that does not exist before anything is shown.
    replay(screen, game, args.seat)
    return 0


def _review(screen: Screen, args: Namespace) -> int:
    review(screen, _open(screen, args.file), args.seat, options.whole_number(args.top, "--top", 1))
    return 0


def _simulate(screen: Screen, args: Namespace) -> int:
    rules = tr.new_game(args.game, **args.options).rules
    names = args.bots.lower().replace(",", " ").split()
    names *= rules.players if len(names) == 1 else 1
    if not 1 <= args.workers <= MAX_WORKERS:
        raise tr.SetupError(f"--workers must be from 1 to {MAX_WORKERS}.")
    # The progress bar has a thread, so the workers must not be forked. They leave Ctrl-C to us.
    pool = partial(
        ProcessPoolExecutor, args.workers, get_context("spawn"), signal, (SIGINT, SIG_IGN)
    )
    errors = Screen(stderr=True).console
    bar = Progress(console=errors, transient=True, disable=not errors.is_terminal)
    with pool() if args.workers > 1 else nullcontext() as executor, bar:
        task = bar.add_task("Playing", total=args.matches)
        report = simulate(
            rules,
            [_bot(name, rules) for name in names],
            matches=args.matches,
            seed=args.seed,
            rotate=args.rotate,
            executor=executor,
            progress=lambda done: bar.update(task, completed=done),
            max_steps=args.max_steps,
        )
    if args.json:
        fields = "matches", "steps", "wins", "win_rates", "mean_scores"
        data = {"rules": rules, "bots": names, "seed": str(report.seed)}
        print(
            json.dumps(tr.to_data(data | {key: getattr(report, key) for key in fields}), indent=2)
        )
        return 0
    table = Table("Bot" if args.rotate else "Seat", "Wins", "Win rate", "Mean score")
    for number, name in enumerate(names):
        rate, score = report.win_rates[number], report.mean_scores[number]
        table.add_row(
            f"{number}: {name}",
            f"{report.wins[number]:,}",
            f"{rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})",
            f"{score.value:.1f} ({score.low:.1f} to {score.high:.1f})",
        )
    screen.console.print(table)
    screen.say(f"{report.matches:,} matches, with 95% intervals. Seed: {report.seed}")
    return 0
