"""The kit for Hypothesis: strategies for cards, options and games, and a state machine.

Each imports Hypothesis when it is called, so that the rest of the kit runs without it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from trickrules import PACK_54, Card, Cards, Game, Rules, SetupError, dumps, loads, parse_cards
from trickrules._support.checks import whole_number
from trickrules._support.text import quote
from trickrules.core.cards import in_order, spell
from trickrules.core.option_values import fields_of
from trickrules.options import configure
from trickrules.testing.basics import records_load, require_refused
from trickrules.testing.runner import WHERE, Check, failure, suite_for
from trickrules.testing.steps import play_on, require

if TYPE_CHECKING:
    from hypothesis import stateful
    from hypothesis import strategies as st

R = TypeVar("R", bound=Rules)

SMALL = 12


def cards(pack: Cards = PACK_54) -> st.SearchStrategy[Card]:
    """One card of a pack."""
    from hypothesis import strategies as st

    return st.sampled_from(pack)


def hands(
    pack: Cards = PACK_54, *, players: int = 4, min_size: int = 1, max_size: int | None = None
) -> st.SearchStrategy[tuple[Cards, ...]]:
    """A sorted hand for each seat, all of one size, dealt from one pack. They shrink in size.

    Args:
        pack: The cards to deal from.
        players: How many hands to deal.
        min_size: The fewest cards in a hand.
        max_size: The most cards in a hand. By default, as many as will go round.
    """
    from hypothesis import strategies as st

    most = len(pack) // whole_number(players, "players", 1, len(pack))
    most = most if max_size is None else whole_number(max_size, "max_size", 0, most)
    sizes = st.integers(whole_number(min_size, "min_size", 0, most), most)
    dealt = sizes.flatmap(lambda size: _some_of(pack, size * players))
    return dealt.flatmap(
        lambda top: st.tuples(*[_in_brief(in_order(top[seat::players])) for seat in range(players)])
    )


def tricks(pack: Cards = PACK_54, *, players: int = 4) -> st.SearchStrategy[Cards]:
    """A card from each seat, in the order played. Any card of the pack may follow any other."""
    return _some_of(pack, whole_number(players, "players", 1, len(pack))).flatmap(_in_brief)


def decks(pack: Cards = PACK_54) -> st.SearchStrategy[Cards]:
    """A whole pack in any order, for `Game.new(..., decks=[...])`."""
    return _some_of(pack, len(pack)).flatmap(_in_brief)


def _some_of(pack: Cards, count: int) -> st.SearchStrategy[Cards]:
    from hypothesis import strategies as st

    places = st.sampled_from(range(len(pack)))  # Not cards, since a pack may hold one twice.
    drawn = st.lists(places, min_size=count, max_size=count, unique=True)
    return drawn.map(lambda some: tuple(pack[place] for place in some))


def _in_brief(cards: Cards) -> st.SearchStrategy[Cards]:
    """Just these cards. Hypothesis prints a value as the call that built it, here on one line."""
    from hypothesis import strategies as st

    is_standard = set(cards).issubset(PACK_54)
    return st.builds(parse_cards, st.just(spell(cards))) if is_standard else st.just(cards)


def variants(rules: type[R], /, **options: object) -> st.SearchStrategy[R]:
    """A rule module with any options that it accepts. They shrink towards the defaults.

    So that matches end, a number is at most twice its default, or 12 more than a small one. Any
    option but a flag keeps its default if the game sets no limits to it.

    Args:
        rules: The class, such as `Pickle`.
        **options: A value or a strategy for any option that is not to be drawn so, as in
            `variants(Pickle, partners=True, target=st.integers(1, 50))`.

    Raises:
        SetupError: The game has no such option.
    """
    from hypothesis import reject
    from hypothesis import strategies as st

    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        raise SetupError(f"variants takes a class such as Pickle, not {quote(rules)}.")
    fields = fields_of(rules)
    to_draw = {name: each for name, each in options.items() if isinstance(each, st.SearchStrategy)}
    if not to_draw or options.keys() - fields.keys():
        configure(rules, dict.fromkeys(options.keys() - fields.keys()) or options)

    @st.composite
    def variant(draw: st.DrawFn) -> R:
        chosen = options | {name: draw(each) for name, each in to_draw.items()}
        found = _accepted(rules, chosen) or reject()
        # In order, since the limits of an option may depend on those above it.
        for name, field in fields.items():
            if name not in options:
                tried = chosen | {name: draw(_values(field, found, chosen))}
                if accepted := _accepted(rules, tried):
                    found, chosen = accepted, tried
        return found

    return variant()


def _accepted(rules: type[R], options: dict[str, object]) -> R | None:
    try:
        return configure(rules, options)
    except SetupError:
        return None


def _values(
    field: attrs.Attribute[Any], rules: Rules, chosen: dict[str, Any]
) -> st.SearchStrategy[Any]:
    """Values to try for an option that still has its default, which comes first."""
    from hypothesis import strategies as st

    def accepts(value: object) -> bool:
        return _accepted(type(rules), chosen | {field.alias or field.name: value}) is not None

    usual, limits = getattr(rules, field.name), field.metadata
    if isinstance(usual, bool) or "among" in limits:
        return st.sampled_from([usual, *limits.get("among", [not usual])])
    if "high" in limits:
        low, high = limits["low"], limits["high"]
        high = high(rules) if callable(high) else high
        if isinstance(usual, tuple):
            entries, size = st.integers(low, high), len(usual)
            lists = st.lists(entries, min_size=size, max_size=size) | st.lists(entries, min_size=1)
            return st.just(usual) | lists.map(tuple)
        reach = max(abs(usual), SMALL)
        changes = st.integers(max(low - usual, -reach), min(high - usual, reach))
        return changes.map(lambda change: usual + change)
    # A plain field has limits if the game refuses a wild value. It will refuse any other wrong one.
    if isinstance(usual, int) and not accepts(10**12):
        return st.sampled_from([usual, *filter(accepts, range(usual - SMALL, usual + SMALL))])
    return st.just(usual)


def games(rules: R | st.SearchStrategy[R], *, max_steps: int = 200) -> st.SearchStrategy[Game[R]]:
    """Games after up to `max_steps` actions. They shrink to fewer actions and simpler options.

    Args:
        rules: A rule module, or a strategy for them, such as `variants(Pickle)`.
        max_steps: The most actions taken.
    """

    from hypothesis import strategies as st

    @st.composite
    def game_in_progress(draw: st.DrawFn) -> Game[R]:
        chosen = draw(rules) if isinstance(rules, st.SearchStrategy) else rules
        game = Game.new(chosen, seed=draw(st.integers(0, 2**32)))
        # Hypothesis picks the opening, and favours the first action. That reaches what uniform
        # play seldom does, such as everybody passing.
        for choice in draw(st.lists(st.just(0) | st.integers(0, 255), max_size=min(8, max_steps))):
            if not game.is_over:
                game = game.apply(game.legal_actions[choice % len(game.legal_actions)])
        steps = draw(st.integers(0, max_steps - game.step))
        return [*play_on(game, steps)][-1]

    return game_in_progress()


def state_machine(
    rules: Rules | st.SearchStrategy[Rules], *, skip: Sequence[Check] = ()
) -> type[stateful.RuleBasedStateMachine]:
    """A state machine that makes legal and illegal moves, undoes them, and saves and loads.

    Each run starts from a game in progress, where all of the kit's checks run. The quick ones then
    run after every step. A subclass can add invariants, which read `self.game`.

    Args:
        rules: A rule module, or a strategy for them such as `variants(Pickle)`.
        skip: Standard checks that do not hold.

    Examples:
        >>> from trickrules.games.euchre import Euchre
        >>> TestEuchre = state_machine(Euchre()).TestCase  # pytest runs this.
    """
    from hypothesis import stateful
    from hypothesis import strategies as st

    suite = suite_for(rules, (), skip)

    def actions(texts: Any) -> st.SearchStrategy[str]:
        """Texts print as code that can be pasted."""
        return st.runner().flatmap(lambda state: st.sampled_from([*map(str, texts(state.game))]))

    def illegal(game: Game) -> list[object]:
        return [action for action in game.rules.all_actions if action not in game.legal_actions]

    class GameMachine(stateful.RuleBasedStateMachine):
        game: Game

        @stateful.initialize(game=games(rules))
        def start(self, game: Game) -> None:
            self.game = game
            self.run(suite)

        @stateful.precondition(lambda self: self.game.legal_actions)
        @stateful.rule(action=actions(lambda game: game.legal_actions))
        def make_a_legal_move(self, action: str) -> None:
            self.game = self.game.apply(action)

        @stateful.precondition(lambda self: bool(illegal(self.game)))
        @stateful.rule(action=actions(illegal))
        def try_an_illegal_move(self, action: str) -> None:
            require_refused(self.game, action, self.game.check(action))

        @stateful.precondition(lambda self: self.game.previous)
        @stateful.rule()
        def undo(self) -> None:
            undone, self.game = self.game, self.game.history()[-2]
            again = self.game.apply(undone.actions[-1])
            require(again.state == undone.state, f"Once undone, '{again.last_action}' differs.")

        @stateful.precondition(lambda self: records_load in suite)
        @stateful.rule()
        def save_and_load(self) -> None:
            self.run([records_load])
            self.game = loads(dumps(self.game), rules=type(self.game.rules))

        @stateful.invariant()
        def the_quick_checks_hold(self) -> None:
            self.run([check for check in suite if WHERE[check] == "all"])

        def run(self, checks: Sequence[Check]) -> None:
            for check in checks:
                if found := failure(check, self.game):
                    raise found

    return GameMachine
