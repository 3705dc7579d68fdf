"""How fast and how strong Pickle's bots are. Each set of deals is played from every seat."""

from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import median
from time import perf_counter

import trickrules as tr
from trickrules.bots import Bot, default_bot, random_bot
from trickrules.games.pickle import Pickle, rule_of_thumb_bot
from trickrules.games.pickle.play import height
from trickrules.simulate import simulate
from trickrules.tricks import Play


def passes_and_plays_high(view: tr.View[Pickle], rng: Random) -> tr.Action | str:
    plays = [action for action in view.legal_actions if isinstance(action, Play)]
    return max(plays, key=lambda play: height(play.card)) if plays else "pass"


def decision_times(rules: Pickle) -> None:
    game, bot, rng, times = tr.Game.new(rules, seed=0), default_bot(rules), Random(0), []
    while (seat := game.turn) is not None:
        start = perf_counter()
        action = bot(game.view(seat), rng)
        if len(game.legal_actions) > 1:  # Forced moves would flatter the median.
            times.append(1000 * (perf_counter() - start))
        game = game.apply(action)
    print(
        f"{rules.players} default bots, {len(times)} choices: "
        f"median {median(times):.0f} ms, longest {max(times):.0f} ms"
    )


if __name__ == "__main__":
    for players in (2, 3, 4, 5):
        decision_times(Pickle(players=players))
    best = default_bot(Pickle())
    contests: dict[str, tuple[list[Bot[Pickle]], int]] = {
        "Rule of thumb against pass-and-play-high": (
            [rule_of_thumb_bot, passes_and_plays_high],
            1000,
        ),
        "Default against rule of thumb": ([best, rule_of_thumb_bot], 100),
        "Default against three random bots": ([best, random_bot, random_bot, random_bot], 160),
    }
    with ProcessPoolExecutor() as pool:
        for name, (bots, matches) in contests.items():
            rules = Pickle(players=len(bots))
            report = simulate(rules, bots, matches=matches, seed=2026, rotate=True, executor=pool)
            rate = report.win_rates[0]
            print(f"{name}: {report.wins[0]} of {matches} ({rate.low:.1%} to {rate.high:.1%})")
