"""`trickrules rules`, and `rules` during play."""

from argparse import Namespace
from pathlib import Path

import trickrules as tr
from trickrules.cli.screen import Screen, plain


def rules_command(screen: Screen, args: Namespace) -> int:
    """Print the rules of the game that is named, and return the exit status."""
    is_folder = Path(args.language).name != args.language
    language = Path(args.language) if is_folder else args.language
    return 0 if print_rules(screen, tr.find_rules(args.game), language) else 1


def print_rules(screen: Screen, rules: type[tr.Rules], language: str | Path = "en") -> bool:
    """Print a game's rules as they are written, and say whether it has any."""
    text = tr.rules_text(rules, language=language)
    if text is None:
        screen.say(f"{rules.__name__} comes with no text of its rules.", "yellow")
        return False
    # Rich's own Markdown cuts a table's cell short where it finds no space, as in Japanese.
    for line in text.splitlines():
        screen.console.print(plain(line, "bold" if line.startswith("#") else ""), soft_wrap=True)
    return True
