"""How often Bridge's default bot bids a game that is worth bidding, and one that is not.

A side's game is worth bidding if DDS makes it on at least half of some layouts of the opponents'
cards. That stands in for the judgement of good pairs, who cannot see those cards either.
"""

from random import Random

from endplay.dds import calc_all_tables
from endplay.types import Deal, Denom, Player

import trickrules as tr
from trickrules.bots import default_bot
from trickrules.games.bridge import Bridge

FIRST_SEED, DEALS, LAYOUTS = 10**6, 200, 8
FEWEST_POINTS = 18  # A side with fewer high-card points is taken to have no game.
TRICKS_FOR_GAME = {"nt": 9, "spades": 10, "hearts": 10, "diamonds": 11, "clubs": 11}


def as_pbn(hands: list[tr.Cards]) -> str:
    def suits(hand: tr.Cards) -> list[str]:
        return ["".join(str(c)[0] for c in hand if str(c.suit) == suit) for suit in "SHDC"]

    return "N:" + " ".join(".".join(suits(hand)) for hand in hands)


def is_worth_a_game(hands: list[tr.Cards], side: int, rng: Random) -> bool:
    if sum(max(0, card.rank - 10) for card in hands[side] + hands[side + 2]) < FEWEST_POINTS:
        return False
    layouts, hands = [], hands.copy()
    for _ in range(LAYOUTS):
        theirs = tuple(rng.sample(hands[1 - side] + hands[3 - side], 26))
        hands[1 - side], hands[3 - side] = theirs[:13], theirs[13:]
        layouts.append(Deal(as_pbn(hands)))
    tables = [*calc_all_tables(layouts)]
    return any(
        2 * sum(table[Denom[strain], Player(seat)] >= needed for table in tables) >= LAYOUTS
        for strain, needed in TRICKS_FOR_GAME.items()
        for seat in (side, side + 2)
    )


def side_in_game(game: tr.Game[Bridge], rng: Random) -> int | None:
    """The side that the auction leaves in a game or a slam, if either."""
    while (view := game.view(game.turn)).details.phase == "auction":
        game = game.apply(default_bot(game.rules)(view, rng))
    if not (contract := view.details.contract):
        return None
    needed = TRICKS_FOR_GAME[contract.trump.name.lower() if contract.trump else "nt"]
    return contract.declarer % 2 if contract.tricks >= needed else None


if __name__ == "__main__":
    reached: dict[bool, list[bool]] = {True: [], False: []}
    for seed in range(FIRST_SEED, FIRST_SEED + DEALS):
        start, chance = tr.Game.new(Bridge(boards=1), seed=seed), Random(seed)
        dealt = [start.view(seat).zone("hand", seat).cards for seat in range(4)]
        worthy = [side for side in (0, 1) if is_worth_a_game(dealt, side, chance)]
        bidder = side_in_game(start, chance)
        reached[bool(worthy)].append(bidder in worthy if worthy else bidder is not None)
    for is_worthy, deals in reached.items():
        kind = "worth a game" if is_worthy else "worth no game"
        print(f"Of {len(deals)} deals {kind}, it bid one on {sum(deals)}.")
