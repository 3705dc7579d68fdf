"""What a deal of Tarot is worth to the taker."""

from trickrules import Cards
from trickrules.games.tarot.calls import HANDFUL_BONUSES, MULTIPLIERS, Contract, Handful
from trickrules.games.tarot.pack import BOUTS, EXCUSE, HALVES, PETIT
from trickrules.games.tarot.play import TRICKS
from trickrules.tricks import CardPlay, DeclaredDeal

NEEDED = (56, 51, 41, 36)  # With no bout, and with one, two or three.
BASE, PETIT_AU_BOUT, SLAM = 25, 10, 200
PARTS = ("contract", "petit au bout", "handful", "slam")


def halves_in_tricks(taker: int, play: CardPlay) -> int:
    """The taker's cards in half points, after the payment for an Excuse that a side has kept.

    A trick is four cards, so the side that has one too many is the one that owes a low card.
    """
    owed = len(play.taken(taker)) - 4 * play.tricks_won[taker]
    return play.points[taker] - owed


def takers_chien(deal: DeclaredDeal[Contract]) -> Cards:
    """The discards count for the taker, and so does the chien in garde sans."""
    if deal.contract.level == "garde sans":
        return deal.stock
    return deal.discards[deal.contract.declarer]


def petit_au_bout(taker: int, play: CardPlay) -> int:
    """1 if the taker wins `T1` at the end, -1 if the defence does, and otherwise 0.

    The end is the last trick or, if the Excuse wins that to complete a slam, the one before.
    """
    last = play.finished[-1]
    is_at_the_end = PETIT in last.cards
    is_slam = play.tricks_won[taker] in (0, TRICKS)
    if is_slam and not is_at_the_end and last.card_of(last.winner) == EXCUSE:
        is_at_the_end = any(play.played(seat)[-2] == PETIT for seat in play.holders(PETIT))
    if not is_at_the_end:
        return 0
    return 1 if last.winner == taker else -1


def count(deal: DeclaredDeal[Contract], play: CardPlay) -> tuple[int, int]:
    """The taker's card points, and its bouts."""
    taker, chien = deal.contract.declarer, takers_chien(deal)
    points = (halves_in_tricks(taker, play) + sum([HALVES[card] for card in chien])) // 2
    cards = (*play.taken(taker), *chien)
    return points, sum([bout in cards for bout in BOUTS])


def stake(deal: DeclaredDeal[Contract], play: CardPlay, margin: int) -> list[int]:
    """What each defender pays a taker with so many points more than it needs, in `PARTS`."""
    taker, multiplier = deal.contract.declarer, MULTIPLIERS[deal.contract.level]
    sign = 1 if margin >= 0 else -1
    handfuls = [each.call for each in deal.auction if isinstance(each.call, Handful)]
    return [
        sign * (BASE + abs(margin)) * multiplier,
        petit_au_bout(taker, play) * PETIT_AU_BOUT * multiplier,
        sign * sum([HANDFUL_BONUSES[handful.trumps] for handful in handfuls]),
        {TRICKS: SLAM, 0: -SLAM}.get(play.tricks_won[taker], 0),
    ]
