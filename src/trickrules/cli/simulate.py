"""`trickrules simulate`: many matches between bots."""

import json
from argparse import Namespace
from math import isinf

from rich.table import Table

import trickrules as tr
from trickrules.cli.screen import Screen
from trickrules.cli.seating import bot_named, bot_names
from trickrules.cli.workers import progress_bar, workers
from trickrules.simulate import Report, simulate


def simulate_command(screen: Screen, args: Namespace) -> int:
    """Play the matches and print the report, and return the exit status."""
    rules = tr.new_game(args.game, **args.options).rules
    names = bot_names(args.bots)
    names *= rules.players if len(names) == 1 else 1
    with workers(args.workers) as executor, progress_bar(args.matches) as show:
        report = simulate(
            rules,
            [bot_named(name, rules) for name in names],
            matches=args.matches,
            seed=args.seed,
            rotate=args.rotate,
            executor=executor,
            progress=show,
            max_steps=args.max_steps,
        )
    if args.json:
        fields = "matches", "steps", "wins", "win_rates", "mean_scores"
        data = {"rules": rules, "bots": names, "seed": str(report.seed)}
        data |= {key: getattr(report, key) for key in fields}
        print(json.dumps(tr.to_data(data), indent=2))
    else:
        _show(screen, report, names, "Bot" if args.rotate else "Seat")
    return 0


def _show(screen: Screen, report: Report, names: list[str], heading: str) -> None:
    table = Table(heading, "Wins", "Win rate", "Mean score")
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
