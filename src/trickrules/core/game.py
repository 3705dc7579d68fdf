"""A match in progress, as an immutable value."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cached_property, lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

import attrs

from trickrules._support.caching import cached_by_identity
from trickrules._support.checks import is_whole, require_rng, whole_number
from trickrules._support.text import listing, quote
from trickrules.core.actions import Action, Vocabulary, advice_on, listed_actions
from trickrules.core.cards import Card, Cards, CardsLike, spell
from trickrules.core.custom_cards import require_distinct_texts
from trickrules.core.events import Event, GameEnded
from trickrules.core.option_values import values_of
from trickrules.core.rules import Rules, require_rules, sides_of
from trickrules.core.sheet import ScoreRow, score_sheet
from trickrules.core.shuffle import Decks, read_seed, read_stacked
from trickrules.core.view import R_co, View, require_view
from trickrules.core.zones import face_up, seen_from
from trickrules.errors import IllegalActionError, Refusal, SetupError

if TYPE_CHECKING:
    from trickrules.positions.position import Position

R = TypeVar("R", bound=Rules)
S = TypeVar("S")
A = TypeVar("A", bound=Action)


class Unchecked(Enum):
    """The default of `seat` and `step`, which skips the check. A `None` is checked, and fails."""

    ANY = "any"


ANY = Unchecked.ANY
MOVES_TO_A_LINE = 5


# With slots, a `cached_property` would slow the reading of every attribute.
@attrs.frozen(repr=False, slots=False, getstate_setstate=True)
class Origin:
    """How a match began, which all of its games share.

    Attributes:
        rules: The rule module.
        decks: Its shuffles.
        is_sampled: Whether it began with `Game.sample`.
        position: What `set_up` was given, if it began with that.
    """

    rules: Rules
    decks: Decks
    is_sampled: bool = False
    position: Position | None = None

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The game's actions. They are kept here, since `_vocabulary` hashes every option."""
        return _vocabulary(self.rules)


