"""`trickrules check`: run the conformance kit on a game, and say what it found."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import trickrules as tr
from trickrules import options
from trickrules.cli.files import OwnFile, replay_command, unused_path
from trickrules.cli.lint import warnings_about
from trickrules.cli.screen import Screen, progress_bar
from trickrules.loading.game_files import mistake_behind


def check_command(screen: Screen, args: Namespace) -> int:
    """The exit status is 0 if the game passes, and 1 if it fails."""
    from trickrules import testing  # No other command needs it, and it is slow to import.
    from trickrules.testing.steps import play_on

    rules = tr.new_game(args.game, **args.options).rules
    matches = options.whole_number(args.matches, "--matches", 1)
    screen.say(f"Checking {type(rules).__name__}. Random matches to play: {matches}.", "dim")
    for warning in warnings_about(type(rules)):
        screen.say(warning, "yellow")
    try:
        with progress_bar(matches) as show:
            testing.check_rules(rules, matches=matches, progress=show)
    except testing.ConformanceError as error:
        screen.say(f"The game fails at step {error.game.step} of a match.", "bold")
        screen.verbatim(mistake_behind(error) or str(error).partition("\n\nTo replay:")[0])
        _say_how_to_see(screen, error.game)
        return 1
    if isinstance(args.language, Path):
        *_, game = play_on(tr.Game.new(rules, seed=0), 1000)  # Most sentences will have come up.
        try:
            testing.catalogues_are_complete(game, folder=args.language)
        except AssertionError as error:
            screen.say("The game passes, but the words in that folder do not.", "bold")
            screen.verbatim(error)
            return 1
    screen.say("It passes every check.")
    return 0


def _say_how_to_see(screen: Screen, game: tr.Game) -> None:
    with suppress(OSError, tr.TrickRulesError):
        OwnFile(path := unused_path("trickrules-check")).write(tr.dumps(game).encode())
        screen.verbatim(f"\nTo step through that match:\n{replay_command(path)}")
