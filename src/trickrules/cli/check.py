"""`trickrules check`: run the conformance kit on a game, and say what it found."""

from argparse import Namespace
from functools import partial
from pathlib import Path

import trickrules as tr
from trickrules import options
from trickrules.bots import random_bot
from trickrules.cli.files import offer_replay
from trickrules.cli.screen import Screen, progress_bar
from trickrules.loading.game_files import mistake_behind


def check_command(screen: Screen, args: Namespace) -> int:
    """The exit status is 0 if the game passes, and 1 if it fails."""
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
