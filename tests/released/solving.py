"""What `solve` makes of small endings."""

from fractions import Fraction

import trickrules as tr


def margins(game, **limits):
    """For each action, the lead that it gives the side to act. Equal endings share it."""
    from trickrules.analysis import solve  # Release 0.1.0 has none.

    side = next(side for side in game.sides if game.turn in side)
    found = {}
    for action, outcome in solve(game, **limits).items():
        theirs = [points for seat, points in enumerate(outcome.points) if seat not in side]
        found[str(action)] = str(outcome.points[game.turn] - Fraction(sum(theirs), len(theirs)))
    return found


def endings(end):
    """By step, the margins at the last few positions of each deal where the choice matters."""
    history, found, first = end.history(), {}, 0
    for row in end.score_sheet():
        telling = []
        for game in reversed(history[first : row.step]):
            try:
                values = margins(game, max_positions=1500)
            except tr.SetupError:
                break
            if len({*values.values()}) > 1:
                telling.append((str(game.step), values))
        found |= reversed(telling[:4])
        first = row.step
    return found