@attrs.frozen(eq=False, repr=False, getstate_setstate=False, match_args=False)
class Game(Generic[R_co]):
    """One position of a match, and the way there. Start one with `Game.new`.

    A game never changes: `apply` returns the next one. It knows every card, so give players its
    views, events and refusals, and keep the game itself to yourself.
    """

    _origin: Origin
    _state: object
    _step: int = 0
    _previous: Game[R_co] | None = None
    _last_action: Action | None = None
    _legal_actions: tuple[Action, ...] = attrs.field(init=False)
    _waypoint: Game[R_co] | None = attrs.field(init=False)  # It has no part in the play: see below.

    @_legal_actions.default
    def _list_the_legal_actions(self) -> tuple[Action, ...]:
        actions = self._origin.rules.legal_actions(self._state)
        return listed_actions(actions, "legal_actions", lambda: self.turn)

    @staticmethod
    def new(rules: R, *, seed: int | None = None, decks: Sequence[CardsLike] = ()) -> Game[R]:
        """A new match, already dealt.

        Args:
            rules: The game and its options, such as `Pickle(players=3)`.
            seed: Fixes every shuffle: from 0 to below 2**256. By default, 128 secret random bits.
            decks: `decks[n]` lists the cards to lie on top of deck n.

        Raises:
            SetupError: One of them is not valid.

        Examples:
            >>> from trickrules.games.pickle import Pickle
            >>> Game.new(Pickle(players=3), seed=7).scores
            (0, 0, 0)
        """
        require_rules(rules)
        values_of(rules)  # It raises if an option could not be saved.
        sides_of(rules)  # It raises if the sides do not fit the seats.
        require_distinct_texts(pack := tuple(rules.pack))
        origin = Origin(rules, Decks(pack, read_seed(seed), read_stacked(decks, pack)))
        return Game(origin, rules.start(origin.decks))

    @staticmethod
    def sample(view: View[R], rng: Random) -> Game[R]:
        """A playable game that agrees with a view, with the hidden cards dealt at random.

        It has shuffles of its own and no past, and cannot be saved.

        Raises:
            SetupError: These rules cannot be sampled.

        Examples:
            >>> import trickrules as tr
            >>> view = tr.new_game("spades", seed=7).view(1)
            >>> Game.sample(view, Random(0)).view(1) == view
            True
        """
        require_view(view)
        require_rng(rng)
        decks = Decks(tuple(view.rules.pack), rng.getrandbits(128), ())
        origin = Origin(view.rules, decks, is_sampled=True)
        return Game(origin, view.rules.sample(view, rng), view.step)

    @property
    def rules(self) -> R_co:
        """The rule module, with its options."""
        return cast("R_co", self._origin.rules)

    @property
    def state(self: Game[Rules[S, Action, object]]) -> S:
        """The rule module's frozen, hashable state, hidden cards included."""
        return cast("S", self._state)

    @property
    def seed(self) -> int:
        """The seed of the shuffles. Whoever has it can work out every card."""
        return self._origin.decks._seed

    @property
    def decks(self) -> tuple[Cards, ...]:
        """The cards that were stacked on top of each deck."""
        return self._origin.decks._stacked

    @property
    def is_sampled(self) -> bool:
        """Whether this game goes back to `Game.sample`."""
        return self._origin.is_sampled

    @property
    def turn(self) -> int | None:
        """The seat to act, counted from 0; `None` once the game is over."""
        return self._origin.rules.turn(self._state)

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return not self._legal_actions

    @property
    def legal_actions(self: Game[Rules[object, A, object]]) -> tuple[A, ...]:
        """What the seat to act may do, in a fixed order; empty exactly when the game is over."""
        return self._legal_actions  # type: ignore[return-value]

    @property
    def scores(self) -> tuple[int, ...]:
        """The running totals by seat. Higher is better."""
        return tuple(self._origin.rules.scores(self._state))

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats; empty until the end."""
        return () if self._legal_actions else tuple(self._origin.rules.winners(self._state))

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """Who plays with whom, such as `((0, 2), (1, 3))`. A seat alone is a side of one."""
        return sides_of(self._origin.rules)

    def score_sheet(self) -> tuple[ScoreRow, ...]:
        """A row for each deal or round scored so far. Anyone may be shown it."""
        return score_sheet(self.history())

    def apply(
        self,
        action: Action | str,
        *,
        seat: int | Unchecked | None = ANY,
        step: int | Unchecked = ANY,
    ) -> Game[R_co]:
        """The game after an action.

        Args:
            action: An action, or its text as people type it: `bid 4 H`, `4♥` or `P`.
            seat: If given, refuse unless it is this seat's turn. `None`, a spectator, never acts.
            step: If given, refuse unless it is `game.step`, so that a double click counts once.

        Raises:
            IllegalActionError: The action is refused.
            SetupError: There is no such seat.

        Examples:
            >>> import trickrules as tr
            >>> start = tr.new_game("pickle", players=3, seed=7)
            >>> game = start.apply("bid 3 spades")
            >>> start.turn, game.turn, game.previous is start
            (1, 2, True)
        """
        meant = self._action_or_refusal(action, seat, step)
        if isinstance(meant, Refusal):
            raise IllegalActionError(meant)
        origin = self._origin
        state = origin.rules.advance(self._state, meant, origin.decks)
        return Game(origin, state, self._step + 1, self, meant)  # This calls `legal_actions`.

    def check(
        self,
        action: Action | str,
        *,
        seat: int | Unchecked | None = ANY,
        step: int | Unchecked = ANY,
    ) -> Refusal | None:
        """The dry run of `apply`: why it would refuse, or `None` if it would not.

        Examples:
            >>> import trickrules as tr
            >>> print(tr.new_game("pickle", seed=7).check("pass", seat=0))
            It is seat 1's turn.
        """
        meant = self._action_or_refusal(action, seat, step)
        return meant if isinstance(meant, Refusal) else None

    def _action_or_refusal(self, given: object, seat: object, step: object) -> Action | Refusal:
        """The legal action that is meant, or else the first reason to refuse."""
        if seat is not ANY:
            seat = read_seat(self.rules, seat)
        if self.is_over:
            return Refusal("game_over", "The game is over.")
        if step is not ANY and not (is_whole(step) and int(step) == self._step):
            message = f"The game is at step {self._step}, not {quote(step)}: look again."
            return Refusal("stale", message, {"step": self._step})
        if seat is not ANY and seat != self.turn:
            return Refusal("not_your_turn", f"It is seat {self.turn}'s turn.", {"turn": self.turn})
        readings = self._origin.vocabulary.readings(given)  # `joker` may be RJ or BJ.
        legal = [action for action in readings if action in self._legal_actions]
        if len(legal) > 1:
            message = f"{quote(given)} could mean {listing(legal)}. Say which."
            return Refusal("ambiguous_action", message, {"choices": tuple(legal)})
        return legal[0] if legal else self._refuse(given, readings)

    def _refuse(self, given: object, readings: tuple[Action, ...]) -> Refusal:
        """Why this is refused. The rules are asked only for the words, unless they are at fault."""
        legal = self._legal_actions
        for action in legal:
            if not self._origin.vocabulary.find(action) and given in (action, str(action)):
                raise SetupError(
                    f"'{action}' is legal, but equals nothing in all_actions. List it there or, in "
                    "a trick game, in all_calls or all_declarations. Its class needs @attrs.frozen."
                )
        if readings:
            view = _view_of_the_seat_to_act(self)
            action = readings[0] if len(readings) == 1 else _likeliest(readings, view)
            refusal = self.rules.explain(view, action)
            if isinstance(refusal, Refusal):
                return refusal
            if refusal is not None:
                raise TypeError(f"explain must return a Refusal or None, not {quote(refusal)}.")
            code, why = "not_allowed", f"You cannot {action} now."
        else:
            what = f"That {type(given).__name__}" if isinstance(given, Action) else quote(given)
            what = f"The card {given} for seat {self.turn}" if isinstance(given, Card) else what
            code, why = "unknown_action", f"{what} is no action of this game.{advice_on(given)}"
        return Refusal(code, f"{why} Choose {listing(legal)}.", {"choices": legal})

    def view(self, seat: int | None) -> View[R_co]:
        """All that this seat may know, and nothing else. `None` is a spectator.

        Raises:
            SetupError: There is no such seat.

        Examples:
            >>> import trickrules as tr
            >>> view = tr.new_game("euchre", seed=7).view(0)
            >>> len(view.zone("hand", 0).cards), view.zone("hand", 1).cards
            (5, ())
        """
        rules, state, turn = self.rules, self._state, self.turn
        seat = read_seat(self.rules, seat)
        return View(
            rules=rules,
            seat=seat,
            step=self._step,
            turn=turn,
            legal_actions=self._legal_actions if seat == turn else (),
            scores=self.scores,
            winners=self.winners,
            zones=tuple([seen_from(seat, zone) for zone in rules.zones(state)]),
            recap=tuple([face_up(zone) for zone in rules.recap(state)]),
            details=rules.details(state, seat),
        )

    def reveal(self) -> View[R_co]:
        """A spectator's view with every card face up, for teaching. Never send it to a player."""
        zones = tuple(map(face_up, self.rules.zones(self._state)))
        return attrs.evolve(self.view(None), zones=zones)

    def events(self, seat: int | None) -> tuple[Event, ...]:
        """What the last action caused, as this seat may know it. At the start, the first deal.

        Raises:
            SetupError: There is no such seat.
        """
        seat = read_seat(self.rules, seat)
        if self._previous is not None and self._last_action is not None:
            events = [*self.rules.events(self._previous._state, self._last_action, self._state)]
        elif self.is_sampled or ((position := self._origin.position) and position.is_under_way):
            return ()
        else:
            events = [*self.rules.opening_events(self._state)]
        if self.is_over:
            events.append(GameEnded(self.scores, self.winners))
        return tuple(event for event in events if seat in event.seen_by)

    @property
    def step(self) -> int:
        """How many actions have been taken."""
        return self._step

    @property
    def previous(self) -> Game[R_co] | None:
        """The game before the last action, which is undo; `None` at the start."""
        return self._previous

    @property
    def last_action(self: Game[Rules[object, A, object]]) -> A | None:
        """The action that led here; `None` at the start. It may be a seat's secret."""
        return cast("A | None", self._last_action)

    @property
    def actions(self: Game[Rules[object, A, object]]) -> tuple[A, ...]:
        """The actions that led here, in order."""
        return tuple(cast("A", game._last_action) for game in self.history()[1:])

    def history(self) -> tuple[Game[R_co], ...]:
        """Every game from the first to this one."""
        return tuple(backwards(self))[::-1]

    # The rest of this class frees, compares, pickles and prints long matches. No rule is here.

    @_waypoint.default
    def _find_the_waypoint(self) -> Game[R_co] | None:
        """An earlier game to hold on to.

        Freeing a game frees the one before from inside the same call, so a long match could
        overflow the stack. A game that is still held ends that descent. The waypoint of step n is
        n with its lowest bit cleared: 7 holds 6, 6 holds 4, and 4 holds 0. A game lets go of its
        waypoint after its previous game, so the descent never goes very deep.
        """
        game, target = self._previous, self._step & (self._step - 1)
        while game is not None and game._step > target and game._waypoint is not None:
            game = game._waypoint
        return game

    def _laid_flat(self) -> tuple[Origin, object, int, tuple[Action, ...]]:
        """What makes this game, in a form that can be compared without recursing down a match."""
        first = self.history()[0]
        return self._origin, first._state, first._step, self.actions

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        is_same_step = self._step == other._step
        return self is other or (is_same_step and self._laid_flat() == other._laid_flat())

    def __hash__(self) -> int:
        return hash((self.seed, self._step, self._state))

    def __reduce__(self) -> tuple[object, ...]:
        if self._previous is None:
            return Game, (self._origin, self._state, self._step)
        # With the waypoint written first, `pickle` goes no deeper than freeing does.
        return _after, (self._waypoint, self._previous, self._last_action)

    def __deepcopy__(self, memo: object) -> Game[R_co]:
        return self

    def __repr__(self) -> str:
        status = "over" if self.is_over else f"seat {self.turn} to act"
        return f"<Game of {self.rules!r}: step {self._step}, {status}, scores {self.scores}>"

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        """Hypothesis prints a counter-example as code. A notebook is not shown the secret seed."""
        is_for_a_test = type(printer).__module__.startswith("hypothesis")
        if not is_for_a_test or self.is_sampled or self._origin.position:
            printer.text(repr(self))
            return
        decks = f", decks={[*map(spell, self.decks)]}" if self.decks else ""
        moves = [f".apply({str(action)!r})" for action in self.actions]
        with printer.group(1, "(", ")"):  # In brackets, the code may run over several lines.
            printer.text(f"Game.new({self.rules!r}, seed={self.seed}{decks})")
            for start in range(0, len(moves), MOVES_TO_A_LINE):
                printer.break_()
                printer.text("".join(moves[start : start + MOVES_TO_A_LINE]))


