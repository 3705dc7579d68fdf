"""From the command line, or from asking, to a sheet."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

import trickrules as tr
from trickrules import options
from trickrules.cli.files import OwnFile, require_unused
from trickrules.cli.lines import Line
from trickrules.cli.score.file import loads
from trickrules.cli.score.keeper import Keeper
from trickrules.cli.score.sheet import Sheet, read_names, sides_of
from trickrules.cli.screen import Screen
from trickrules.scorekeeping import scorer_for


def score(screen: Screen, args: Namespace) -> int:
    if args.resume:
        file = OwnFile(args.resume)  # To look at a sheet changes nothing, so it is not saved yet.
        return Keeper(screen, loads(file.read(args.max_size)), file).run()
    if args.save:
        require_unused(args.save)
    try:
        sheet = _new_sheet(screen, args)
    except EOFError:
        raise tr.SetupError("A score sheet needs the players' names: give --names.") from None
    keeper = Keeper(screen, sheet, args.save and OwnFile(args.save))
    keeper.saver.save()
    return keeper.run()


def _new_sheet(screen: Screen, args: Namespace) -> Sheet:
    chosen, totals = dict(args.options), args.totals
    # The sheet keeps the starting totals, since it takes one a side, and lets them be corrected.
    if "start_scores" in chosen:
        if totals is not None:
            raise tr.SetupError("Give --totals or --start-scores, not both.")
        totals = " ".join(map(str, chosen.pop("start_scores")))
    cls = tr.find_rules(args.game)
    counts_players = any(option.name == "players" for option in options.describe(cls))

    def named(text: str) -> Sheet:
        names = read_names(text)
        counted: dict[str, Any] = {"players": len(names)} if counts_players else {}
        rules = tr.new_game(args.game, **counted | chosen).rules
        screen.speak_of(rules, names)
        return Sheet(rules, names, (0,) * rules.players)

    if args.names is not None:
        sheet = named(args.names)
    else:
        scorer_for(tr.new_game(args.game, **chosen).rules)  # Refuse now what no name could mend.
        sheet = _ask(screen, Line("ask_names"), named)
        if totals is None:
            sides = [Line("names", seats=side) for side in sides_of(sheet.rules)]
            prompt = Line("ask_totals", sides=sides)
            return _ask(screen, prompt, lambda text: sheet.starting_at(text) if text else sheet)
    return sheet if totals is None else sheet.starting_at(totals)


def _ask(screen: Screen, prompt: Line, read: Callable[[str], Sheet]) -> Sheet:
    while True:
        try:
            return read(screen.ask(prompt))
        except tr.TrickRulesError as error:
            screen.say(error, "yellow")
