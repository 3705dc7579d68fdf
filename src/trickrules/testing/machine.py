"""A game as a Hypothesis state machine, whose invariants are the kit's checks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from trickrules import Game, Rules, dumps, loads
from trickrules.testing.basics import records_load, require_refused
from trickrules.testing.runner import WHERE, Check, failure, suite_for
from trickrules.testing.steps import require
from trickrules.testing.strategies import games

if TYPE_CHECKING:
    from hypothesis import stateful
    from hypothesis import strategies as st


def state_machine(
    rules: Rules | st.SearchStrategy[Rules], *, skip: Sequence[Check] = ()
) -> type[stateful.RuleBasedStateMachine]:
    """A state machine that makes legal and illegal moves, undoes them, and saves and loads.

    Each run starts from a game in progress, where all of the kit's checks run. The quick ones then
    run after every step. A subclass can add invariants, which read `self.game`.

    Args:
        rules: A rule module, or a strategy for them such as `variants(Pickle)`.
        skip: Standard checks that do not hold.

    Examples:
        >>> from trickrules.games.euchre import Euchre
        >>> TestEuchre = state_machine(Euchre()).TestCase  # pytest runs this.
    """
    from hypothesis import stateful
    from hypothesis import strategies as st

    suite = suite_for(rules, (), skip)

    def actions(texts: Any) -> st.SearchStrategy[str]:
        """Texts print as code that can be pasted."""
        return st.runner().flatmap(lambda state: st.sampled_from([*map(str, texts(state.game))]))

    def illegal(game: Game) -> list[object]:
        return [action for action in game.rules.all_actions if action not in game.legal_actions]

    class GameMachine(stateful.RuleBasedStateMachine):
        game: Game

        @stateful.initialize(game=games(rules))
        def start(self, game: Game) -> None:
            self.game = game
            self.run(suite)

        @stateful.precondition(lambda self: self.game.legal_actions)
        @stateful.rule(action=actions(lambda game: game.legal_actions))
        def make_a_legal_move(self, action: str) -> None:
            self.game = self.game.apply(action)

        @stateful.precondition(lambda self: bool(illegal(self.game)))
        @stateful.rule(action=actions(illegal))
        def try_an_illegal_move(self, action: str) -> None:
            require_refused(self.game, action, self.game.check(action))

        @stateful.precondition(lambda self: self.game.previous)
        @stateful.rule()
        def undo(self) -> None:
            undone, self.game = self.game, self.game.history()[-2]
            again = self.game.apply(undone.actions[-1])
            require(again.state == undone.state, f"Once undone, '{again.last_action}' differs.")

        @stateful.precondition(lambda self: records_load in suite)
        @stateful.rule()
        def save_and_load(self) -> None:
            self.run([records_load])
            self.game = loads(dumps(self.game), rules=type(self.game.rules))

        @stateful.invariant()
        def the_quick_checks_hold(self) -> None:
            self.run([check for check in suite if WHERE[check] == "all"])

        def run(self, checks: Sequence[Check]) -> None:
            for check in checks:
                if found := failure(check, self.game):
                    raise found

    return GameMachine
