"""Recorded matches, and their replay on today's library.

A file has a line of JSON for the setup, and then one for each position that was looked at:

- `actions`: those taken since the line before.
- `told`: how the view and events have changed, for each group of seats. `-` is the spectator.
- `refused`: some actions, the `seat` or `step` that they were checked with, and their refusal.
"""

import json
from functools import cache

import trickrules as tr
from tests.released import DATA
from tests.released.compare import differences, told_differences
from tests.released.matches import begin, rules_of
from tests.released.patches import changed


def told(game):
    """What each seat and the spectator are told, as a front-end would read it."""
    seats = {str(seat): seat for seat in range(game.rules.players)} | {"-": None}
    data = {
        name: {"view": tr.to_data(game.view(seat)), "events": tr.to_data(game.events(seat))}
        for name, seat in seats.items()
    }
    return json.loads(json.dumps(data))


@cache
def read(release, name):
    """The setup, and the positions with `told` made whole."""
    lines = (DATA / release / "playthroughs" / f"{name}.jsonl").read_text("utf-8").splitlines()
    setup, *positions = map(json.loads, lines)
    whole = {}
    for position in positions:
        for seats, patch in position["told"].items():
            for seat in seats.split():
                for path, value in patch.items():
                    whole[seat] = changed(whole.get(seat), path, value)
        position["told"] = dict(whole)
    return setup, positions


def start(release, name, rules=None):
    """A recorded match at its first step. `rules` replaces the class that it was played with."""
    setup, _ = read(release, name)
    rules = rules or rules_of(setup["game"])
    return begin(rules(**setup["options"]), setup["seed"], setup.get("position"))


def played(release, name, rules=None):
    """The same match at its end."""
    game = start(release, name, rules)
    for position in read(release, name)[1]:
        for action in position["actions"]:
            game = game.apply(action)
    return game


def replay(release, name, rules=None):
    """The differences at the first position that has any."""
    (setup, positions), game = read(release, name), start(release, name, rules)
    for position in positions:
        for action in position["actions"]:
            game = game.apply(action)
        now, found = told(game), []
        for seat, old in position["told"].items():
            if rules is not None:  # An unregistered class cannot have the registered name.
                now[seat]["view"]["rules"]["game"] = setup["game"]
            where = f"step {game.step}, seat {seat}: "
            found += told_differences(old, now[seat], setup["event_types"], where)
        for actions, given, old in position["refused"]:
            for action in actions:
                new = json.loads(json.dumps(tr.to_data(game.check(action, **given))))
                found += differences(old, new, f"step {game.step}, refusal of {action}: ")
        if found:
            return found
    return []
