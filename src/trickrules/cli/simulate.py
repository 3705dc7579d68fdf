"""`trickrules simulate`, `study` and `check`: the commands that play many matches."""

import json
from argparse import Namespace
from functools import partial
from importlib.util import find_spec
from math import isinf
from pathlib import Path

from rich.table import Table

import trickrules as tr
from trickrules import options
from trickrules._support.files import write_whole
from trickrules.bots import random_bot
from trickrules.cli.files import offer_replay
from trickrules.cli.play import bot_named
from trickrules.cli.screen import Screen, progress_bar
from trickrules.cli.stopping import workers
from trickrules.loading.game_files import game_name, mistake_behind
from trickrules.simulate import simulate, study


def simulate_command(screen: Screen, args: Namespace) -> int:
    """Play the matches and print the report, and return the exit status."""
    rules = args.rules
    names = args.bots * rules.players if len(args.bots) == 1 else args.bots
    bots = [bot_named(name, rules) for name in names]
    flags = {flag: getattr(args, flag) for flag in ("matches", "seed", "rotate", "max_steps")}
    with workers(args.workers) as pool, progress_bar(args.matches) as show:
        report = simulate(rules, bots, executor=pool, progress=show, **flags)
    if args.json:
        fields = "matches", "steps", "wins", "win_rates", "mean_scores"
        data = {"rules": rules, "bots": names, "seed": str(report.seed)}
        data |= {key: getattr(report, key) for key in fields}
        print(json.dumps(tr.to_data(data), indent=2))
        return 0
    table = Table("Bot" if args.rotate else "Seat", "Wins", "Win rate", "Mean score")
    for number, name in enumerate(names):
        rate, score = report.win_rates[number], report.mean_scores[number]
        interval = f"{score.low:.1f} to {score.high:.1f}"
        table.add_row(
            f"{number}: {name}",
            f"{report.wins[number]:,}",
            f"{rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})",
            f"{score.value:.1f} ({'too few to tell' if isinf(score.high) else interval})",
        )
    screen.draw(table)
    screen.say(f"{report.matches:,} matches, with 95% intervals. Seed: {report.seed}")
    return 0


def study_command(screen: Screen, args: Namespace) -> int:
    """Play the deals and print the findings, and return the exit status."""
    if len(args.bots) != 2:
        raise tr.SetupError("--bots takes a weak bot and a strong one, as in random,hard.")
    if args.html:  # Refuse now, and not after a minute's work.
        if args.html.suffix.lower() not in (".html", ".htm") or not args.html.parent.is_dir():
            raise tr.SetupError("--html takes a name that ends in .html, in a folder that exists.")
        if not find_spec("matplotlib"):
            raise tr.SetupError('--html needs Matplotlib: pip install "trickrules[study]"')
    bots = [bot_named(name, args.rules) for name in args.bots]
    vs = _variant(args) if args.vs else None
    flags = {"deals": args.deals, "seed": args.seed}
    with workers(args.workers) as pool, progress_bar(1) as show:
        report = study(args.rules, vs=vs, bots=bots, executor=pool, progress=show, **flags)
    screen.verbatim(report)
    if args.html:
        write_whole(args.html, report.to_html().encode())
        screen.verbatim(f"\nThe plots are in {args.html}")
    return 0


def _variant(args: Namespace) -> tr.Rules:
    """Each `--vs` is `OPTION=VALUE`, or else another game, which takes the flags that it has."""
    cls: type[tr.Rules] = type(args.rules)
    typed = {}
    for wish in args.vs:
        name, equals, text = wish.partition("=")
        if equals:
            typed[name.strip().lstrip("-").replace("-", "_")] = text
        else:
            cls = tr.find_rules(game_name(wish))
    known = {option.name: option for option in options.describe(cls)}
    shared = {name: value for name, value in args.options.items() if name in known}
    changes = {key: known[key].read(text) if key in known else text for key, text in typed.items()}
    return options.configure(cls, shared | changes)


def check_command(screen: Screen, args: Namespace) -> int:
    """Run the conformance kit. The exit status is 0 if the game passes, and 1 if it fails."""
    from trickrules import testing  # No other command needs it, and it is slow to import.

    rules, matches = args.rules, options.whole_number(args.matches, "--matches", 1)
    screen.say(f"Checking {type(rules).__name__}. Random matches to play: {matches}.", "dim")
    try:
        with progress_bar(matches) as show:
            testing.check_rules(rules, matches=matches, progress=show)
    except testing.ConformanceError as error:
        screen.say(f"The game fails at step {error.game.step} of a match.", "bold")
        screen.verbatim(mistake_behind(error) or str(error).partition("\n\nTo replay:")[0])
        offer_replay(screen, partial(tr.dumps, error.game), "trickrules-check")
        return 1
    if isinstance(args.language, Path):
        table = tr.Table(tr.Game.new(rules, seed=0), bots=range(rules.players))
        while table.is_bots_turn and table.game.step < 1000:  # Most sentences will have come up.
            table = table.play_bot(random_bot)
        try:
            testing.catalogues_are_complete(table.game, folder=args.language)
        except AssertionError as error:
            screen.say("The game passes, but the words in that folder do not.", "bold")
            screen.verbatim(error)
            return 1
    screen.say("It passes every check.")
    return 0
