"""How the default bot's calls turn out when it plays every seat, beside what it foresaw."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import trickrules as tr
from trickrules._engine.decision import Decision
from trickrules._engine.trials import Trials
from trickrules.bots import default_bot
from trickrules.tricks import Call, Pass

FIRST_SEED, GUESSES = 2 * 10**6, 20  # The bot was not tuned on these deals.
DEALS = {"skat": 40, "napoleon": 30, "tarot": 40, "euchre": 150, "pickle": 40, "spades": 150}


class Promise(NamedTuple):
    """A contract or a nil: how likely it looked at the seat's last call, and how it went."""

    call: str
    foreseen: float
    is_made: bool


def chance_of(view: tr.View[Any], call: Call, rng: Random) -> float:
    """On fresh guesses, so that the luck which made the bot choose the call is left out."""
    decision = Decision(Trials(view, rng), 20_000)
    for _ in range(GUESSES):
        decision.run([call])
    is_nil = str(call) == "bid nil"
    results, seat = decision.results[call], decision.trials.seat
    return fmean(not each.won[seat] if is_nil else bool(each.is_made) for each in results)


def one_deal(name: str, seed: int) -> list[Promise] | None:
    """`None` if it is thrown in."""
    game: tr.Game[Any] = tr.new_game(name, seed=seed)
    rng, bot, last_calls = Random(seed), default_bot(game.rules), {}
    while (seat := game.turn) is not None and game.state.deal.number == 0:
        view = game.view(seat)
        action = bot(view, rng)
        if isinstance(action, Call) and action != Pass() and view.details.phase == "auction":
            last_calls[seat] = view, action
        game = game.apply(action)
    if not (result := game.state.deal.last_result):
        return None
    made = {
        seat: not result.tricks_won[seat]
        for seat, (_, call) in last_calls.items()
        if str(call) == "bid nil"
    }
    if result.contract:
        made = {result.contract.declarer: result.is_made}
    return [
        Promise(str(last_calls[seat][1]), chance_of(*last_calls[seat], rng), is_made)
        for seat, is_made in made.items()
    ]


def report(title: str, promises: list[Promise]) -> None:
    foreseen, made = sum(each.foreseen for each in promises), sum(each.is_made for each in promises)
    print(
        f"  {title}: {len(promises)}, of which {made} were made and {foreseen:.0f} foreseen",
        flush=True,
    )


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for game_name in sys.argv[1:] or DEALS:
            seeds = range(FIRST_SEED, FIRST_SEED + DEALS[game_name])
            deals = [*pool.map(partial(one_deal, game_name), seeds)]
            print(f"{game_name}: {len(deals)} deals, {deals.count(None)} thrown in")
            every = [promise for deal in deals for promise in deal or ()]
            report("nils" if game_name == "spades" else "contracts", every)
            if game_name == "euchre":
                report("alone", [each for each in every if each.call.endswith("alone")])