def read_seat(rules: Rules, seat: object) -> int | None:
    """The seat, or `None` for a spectator. Anything else is a `SetupError`."""
    return None if seat is None else whole_number(seat, "seat", 0, rules.players - 1)


def backwards(game: Game[R] | None) -> Iterator[Game[R]]:
    """This game, and then each one before it."""
    while game is not None:
        yield game
        game = game.previous


def origin_of(game: Game) -> Origin:
    """How a game's match began."""
    return game._origin


@lru_cache(maxsize=64)
def _vocabulary(rules: Rules) -> Vocabulary:
    return Vocabulary(rules.all_actions)


@cached_by_identity(1)  # A front-end checks many cards in one position.
def _view_of_the_seat_to_act(game: Game) -> View:
    return game.view(game.turn)


def _likeliest(readings: tuple[Action, ...], view: View) -> Action:
    """The reading to explain: by preference, of a kind that is legal now, with a card in hand."""
    verbs = {str(action).partition(" ")[0] for action in view.legal_actions}
    hands = [zone for zone in view.zones if (zone.name, zone.owner) == ("hand", view.seat)]
    held = {str(card) for hand in hands for card in hand.cards}

    def likelihood(action: Action) -> tuple[bool, bool]:
        verb, _, rest = str(action).partition(" ")
        return verb in verbs, not held.isdisjoint(rest.split())

    return max(readings, key=likelihood)


def _after(_waypoint: Game, previous: Game, action: Action) -> Game:
    return previous.apply(action)
