"""`TrickGame`: the whole `Rules` interface, worked out from a rule book."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

from trickrules._checks import one_a_seat, whole_number
from trickrules._typing import attribute
from trickrules.actions import Action
from trickrules.cards import Cards, CardsLike, parse_cards
from trickrules.errors import Refusal, SetupError
from trickrules.events import Event
from trickrules.rules import _overrides, _sides, _Sight
from trickrules.shuffle import Decks
from trickrules.tricks import course, narration, refusals, sight
from trickrules.tricks.dealing import stack_hands
from trickrules.tricks.details import details_of
from trickrules.tricks.rule_book import A_co, C_co, D_co, RuleBook
from trickrules.tricks.states import Bidding, Finished, Playing
from trickrules.tricks.stepping import step
from trickrules.tricks.table import has_stock, zones_of
from trickrules.tricks.trick import PLAYS, Play
from trickrules.tricks.worlds import any_state, worlds_of
from trickrules.view import View
from trickrules.zones import Zone

if TYPE_CHECKING:
    from random import Random

    from trickrules.tricks.states import State


class _AllActions:
    """The calls, the declarations and a play of each card. It can be read from a class too."""

    def __get__(self, rules: Any, cls: Any) -> Any:
        source = cls if rules is None else rules
        parts: list[Any] = [source.all_calls, source.all_declarations, source.pack]
        if rules is None:
            parts = [part.__get__(cls) if isinstance(part, property) else part for part in parts]
        calls, declarations, pack = parts
        return (*calls, *declarations, *(PLAYS[card.index] for card in sorted(set(pack))))


class TrickGame(RuleBook[A_co, C_co, D_co]):
    """A trick-taking game that states only its rule book. Subclass it as a frozen attrs class.

    It owns the dealing, the loop of deals, the totals, zones, details, events, the common refusals
    and sampling. The type arguments are the game's calls and its contract, as in
    `TrickGame[Bid, None]`. Left out, they are `Pass | Bid` and `Contract`.

    Examples:
        >>> import attrs, trickrules as tr
        >>> from trickrules.tricks import Score
        >>> @attrs.frozen
        ... class MostTricks(TrickGame):
        ...     players = 4
        ...     def score_play(self, deal, play):
        ...         return [Score(won) for won in play.tricks_won]
        ...     def is_won(self, deal):
        ...         return max(deal.scores) >= 20
        >>> len(tr.Game.new(MostTricks()).legal_actions)
        13
    """

    __slots__ = ()

    if TYPE_CHECKING:

        @attribute
        def all_actions(self) -> Sequence[A_co | Play]: ...

    else:
        all_actions = _AllActions()

    def by_side(self, by_seat: Sequence[int]) -> tuple[int, ...]:
        """For each seat, the sum of its side's values, as in `by_side(play.tricks_won)`."""
        if not (self.partners or _overrides(self, TrickGame.side)):
            return tuple(by_seat)
        sides = map(self.side, range(self.players))
        return tuple([sum([by_seat[seat] for seat in side]) for side in sides])

    def stack(self, hands: Sequence[CardsLike], *, dealer: int | None = None) -> Cards:
        """The top of a deck for `Game.new(..., decks=[...])`, which deals these hands.

        Args:
            hands: The cards of each seat, as many as the first deal gives.
            dealer: Who will deal it; by default, the first dealer.

        Raises:
            SetupError: A hand is missing or of the wrong size, or a card is given twice.
            CardError: Something is not a card.
        """
        one_a_seat(hands, "hands", self.players)
        cards, size = [parse_cards(hand) for hand in hands], self.cards_dealt(0)
        parse_cards(sum(cards, ()), pack=tuple(self.pack))
        for seat, hand in enumerate(cards):
            if len(hand) != size:
                raise SetupError(f"Seat {seat} must hold {size} cards, not {len(hand)}.")
        dealer = self.first_dealer if dealer is None else dealer
        return stack_hands(cards, dealer=whole_number(dealer, "dealer", 0, self.players - 1))

    def start(self, decks: Decks) -> State[C_co]:
        return course.new_deal(self, decks, 0, self.first_dealer, tuple(self.start_scores), None)

    def advance(self, state: State[C_co], action: A_co | Play, decks: Decks) -> State[C_co]:
        if isinstance(state, Bidding):
            return course.go_on_bidding(self, course.after_call(self, state, action), decks)
        assert isinstance(state, Playing)
        return course.go_on_playing(self, *course.after_action(self, state, action), decks)

    def turn(self, state: State[C_co]) -> int | None:
        if isinstance(state, Playing):
            return course.play_of(self, state).player
        return state.turn if isinstance(state, Bidding) else None

    def legal_actions(self, state: State[C_co]) -> tuple[A_co | Play, ...]:
        if not isinstance(state, Playing):
            calls = course.calls_of(self, state) if isinstance(state, Bidding) else ()
            return cast("tuple[A_co, ...]", tuple(calls))
        play = course.play_of(self, state)
        if not play._trick and (declarations := self.legal_declarations(state)):
            return (*declarations, *play.legal_plays())
        return play.legal_plays()

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        is_usual = cls.advance is TrickGame.advance and cls.legal_actions is TrickGame.legal_actions
        cls._trickrules_step = staticmethod(step) if is_usual else None
        cls._trickrules_only_plays = (
            cls.legal_declarations is TrickGame.legal_declarations
            and cls.after_trick is TrickGame.after_trick
            and cls.ends_early is TrickGame.ends_early
        )

    def explain(self, view: View[Any], action: A_co | Play) -> Refusal | None:
        state, phase = any_state(view), view.details.phase
        if isinstance(state, Bidding):
            if state._owed:
                return refusals.explain_laying_down(view, phase, action)
            if isinstance(action, Play) or not self._is_call(action):
                return refusals.wrong_phase(view, phase)
            return self.explain_call(state, action)
        if isinstance(action, Play):
            play = state.play
            turn = None if play._open_hand is None else play.turn
            return refusals.explain_card(view, action.card, play.terms, play._setting.law, turn)
        if isinstance(state, Finished) or action not in self.all_declarations:
            return refusals.wrong_phase(view, phase)
        if state.play.trick:
            return refusals.not_on_lead(action)
        return self.explain_declaration(state, action)

    def _is_call(self, action: Action) -> bool:
        if isinstance(action, refusals.LAID_DOWN):
            return False
        return action in self.all_calls or action not in self.all_declarations

    def scores(self, state: State[C_co]) -> tuple[int, ...]:
        return state.deal.scores

    def winners(self, state: State[C_co]) -> tuple[int, ...]:
        return state.winners if isinstance(state, Finished) else ()

    def ends_deal(self, before: State[C_co], after: State[C_co]) -> bool:
        is_left = isinstance(after, Finished) or after.deal.number != before.deal.number
        return is_left and after.deal.last_result is not before.deal.last_result

    def zones(self, state: State[C_co]) -> Iterator[Zone]:
        deal, play = state.deal, course.play_of(self, state)
        is_passing = isinstance(state, Bidding) and bool(state._owed and state._owed.is_passing)
        return iter(zones_of(deal, play, is_passing=is_passing, has_stock=has_stock(self, deal)))

    def recap(self, state: State[C_co]) -> Iterator[Zone]:
        if not isinstance(state, Bidding) and state.play._finished:
            yield state.play._finished[-1].zone()
        elif trick := state.deal._last_trick:
            yield trick.zone()

    def details(self, state: State[C_co], seat: int | None) -> D_co:
        play = course.play_of(self, state)
        if isinstance(state, Playing) and not state.deal.pass_offset:
            return cast("D_co", sight.details_in_play(self, state, play))
        return cast("D_co", details_of(state, play, _sides(self), seat))

    def _trickrules_look(self, state: Any, seat: int | None) -> _Sight:
        deal, cls = state.deal, type(self)
        if (
            deal._seen
            or deal.pass_offset
            or any(deal.discards)
            or cls.zones is not TrickGame.zones
            or cls.recap is not TrickGame.recap
        ):
            return super()._trickrules_look(state, seat)
        return sight.look(self, state, course.play_of(self, state), seat, TrickGame.details)

    def opening_events(self, state: State[C_co]) -> Iterable[Event]:
        return narration.dealt(state.deal, course.play_of(self, state).hands)

    def events(
        self, before: State[C_co], action: A_co | Play, after: State[C_co]
    ) -> Iterable[Event]:
        is_scored, logged = self.ends_deal(before, after), len(before.deal._log)
        if isinstance(before, Bidding):
            ended = course.after_call(self, before, action)
            yield from narration.called(before, before.turn, action)
            yield from ended.deal._log[logged:]
            yield from narration.auction_ended(ended, after, is_scored)
        elif isinstance(before, Playing):
            play = course.play_of(self, before)
            if isinstance(action, Play):
                yield from play.events(action.card)
            else:
                yield from narration.called(before, play.player, action)
            yield from course.after_action(self, before, action)[0].deal._log[logged:]
        if is_scored:
            yield from narration.scored(after.deal)
        if after.deal.number != before.deal.number:
            yield from self.opening_events(after)

    def sample(self, view: View[Any], rng: Random) -> State[C_co]:
        return worlds_of(view, TrickGame.legal_actions).draw(rng)
