"""Where an episode begins. Each kind of start is a function from a seed to a game."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from trickrules import Game, Rules, SetupError
from trickrules.core.option_values import values_of
from trickrules.core.shuffle import derive_seed
from trickrules.options import configure
from trickrules.positions import restarted, set_up

Start: TypeAlias = Callable[[int], Game]

DEALS = 60  # Whole rounds of dealing, for any table of up to six.


def start_of(rules: Rules, position: Game | None, *, is_any_deal: bool) -> Start:
    """A new match, any deal of one, or a position with all that it leaves to chance dealt anew."""
    if position is None:
        return _at_any_deal(rules) if is_any_deal else partial(_any_match, (rules,))
    if is_any_deal:
        raise SetupError("A position has its own deal, so episode must be 'match' or 'deal'.")
    if position.step or position.is_sampled:
        raise SetupError("Episodes start from a new game or a set_up, with no action taken since.")
    return partial(restarted, position)


def _at_any_deal(rules: Rules) -> Start:
    """Any seat deals and, if the game can be set up, any of the match's first `DEALS` deals."""
    if numbers := tuple(number for number in range(DEALS) if _deal(rules, number, 0, seed=number)):
        return partial(_any_deal, rules, numbers)
    if "first_dealer" in (values := values_of(rules)):
        by_dealer = (values | {"first_dealer": seat} for seat in range(rules.players))
        return partial(_any_match, tuple(configure(type(rules), each) for each in by_dealer))
    raise SetupError("For 'any deal', a game must work with set_up, or have a first_dealer option.")


def _any_deal(rules: Rules, numbers: tuple[int, ...], seed: int) -> Game:
    number = numbers[derive_seed("deal", seed, 0) % len(numbers)]
    dealer = derive_seed("dealer", seed, 0) % rules.players
    # Some hands are thrown in unplayed, and leave no position.
    return _deal(rules, number, dealer, seed=seed) or Game.new(rules, seed=seed)


def _any_match(choices: tuple[Rules, ...], seed: int) -> Game:
    return Game.new(choices[derive_seed("dealer", seed, 0) % len(choices)], seed=seed)


def _deal(rules: Rules, number: int, dealer: int, *, seed: int) -> Game | None:
    """The start of a deal, or `None` if the match has no such deal or cannot be set up."""
    try:
        return set_up(rules, [()] * rules.players, deal=number, dealer=dealer, seed=seed)
    except SetupError:
        return None
