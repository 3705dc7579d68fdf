"""Which pile size is best in solo High & Low Cross? Usage: best_pile.py [ROUNDS]"""

import sys
from math import sqrt
from statistics import mean, stdev

import trickrules as tr
from trickrules.games.highlow_cross import HighLowCross


def with_error(values: list[int]) -> str:
    return f"{mean(values):+6.2f} ± {stdev(values) / sqrt(len(values)):.2f}"


def main(rounds: int) -> None:
    rules = HighLowCross(players=1, rounds=1)
    scores: dict[int, list[int]] = {pile.size: [] for pile in rules.all_actions}
    for seed in range(rounds):
        game = tr.Game.new(rules, seed=seed)
        # A game never changes, so the same cards can meet every pile.
        for pile in game.legal_actions:
            scores[pile.size].append(game.apply(pile).scores[0])

    best = max(scores, key=lambda size: mean(scores[size]))
    print(f"Points a round, ± one standard error, over {rounds:,} rounds:")
    for size, points in scores.items():
        gaps = [mine - top for mine, top in zip(points, scores[best], strict=True)]
        verdict = "the best" if size == best else f"{with_error(gaps)} against pile {best}"
        print(f"pile {size}: {with_error(points)}   {verdict}")


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # For ± in any pipe.
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
