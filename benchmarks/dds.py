"""The solver's speed beside DDS, the C++ double-dummy solver, on endings of Bridge."""

from random import Random
from statistics import median
from time import process_time
from typing import Any

from endplay.dds import solve_board
from endplay.types import Deal, Denom, Player

import trickrules as tr
from trickrules.analysis import solve

ENDINGS = 100
DENOMINATIONS = {"S": 0, "H": 1, "D": 2, "C": 3, None: 4}


def bridge_ending(seed: int, tricks: int, extra_cards: int = 0) -> tr.Game[Any]:
    """A random deal, played at random until so many tricks are left, and then a few cards more."""
    game, rng = tr.new_game("bridge", seed=seed), Random(seed)
    for call in (f"bid 3 {rng.choice(['C', 'D', 'H', 'S', 'NT'])}", "pass", "pass", "pass"):
        game = game.apply(call)
    for _ in range(52 - 4 * tricks + extra_cards):
        game = game.apply(rng.choice(game.legal_actions))
    return game


def tricks_by_solve(game: tr.Game[Any]) -> dict[str, int]:
    """For each legal card, how many more tricks the side to play takes."""
    side, won = game.rules.side(game.turn), game.state.play.tricks_won
    ends: dict[Any, Any] = solve(game)
    return {
        str(action.card): sum(end.tricks_won[seat] - won[seat] for seat in side)
        for action, end in ends.items()
    }


def tricks_by_dds(game: tr.Game[Any]) -> dict[str, int]:
    """The same, by DDS."""
    play, trick = game.state.play, game.view(None).zone("trick")
    hands = [[*hand] for hand in play.hands]
    for seat, card in zip(trick.played_by, trick.cards, strict=True):
        hands[seat].append(card)
    holdings = (
        ".".join("".join(str(c)[0] for c in hand if c.suit == suit) for suit in "SHDC")
        for hand in hands
    )
    first, trump = Player((*trick.played_by, play.turn)[0]), play.terms.ranking.trump
    deal = Deal("N:" + " ".join(holdings), first=first, trump=Denom(DENOMINATIONS[trump]))
    for card in trick.cards:
        deal.play(str(card)[::-1])
    return {card.rank.abbr + card.suit.name[0].upper(): n for card, n in solve_board(deal)}


if __name__ == "__main__":
    times: dict[Any, list[float]] = {tricks_by_solve: [], tricks_by_dds: []}
    for ending in (bridge_ending(seed, tricks=7) for seed in range(ENDINGS)):
        answers = []
        for solver, taken in times.items():
            began = process_time()
            answers.append(solver(ending))
            taken.append(process_time() - began)
        assert answers[0] == answers[1]
    ours, theirs = times.values()
    print(
        f"{ENDINGS} seven-trick endings: median {median(ours):.2f} s, longest {max(ours):.1f} s, "
        f"{sum(ours) / sum(theirs):.0f} × the time of DDS"
    )
