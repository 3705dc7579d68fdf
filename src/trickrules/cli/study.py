"""`trickrules study`: a report on a game's design."""

import os
from argparse import Namespace
from contextlib import suppress
from importlib.util import find_spec

import trickrules as tr
from trickrules import options
from trickrules._support.files import write_whole
from trickrules.cli.screen import Screen
from trickrules.cli.seating import bot_named, bot_names
from trickrules.cli.workers import progress_bar, workers
from trickrules.loading.game_files import game_name
from trickrules.simulate import study

USUAL_WORKERS = min(os.cpu_count() or 1, 8)


def study_command(screen: Screen, args: Namespace) -> int:
    """Play the deals and print the findings, and return the exit status."""
    rules = tr.new_game(args.game, **args.options).rules
    names = bot_names(args.bots)
    if len(names) != 2:
        raise tr.SetupError("--bots takes a weak bot and a strong one, as in random,hard.")
    if args.html:  # Refuse now, and not after a minute's work.
        if args.html.suffix.lower() not in (".html", ".htm") or not args.html.parent.is_dir():
            raise tr.SetupError("--html takes a name that ends in .html, in a folder that exists.")
        if not find_spec("matplotlib"):
            raise tr.SetupError('--html needs Matplotlib: pip install "trickrules[study]"')
    variant = _variant(rules, args.vs) if args.vs else None
    count = USUAL_WORKERS if args.workers is None else args.workers
    with workers(count) as executor, progress_bar(1) as show:
        report = study(
            rules,
            deals=args.deals,
            seed=args.seed,
            vs=variant,
            bots=[bot_named(name, rules) for name in names],
            executor=executor,
            progress=show,
        )
    screen.verbatim(report)
    if args.html:
        write_whole(args.html, report.to_html().encode())
        screen.verbatim(f"\nThe plots are in {args.html}")
    return 0


def _variant(rules: tr.Rules, wishes: list[str]) -> tr.Rules:
    """Each wish is `OPTION=VALUE`, or else names another game."""
    typed: dict[str, str] = {}
    for wish in wishes:
        name, equals, text = wish.partition("=")
        if equals:
            typed[name.strip().lstrip("-").replace("-", "_")] = text
        else:
            rules = _with_the_same_options(game_name(wish), rules)
    known = {option.name: option for option in options.describe(type(rules))}
    values = {key: known[key].read(text) if key in known else text for key, text in typed.items()}
    return options.vary(rules, **values)


def _with_the_same_options(game: str, rules: tr.Rules) -> tr.Rules:
    """Another game, with each of its options that was changed for the first changed alike."""
    other, usual = tr.new_game(game).rules, type(rules)()
    for option in options.describe(type(other)):
        with suppress(AttributeError):
            if (value := getattr(rules, option.name)) != getattr(usual, option.name):
                other = options.vary(other, **{option.name: value})
    return other
