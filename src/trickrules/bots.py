"""Players that see only views. A bot is any callable `bot(view, rng) -> action`."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from random import Random
from typing import Any, TypeAlias

import attrs

from trickrules import Action, Cards, Rules, SetupError, View
from trickrules._engine.decision import Decision
from trickrules._engine.trials import CARDS_A_STEP, RandomTrials, Trials
from trickrules._support.checks import require_one_of, require_rng, whole_number
from trickrules._support.text import quote
from trickrules.core.rules import require_rules
from trickrules.core.view import A, R_co, require_view
from trickrules.tricks import Play, TrickGame

__all__ = [
    "LEVELS",
    "Bot",
    "SearchBot",
    "TrickBot",
    "bot_at",
    "choices",
    "default_bot",
    "random_bot",
]

Bot: TypeAlias = Callable[[View[R_co], Random], Action | str]
"""`Bot[Pickle]` plays Pickle, and a bare `Bot` any game. All its chance is in the `Random`."""

BOT_FAULTS = (Exception, SystemExit)  # What a bot may raise without ending the program.
_CALLS_ARE_WORTH = 5  # A seat makes few calls, and much hangs on each.


def choices(view: View[Rules[object, A, object]]) -> tuple[A, ...]:
    """The legal actions, or a `SetupError` if the bot has been asked out of turn."""
    if not require_view(view).legal_actions:
        raise SetupError("A bot needs the view of the seat to act: game.view(game.turn).")
    return view.legal_actions


def random_bot(view: View[Rules[object, A, object]], rng: Random) -> A:
    """Choose any legal action, each as likely as the next."""
    actions = choices(view)
    require_rng(rng)
    return rng.choice(actions)


@attrs.frozen(kw_only=True)
class SearchBot:
    """A bot for any game that can be sampled.

    It deals the unseen cards at random, tries each action, and plays on at random until the scores
    change. It picks the action that won most matches or, failing that, gained most on the others.

    Attributes:
        budget: About how many actions it plays out for a decision. It tries each at least once.
        horizon: The most actions in one play-out, for games that are slow to score.
    """

    budget: int = 4000
    horizon: int = 200

    def __attrs_post_init__(self) -> None:
        whole_number(self.budget, "budget", 1)
        whole_number(self.horizon, "horizon", 1)

    def __call__(self, view: View[Rules[object, A, object]], rng: Random) -> A:
        """Choose an action."""
        actions, trials = choices(view), RandomTrials(view, rng, self.horizon)
        while len(actions) > 1 and trials.spent < CARDS_A_STEP * self.budget:
            trials.run(actions)
        return max(actions, key=trials.merit)


@attrs.frozen(kw_only=True)
class TrickBot:
    """The bot for any `TrickGame`, and the default for all of them.

    It guesses the unseen cards many times, leaning toward hands that fit the bids. On each guess
    it tries its actions and plays the deal out, every seat by rules of thumb that serve what the
    game's scoring rewards. It picks the action that does most toward winning the match, which
    early on is the one with the best margin in this deal's points.

    Attributes:
        budget: About how many cards it plays out to choose one. A call gets five times as many.
        play_outs: A bot to play for every seat in the play-outs, in place of the rules of thumb.
        reads: What the calls say of the hands, in place of its own idea. From a view, it gives a
            function from every seat's cards, as they were dealt, to how likely those are.
    """

    budget: int = 16_000
    play_outs: Bot[Any] | None = None
    reads: Callable[[View[Any]], Callable[[Sequence[Cards]], float]] | None = None

    def __attrs_post_init__(self) -> None:
        whole_number(self.budget, "budget", 1)
        if not (self.play_outs is None or callable(self.play_outs)):
            raise SetupError(f"play_outs must be a bot, not {quote(self.play_outs)}.")
        if not (self.reads is None or callable(self.reads)):
            raise SetupError(f"reads must be a function, not {quote(self.reads)}.")

    def __call__(self, view: View[Rules[object, A, object]], rng: Random) -> A:
        """Choose an action."""
        actions = choices(view)
        require_rng(rng)
        if not isinstance(view.rules, TrickGame):
            name = type(view.rules).__name__
            raise SetupError(f"TrickBot plays a TrickGame, which {name} is not.")
        if len(actions) == 1:
            return actions[0]
        is_play = any(isinstance(action, Play) for action in actions)
        budget = self.budget * (1 if is_play else _CALLS_ARE_WORTH)
        trials = Trials(view, rng, self.play_outs, is_for_the_match=True, reads=self.reads)
        return actions[actions.index(Decision(trials, budget).best_action())]

    def meaning_of(self, view: View[Any], call: Action) -> object:
        """What a call means by a subclass's bidding system, for a hint to `say`. Here, `None`."""
        return None


@singledispatch
def default_bot(rules: Rules) -> Bot[Any]:
    """The strongest bot for a game: its own, or `TrickBot`, `SearchBot` or `random_bot`.

    A game gives its own with `@default_bot.register(TheRules)`, on a function of the rules.

    Examples:
        >>> import trickrules as tr
        >>> game = tr.new_game("euchre", seed=1)
        >>> bot = default_bot(game.rules)
        >>> print(bot(game.view(game.turn), Random(0)))
        pass
    """
    require_rules(rules)
    if isinstance(rules, TrickGame):
        return TrickBot()
    return SearchBot() if rules.can_sample else random_bot


LEVELS = ("easy", "medium", "hard")
"""The names that `bot_at` takes."""


def bot_at(level: str, rules: Rules) -> Bot[Any]:
    """A bot for a game at one of the `LEVELS`.

    A `hard` bot is the game's default. A `medium` one has a tenth of its time to think. An `easy`
    one calls as that does, but plays one card in three at random, as it does any move of a game
    that has no tricks.

    Raises:
        SetupError: There is no such level.
    """
    require_one_of(level, "level", LEVELS)
    bot = default_bot(rules)
    if level != "hard" and isinstance(bot, TrickBot | SearchBot):
        bot = attrs.evolve(bot, budget=max(1, bot.budget // 10))
    return _Careless(bot) if level == "easy" else bot


@attrs.frozen
class _Careless:
    bot: Bot[Any]

    def __call__(self, view: View[Any], rng: Random) -> Action | str:
        actions = choices(view)
        if isinstance(view.rules, TrickGame):  # A wild call would spoil the deal for its partner.
            actions = tuple(action for action in actions if isinstance(action, Play))
        return rng.choice(actions) if actions and rng.random() < 1 / 3 else self.bot(view, rng)
