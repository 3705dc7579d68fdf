"""A match in progress, as an immutable value."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Generic, TypeVar, cast

import attrs

from trickrules._checks import is_whole, require_rng, whole_number
from trickrules._past import STRIDE, short_cut, stepping_stones
from trickrules._quick import builder
from trickrules._text import listing, quote
from trickrules.actions import Action, Vocabulary
from trickrules.cards import Cards, CardsLike
from trickrules.errors import IllegalActionError, Refusal
from trickrules.events import Event, GameEnded
from trickrules.options import values_of
from trickrules.rules import Rules, _require_sides, _sides, require_rules
from trickrules.sheet import ScoreRow, _rows, _Sheet
from trickrules.shuffle import Decks, read_seed, read_stacked
from trickrules.view import R_co, View, _new_view, require_view
from trickrules.zones import face_up

if TYPE_CHECKING:
    from trickrules.positions.position import Position

R = TypeVar("R", bound=Rules)
S = TypeVar("S")
A = TypeVar("A", bound=Action)


class _Unchecked(Enum):
    """The default of `seat` and `step`. It is not `None`, so a missing value fails safe."""

    ANY = "any"


_ANY = _Unchecked.ANY
_allocate = object.__new__


@attrs.frozen(repr=False)
class _Setup:
    """What all the positions of one match share."""

    rules: Rules
    decks: Decks
    seed: int
    stacked: tuple[Cards, ...]
    is_sampled: bool
    vocabulary: Vocabulary | None = attrs.field(default=None, eq=False)
    position: Position | None = None  # What `set_up` was given.

    def load_vocabulary(self) -> Vocabulary:
        """Look it up once a match, since that hashes every option, and a list may be long."""
        vocabulary = _vocabulary(self.rules)
        object.__setattr__(self, "vocabulary", vocabulary)
        return vocabulary


_new_setup, _new_decks = builder(_Setup), builder(Decks)


class Game(Generic[R_co]):
    """One position of a match, and the way there. Start one with `Game.new`.

    A game never changes: `apply` returns the next one. It knows every card, so give players its
    views, events and refusals, and keep the game itself to yourself.
    """

    # Plain slots behind read-only properties: a step builds one, and this is the quickest way.
    # They are freed in alphabetical order, and `_short_cut` must outlast `_previous`.
    __slots__ = ("_action", "_legal", "_previous", "_setup", "_short_cut", "_state", "_step")
    _short_cut: Game[R_co]

    def __init__(self, setup: _Setup, state: object, step: int) -> None:
        self._setup = setup
        self._state = state
        self._legal = tuple(setup.rules.legal_actions(state))
        self._step = step
        self._previous: Game[R_co] | None = None
        self._action: Action | None = None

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
        values_of(rules)  # Refuse now what could not be saved later.
        _require_sides(rules)
        pack = tuple(rules.pack)
        seed, stacked = read_seed(seed), read_stacked(decks, pack)
        setup = _Setup(rules, Decks(pack, seed, stacked), seed, stacked, is_sampled=False)
        return Game(setup, rules.start(setup.decks), 0)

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
        rules, seed = view.rules, rng.getrandbits(128)
        setup = _new_setup(
            rules, _new_decks(tuple(rules.pack), seed, ()), seed, (), True, None, None
        )
        return Game(setup, rules.sample(view, rng), view.step)

    @property
    def rules(self) -> R_co:
        """The rule module, with its options."""
        return cast("R_co", self._setup.rules)

    @property
    def state(self: Game[Rules[S, Action, object]]) -> S:
        """The rule module's frozen, hashable state, hidden cards included."""
        return cast("S", self._state)

    @property
    def seed(self) -> int:
        """The seed of the shuffles. Whoever has it can work out every card."""
        return self._setup.seed

    @property
    def decks(self) -> tuple[Cards, ...]:
        """The cards that were stacked on top of each deck."""
        return self._setup.stacked

    @property
    def is_sampled(self) -> bool:
        """Whether this game goes back to `Game.sample`."""
        return self._setup.is_sampled

    @property
    def turn(self) -> int | None:
        """The seat to act, counted from 0; `None` once the game is over."""
        return self._setup.rules.turn(self._state)

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return not self._legal

    @property
    def legal_actions(self: Game[Rules[object, A, object]]) -> tuple[A, ...]:
        """What the seat to act may do, in a fixed order; empty exactly when the game is over."""
        return self._legal  # type: ignore[return-value]

    @property
    def scores(self) -> tuple[int, ...]:
        """The running totals by seat. Higher is better."""
        return tuple(self._setup.rules.scores(self._state))

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats; empty until the end."""
        return () if self._legal else tuple(self._setup.rules.winners(self._state))

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """Who plays with whom, such as `((0, 2), (1, 3))`. A seat alone is a side of one."""
        return _sides(self._setup.rules)

    def score_sheet(self) -> tuple[ScoreRow, ...]:
        """A row for each deal or round scored so far. Anyone may be shown it."""
        games = self.history()
        states = [game._state for game in games]
        return _Sheet(_rows(self.rules, self._setup.decks, states, self.actions, games[0]._step))

    def apply(
        self,
        action: Action | str,
        *,
        seat: int | _Unchecked | None = _ANY,
        step: int | _Unchecked = _ANY,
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
        for legal in self._legal:
            # The usual case, one of our own legal actions, needs no further look.
            if legal is action and seat is _ANY and step is _ANY:
                break
        else:
            verdict = self._judge(action, seat, step)
            if isinstance(verdict, Refusal):
                raise IllegalActionError(verdict)
            legal = verdict
        # Built in place, which saves a call on every step.
        game: Game[R_co] = _allocate(Game)
        game._setup = setup = self._setup
        if both := (rules := setup.rules)._trickrules_step:
            game._state, game._legal = both(rules, self._state, legal, setup.decks)
        else:
            game._state = state = rules.advance(self._state, legal, setup.decks)
            game._legal = tuple(rules.legal_actions(state))
        game._step = steps = self._step + 1
        game._previous = self
        game._action = legal
        if not steps % STRIDE:
            game._short_cut = short_cut(game)
        return game

    def check(
        self,
        action: Action | str,
        *,
        seat: int | _Unchecked | None = _ANY,
        step: int | _Unchecked = _ANY,
    ) -> Refusal | None:
        """The dry run of `apply`: why it would refuse, or `None` if it would not.

        Examples:
            >>> import trickrules as tr
            >>> print(tr.new_game("pickle", seed=7).check("pass", seat=0))
            It is seat 1's turn.
        """
        verdict = self._judge(action, seat, step)
        return verdict if isinstance(verdict, Refusal) else None

    def _judge(self, given: object, seat: object, step: object) -> Action | Refusal:
        if seat is not _ANY:
            seat = self._read_seat(seat)
        turn = self.turn
        if self.is_over:
            return Refusal("game_over", "The game is over.")
        if step is not _ANY and not (is_whole(step) and int(step) == self._step):
            message = f"The game is at step {self._step}, not {quote(step)}: look again."
            return Refusal("stale", message, {"step": self._step})
        if seat is not _ANY and seat != turn:
            return Refusal("not_your_turn", f"It is seat {turn}'s turn.", {"turn": turn})
        readings = (self._setup.vocabulary or self._setup.load_vocabulary()).readings(given)
        if len(readings) == 1 and readings[0] in self._legal:
            return readings[0]
        legal = tuple(action for action in readings if action in self._legal)
        if len(legal) > 1:
            message = f"{quote(given)} could mean {listing(legal)}. Say which."
            return Refusal("ambiguous_action", message, {"choices": legal})
        return legal[0] if legal else self._refuse(given, readings)

    def _refuse(self, given: object, readings: tuple[Action, ...]) -> Refusal:
        way_out, params = f"Choose {listing(self._legal)}.", {"choices": self._legal}
        if not readings:
            what = f"That {type(given).__name__}" if isinstance(given, Action) else quote(given)
            return Refusal("unknown_action", f"{what} is no action of this game. {way_out}", params)
        view = self.view(self.turn)
        action = readings[0] if len(readings) == 1 else _likeliest(readings, view)
        general = Refusal("not_allowed", f"You cannot {action} now. {way_out}", params)
        refusal = self.rules.explain(view, action)
        if not isinstance(refusal, Refusal | None):
            raise TypeError(f"explain must return a Refusal or None, not {quote(refusal)}.")
        return refusal or general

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
        rules, state, legal = self._setup.rules, self._state, self._legal
        if not (type(seat) is int and 0 <= seat < rules.players):
            seat = self._read_seat(seat)
        turn = rules.turn(state)
        zones, recap, details = rules._trickrules_look(state, seat)
        return _new_view(
            rules,
            seat,
            self._step,
            turn,
            legal if seat == turn else (),
            tuple(rules.scores(state)),
            () if legal else self.winners,
            zones,
            recap,
            details,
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
        seat = self._read_seat(seat)
        if self._previous is not None and self._action is not None:
            events = [*self.rules.events(self._previous._state, self._action, self._state)]
        elif self.is_sampled or ((position := self._setup.position) and position.is_under_way):
            return ()
        else:
            events = [*self.rules.opening_events(self._state)]
        if self.is_over:
            events.append(GameEnded(self.scores, self.winners))
        return tuple(event for event in events if seat in event.seen_by)

    def _read_seat(self, seat: object) -> int | None:
        return None if seat is None else whole_number(seat, "seat", 0, self.rules.players - 1)

    @property
    def step(self) -> int:
        """How many actions have been taken."""
        return self._step

    @property
    def previous(self) -> Game[R_co] | None:
        """The game before the last action, which is undo; `None` at the start."""
        return self._previous

    @property
    def actions(self: Game[Rules[object, A, object]]) -> tuple[A, ...]:
        """The actions that led here, in order."""
        return tuple(cast("A", game._action) for game in self.history()[1:])

    def history(self) -> tuple[Game[R_co], ...]:
        """Every game from the first to this one."""
        return tuple(self._backwards())[::-1]

    def _backwards(self) -> Iterator[Game[R_co]]:
        game: Game[R_co] | None = self
        while game is not None:
            yield game
            game = game._previous

    def _origin(self) -> tuple[_Setup, object, int, tuple[Action, ...]]:
        """What makes this game, laid flat so that nothing recurses down a long match."""
        first = self.history()[0]
        return attrs.evolve(self._setup, vocabulary=None), first._state, first._step, self.actions

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self is other or (self._step == other._step and self._origin() == other._origin())

    def __hash__(self) -> int:
        return hash((self._setup.seed, self._step, self._state))

    def __reduce__(self) -> tuple[object, ...]:
        if self._previous is None:
            return Game, (attrs.evolve(self._setup, vocabulary=None), self._state, self._step)
        return _after, (stepping_stones(self), self._action)

    def __copy__(self) -> Game[R_co]:
        return self

    def __deepcopy__(self, memo: object) -> Game[R_co]:
        return self

    def __repr__(self) -> str:
        status = "over" if self.is_over else f"seat {self.turn} to act"
        return f"<Game of {self.rules!r}: step {self._step}, {status}, scores {self.scores}>"


@lru_cache(maxsize=64)
def _vocabulary(rules: Rules) -> Vocabulary:
    return Vocabulary(rules.all_actions)


def _likeliest(readings: tuple[Action, ...], view: View) -> Action:
    """The kind of move that is due, and then one with a card in hand. A view hides the rest."""
    verbs = {str(action).partition(" ")[0] for action in view.legal_actions}
    hands = [zone for zone in view.zones if (zone.name, zone.owner) == ("hand", view.seat)]
    held = {str(card) for hand in hands for card in hand.cards}

    def likelihood(action: Action) -> tuple[bool, bool]:
        verb, _, rest = str(action).partition(" ")
        return verb in verbs, not held.isdisjoint(rest.split())

    return max(readings, key=likelihood)


def _after(earlier: Sequence[Game], action: Action) -> Game:
    return earlier[-1].apply(action)
