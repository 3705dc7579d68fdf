"""What may be discarded and played, and what becomes of the Excuse."""

from functools import cache, partial

import attrs

from trickrules.games.tarot.pack import BOUTS, EXCUSE, KINGS, PACK, RANKING, TRUMP_CARDS
from trickrules.tricks import FOLLOW_SUIT, OVERTRUMP, PLAY_A_TRUMP, Duty, Terms, Trick

TRICKS, CHIEN = 18, 6

DISCARDING = (
    Duty(
        "no_kings_or_bouts",
        "You cannot discard a king or a bout",
        lead=[card for card in PACK if card not in KINGS + BOUTS],
    ),
    Duty(
        "no_trumps_yet",
        "You cannot discard a trump while you have another card to discard",
        lead=[card for card in PACK if card not in TRUMP_CARDS],
    ),
)
PLAYING = [duty.exempting([EXCUSE]) for duty in (FOLLOW_SUIT, PLAY_A_TRUMP, OVERTRUMP)]


@cache
def terms(taker: int) -> Terms:
    """A handful may be declared only in the first trick."""
    gather = partial(with_the_excuse, taker)
    later = Terms(RANKING, duties=PLAYING, gather=gather, declarations="never")
    return attrs.evolve(later, declarations="any turn", then=later)


def with_the_excuse(taker: int, trick: Trick, tricks_won: tuple[int, ...]) -> Trick:
    """Its player keeps it. In the last trick it is lost, unless it is led to complete a slam."""
    if EXCUSE not in trick.cards:
        return trick
    seat = trick.played_by[trick.cards.index(EXCUSE)]
    if sum(tricks_won) < TRICKS - 1:
        return attrs.evolve(trick, kept_by=[seat])
    has_won_them_all = tricks_won[taker] == (TRICKS - 1 if seat == taker else 0)
    return attrs.evolve(trick, winner=seat) if has_won_them_all and seat == trick.leader else trick
