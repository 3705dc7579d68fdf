"""`TrickGame`: the whole `Rules` interface, worked out from a rule book."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

from trickrules._support.checks import one_a_seat, whole_number
from trickrules._support.typing_aids import attribute
from trickrules.core.actions import Action, listed_actions
from trickrules.core.cards import Cards, CardsLike, in_order, parse_for_pack, require_from_pack
from trickrules.core.events import Event
from trickrules.core.shuffle import Decks
from trickrules.core.view import View
from trickrules.core.zones import Zone
from trickrules.errors import Refusal, SetupError
from trickrules.tricks import course, narration, refusals
from trickrules.tricks.calls import Call, Called, Discard, PassCard
from trickrules.tricks.deal import Deal
from trickrules.tricks.dealing import stack_hands
from trickrules.tricks.details import details_of
from trickrules.tricks.rule_book import A_co, C_co, D_co, RuleBook
from trickrules.tricks.sampling import any_state, sampler_for
from trickrules.tricks.sides import known_sides
from trickrules.tricks.states import Bidding, Finished, LayingDown, Owing, Playing, State
from trickrules.tricks.trick import Play, shared_play
from trickrules.tricks.zones import zones_of

if TYPE_CHECKING:
    from random import Random


class _AllActions:
    """The calls, the declarations and a play of each card. It can be read from a class too."""

    def __get__(self, rules: Any, cls: Any) -> Any:
        source = cls if rules is None else rules
        parts: list[Any] = [source.all_calls, source.all_declarations, source.pack]
        if rules is None:
            parts = [part.__get__(cls) if isinstance(part, property) else part for part in parts]
        calls, declarations, pack = parts
        return (*calls, *declarations, *map(shared_play, in_order(set(pack))))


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
        pack = tuple(self.pack)
        cards, size = [parse_for_pack(hand, pack) for hand in hands], self.cards_dealt(0)
        require_from_pack(sum(cards, ()), pack)
        for seat, hand in enumerate(cards):
            if len(hand) != size:
                raise SetupError(f"Seat {seat} must hold {size} cards, not {len(hand)}.")
        dealer = self.first_dealer if dealer is None else dealer
        return stack_hands(cards, dealer=whole_number(dealer, "dealer", 0, self.players - 1))

    def start(self, decks: Decks) -> State[C_co]:
        first = Deal(0, self.first_dealer, (), tuple(self.start_scores), None)
        return course.deal_cards(self, first, decks)

    def advance(self, state: State[C_co], action: A_co | Play, decks: Decks) -> State[C_co]:
        if isinstance(state, Bidding):
            state = course.act_before_the_play(self, state, action)
            return course.go_on_bidding(self, state, decks)
        assert isinstance(state, Playing)
        state = course.act_in_the_play(self, state, action)
        return course.go_on_playing(self, state, decks)

    def turn(self, state: State[C_co]) -> int | None:
        if isinstance(state, Playing):
            return course.play_of(self, state).player
        return state.turn if isinstance(state, Bidding) else None

    def legal_actions(self, state: State[C_co]) -> tuple[A_co | Play, ...]:
        if isinstance(state, Playing):
            play = course.play_of(self, state)
            declarations = self.legal_declarations(state) if course.may_declare(play) else ()
            return (*listed_actions(declarations, "legal_declarations"), *play.legal_plays())
        if isinstance(state, LayingDown):
            return cast("tuple[A_co, ...]", state.choices())
        return tuple(self.legal_calls(state)) if isinstance(state, Bidding) else ()

    def explain(self, view: View[Any], action: A_co | Play) -> Refusal | None:
        state = any_state(view)  # It has no card that the seat cannot know, so nothing leaks.
        if isinstance(state, LayingDown):
            return refusals.explain_laying_down(view, state, action)
        if isinstance(state, Bidding):
            if isinstance(action, Play) or not self._is_call(action):
                return refusals.wrong_phase(view)
            return self.explain_call(state, action)
        if isinstance(action, Play):
            return refusals.explain_card(view, action.card, state.play)
        if isinstance(state, Finished) or action not in self.all_declarations:
            return refusals.wrong_phase(view)
        if state.play.trick and state.play.terms.declarations == "on lead":
            return refusals.not_on_lead(action)
        return self.explain_declaration(state, action)

    def _is_call(self, action: Action) -> bool:
        if isinstance(action, PassCard | Discard):
            return False
        return action in self.all_calls or action not in self.all_declarations

    def scores(self, state: State[C_co]) -> tuple[int, ...]:
        return state.deal.scores

    def winners(self, state: State[C_co]) -> tuple[int, ...]:
        return state.winners if isinstance(state, Finished) else ()

    def ends_deal(self, before: State[C_co], after: State[C_co]) -> bool:
        old, new = before.deal, after.deal
        is_left = isinstance(after, Finished) or new.number != old.number
        # A house rule that builds the next `Deal` itself may not keep the count.
        return is_left and (
            new.deals_scored > old.deals_scored or new.last_result != old.last_result
        )

    def zones(self, state: State[C_co]) -> Iterator[Zone]:
        return zones_of(self, state, course.play_of(self, state))

    def recap(self, state: State[C_co]) -> Iterator[Zone]:
        if not isinstance(state, Bidding) and state.play._finished:
            yield state.play._finished[-1].zone()
        elif trick := state.deal._last_trick:
            yield trick.zone()

    def details(self, state: State[C_co], seat: int | None) -> D_co:
        play, sides = course.play_of(self, state), known_sides(self, state, seat)
        return cast("D_co", details_of(state, play, sides, seat))

    def opening_events(self, state: State[C_co]) -> Iterable[Event]:
        return narration.dealt(state.deal, course.play_of(self, state).hands)

    def events(
        self, before: State[C_co], action: A_co | Play, after: State[C_co]
    ) -> Iterable[Event]:
        # `after` may be the next deal already, so the action is made again to see its moves.
        is_scored, earlier_moves = self.ends_deal(before, after), len(before.deal._log)
        if isinstance(before, Bidding):
            acted = course.act_before_the_play(self, before, action)
            if not isinstance(before, Owing):
                yield Called(before.turn, cast("Call", action))
            yield from acted.deal._log[earlier_moves:]
            yield from narration.auction_ended(acted, after, is_scored)
        elif isinstance(before, Playing):
            play = course.play_of(self, before)
            if isinstance(action, Play):
                yield from play.events(action.card)
            else:
                yield Called(play.player, cast("Call", action))
            yield from course.act_in_the_play(self, before, action).deal._log[earlier_moves:]
        if is_scored:
            yield from narration.scored(after.deal)
        if after.deal.number != before.deal.number:
            yield from self.opening_events(after)

    def sample(self, view: View[Any], rng: Random) -> State[C_co]:
        return sampler_for(view, TrickGame.legal_actions).draw(rng)
