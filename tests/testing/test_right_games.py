"""Right games pass the whole kit, with nothing skipped."""

import pytest
from hypothesis import strategies as st

from tests.testing import quiet_games
from trickrules.games.bridge import Bridge
from trickrules.games.euchre import Euchre
from trickrules.games.hearts import Hearts
from trickrules.games.schnapsen import Schnapsen
from trickrules.games.spades import Spades
from trickrules.testing import check_rules

SEATS = st.integers(0, 3)
CLASSICS = {
    "spades": st.builds(Spades, target=st.integers(1, 100), first_dealer=SEATS),
    "euchre": st.builds(
        Euchre, target=st.integers(1, 5), first_dealer=SEATS, stick_the_dealer=st.booleans()
    ),
    "hearts": st.builds(Hearts, target=st.integers(1, 40)),
    "bridge": st.builds(Bridge, boards=st.integers(1, 2), first_board=st.integers(1, 16)),
    "schnapsen": st.builds(Schnapsen, target=st.integers(1, 7), first_dealer=st.integers(0, 1)),
}


@pytest.mark.parametrize("name", CLASSICS)
def test_a_classic_passes_over_its_options(name):
    check_rules(CLASSICS[name], matches=2)


@pytest.mark.parametrize(
    "rules",
    [
        quiet_games.War,
        quiet_games.GoFish,
        quiet_games.Showdown,
        quiet_games.SilentEights,
        quiet_games.EightsByTheNextDeck,
    ],
)
def test_plain_rules_may_flip_lay_show_down_and_reshuffle_unannounced(rules):
    check_rules(rules(), matches=4)


def test_on_plain_rules_a_card_is_turned_up_after_each_trick_and_voids_lapse_at_a_draw():
    check_rules(quiet_games.SilentGermanWhist(), matches=4)
