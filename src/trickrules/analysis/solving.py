"""How a deal ends under best play, with every card seen."""

from decimal import Decimal

import attrs

from trickrules import Game, Rules, SetupError
from trickrules._engine.solver import DealSolver, TooLongError
from trickrules._support.checks import whole_number
from trickrules._support.text import quote
from trickrules.core.view import A
from trickrules.tricks import Playing, TrickGame

MAX_POSITIONS = 3_000_000
WORTH_A_TRY = 100_000  # A search of so few positions is soon over, whatever the forecast.


@attrs.frozen
class Outcome:
    """How a deal ends.

    Attributes:
        points: What each seat scores in it.
        tricks_won: How many tricks each seat has at its end, those already taken included.
    """

    points: tuple[int, ...]
    tricks_won: tuple[int, ...]


def solve(
    game: Game[Rules[object, A, object]], *, max_positions: int = MAX_POSITIONS
) -> dict[A, Outcome]:
    """Each legal action, mapped to how the deal then ends under best play with every card seen.

    The side to act plays for its margin: its points in this deal, less the mean of its opponents'.
    All other seats play against that. The sides are this deal's own, secret partners included.
    Where several endings give the same margin, this is one.

    Args:
        game: A position of any `TrickGame`, in the auction or the play.
        max_positions: The most positions to search. Time and memory grow in proportion.

    Raises:
        SetupError: It is no trick game, or the search goes past `max_positions` or is
            forecast to.

    Examples:
        >>> import trickrules as tr
        >>> from trickrules.games.pickle import Pickle
        >>> rules = Pickle(players=2)
        >>> hands = ["AH KH QH 2C 3C 4C 5C 6C 7C 8C", "AS KS QS JS TS 9S 8S 2H 3H 4H"]
        >>> game = tr.Game.new(rules, decks=[rules.stack(hands)]).apply("bid 7 S").apply("pass")
        >>> solve(game)[game.legal_actions[-1]]
        Outcome(points=(0, 35), tricks_won=(3, 7))
    """
    if not isinstance(game, Game):
        raise SetupError(f"solve takes a game, which knows every card, not {quote(game)}.")
    if not isinstance(game.rules, TrickGame):
        raise SetupError(f"solve needs a TrickGame, which {type(game.rules).__name__} is not.")
    limit = whole_number(max_positions, "max_positions", 1)
    if game.turn is None:
        return {}
    solver = DealSolver(game, limit)
    way_out = "Raise max_positions, or solve a later position."
    if isinstance(game.state, Playing) and WORTH_A_TRY < limit < (forecast := solver.forecast()):
        needed = f"about {Decimal(f'{forecast:.2g}'):,f} positions"
        raise SetupError(f"Solving this would take {needed}, and the limit is {limit:,}. {way_out}")
    try:
        ends = {action: solver.outcome(action) for action in game.legal_actions}
    except TooLongError:
        way_out += " For a whole deal of Bridge, use trickrules.games.bridge.double_dummy."
        raise SetupError(f"Solving this takes more than {limit:,} positions. {way_out}") from None
    return {action: Outcome((*end.points,), (*end.won,)) for action, end in ends.items()}
