"""Oh Hell with a bug planted in it, and the property that finds it."""

import attrs
from hypothesis import find, settings
from hypothesis import strategies as st

import trickrules as tr
from trickrules.testing import games
from trickrules.tricks import Play
from trickrules_example.oh_hell import Bid, OhHell
from trickrules_example.oh_hell.state import BIDS, Bidding, Playing, State


# --8<-- [start:bug]
@attrs.frozen
class Buggy(OhHell):
    def legal_actions(self, state: State) -> tuple[Bid | Play, ...]:
        if isinstance(state, Bidding):
            size = len(state.hands[0])
            left_over = size - sum(bid or 0 for bid in state.bids)
            if not left_over:  # "Nothing is left over, so there is nothing to bar."
                return BIDS[: size + 1]
        return super().legal_actions(state)

    # --8<-- [end:bug]


# --8<-- [start:property]
def bids_add_up(game: tr.Game[OhHell]) -> bool:
    """This must never be true, in any game."""
    state = game.state
    size = game.rules.hand_sizes[state.deal.number]
    return isinstance(state, Playing) and sum(bid or 0 for bid in state.bids) == size


any_rules = st.builds(
    Buggy, players=st.integers(3, 7), hand_sizes=st.lists(st.integers(1, 7), min_size=1, max_size=4)
)

if __name__ == "__main__":
    game = find(games(any_rules), bids_add_up, settings=settings(derandomize=True, database=None))
    print(game.rules)
    print(*game.actions, sep=", ")
# --8<-- [end:property]
