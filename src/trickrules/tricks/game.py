"""`TrickGame`: the whole `Rules` interface, worked out from a rule book."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Any, cast

from trickrules import Cards, CardsLike, Decks, Event, Refusal, SetupError, View, Zone
from trickrules._support.caching import cached_by_identity
from trickrules._support.checks import one_a_seat, whole_number
from trickrules._support.members import overrides
from trickrules.core.actions import listed_actions
from trickrules.core.cards import in_order, parse_for_pack, require_from_pack
from trickrules.tricks import choosing, course, narration, refusals
from trickrules.tricks.calls import Discard, PassCard
from trickrules.tricks.deal import Deal, stack_hands
from trickrules.tricks.details import details_of
from trickrules.tricks.results import C_co
from trickrules.tricks.rule_book import A_co, AnyRuleBook, D_co, RuleBook
from trickrules.tricks.sampling import Sampler, any_state
from trickrules.tricks.showing import known_sides, zones_of
from trickrules.tricks.states import Bidding, Finished, Playing, State, laying_down
from trickrules.tricks.trick import Play, plays_of


class TrickGame(RuleBook[A_co, C_co, D_co]):
    """A trick-taking game that states only its rule book. Subclass it under `@rule_module`.

    It owns the dealing, the loop of deals, the totals, zones, details, events, the common refusals
    and sampling. The type arguments are the game's calls and its contract, as in
    `TrickGame[Bid, None]`. Left out, they are `Pass | Bid` and `Contract`.

    Examples:
        >>> import trickrules as tr
        >>> from trickrules.tricks import Score
        >>> @tr.rule_module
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

    @property
    def all_actions(self) -> Sequence[A_co | Play]:  # type: ignore[override]
        """The calls, the declarations and a play of each card."""
        cards, listed = in_order(self.pack), set(self.all_calls)
        # A house rule may add cards to the pack of a game that passes or discards.
        kinds = [kind for kind in (PassCard, Discard) if kind in map(type, listed)]
        more: list[Any] = [kind(c) for kind in kinds for c in cards if kind(c) not in listed]
        return (*self.all_calls, *self.all_declarations, *plays_of(cards), *more)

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
        first = Deal(0, self.first_dealer, tuple(self.start_scores))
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
            return state.play.player
        return state.turn if isinstance(state, Bidding) else None

    def legal_actions(self, state: State[C_co]) -> tuple[A_co | Play, ...]:
        if isinstance(state, Playing):
            if not course.may_declare(state.play):
                return state.play.legal_plays()
            declarations = listed_actions(self.legal_declarations(state), "legal_declarations")
            return (*declarations, *state.play.legal_plays())
        if isinstance(state, Finished):
            return ()
        if waiting := laying_down(state):
            return cast("tuple[A_co, ...]", choosing.choices(state, waiting))
        return tuple(self.legal_calls(state))

    def explain(self, view: View[Any], action: A_co | Play) -> Refusal | None:
        state = any_state(view)  # It has no card that the seat cannot know, so nothing leaks.
        if isinstance(state, Bidding):
            if waiting := laying_down(state):
                return refusals.explain_laying_down(view, state, waiting, action)
            is_declaration = action in self.all_declarations and action not in self.all_calls
            if is_declaration or isinstance(action, Play | PassCard | Discard):
                return refusals.wrong_phase(view)
            return self.explain_call(state, action)
        if isinstance(action, Play):
            return refusals.explain_card(view, action.card, state.play)
        if isinstance(state, Finished) or action not in self.all_declarations:
            return refusals.wrong_phase(view)
        if state.play.trick and state.play.terms.declarations == "on lead":
            return refusals.refusal("not_on_lead", {}, action=action)
        return self.explain_declaration(state, action)

    def scores(self, state: State[C_co]) -> tuple[int, ...]:
        return state.deal.scores

    def winners(self, state: State[C_co]) -> tuple[int, ...]:
        return state.winners if isinstance(state, Finished) else ()

    def ends_deal(self, before: State[C_co], after: State[C_co]) -> bool:
        return after.deal.deals_scored > before.deal.deals_scored

    def zones(self, state: State[C_co]) -> Iterator[Zone]:
        return iter(zones_of(self, state))

    def recap(self, state: State[C_co]) -> Iterator[Zone]:
        result = state.deal.last_result
        if not isinstance(state, Bidding) and state.play.tally.tricks:
            yield state.play.tally.tricks[-1].zone()
        elif result and result.last_trick:
            yield result.last_trick.zone()

    def details(self, state: State[C_co], seat: int | None) -> D_co:
        return cast("D_co", details_of(state, known_sides(self, state, seat), seat))

    def opening_events(self, state: State[C_co]) -> Iterable[Event]:
        return narration.dealt(state)

    def events(
        self, before: State[C_co], action: A_co | Play, after: State[C_co]
    ) -> Iterable[Event]:
        acted = course.in_the_same_deal(before, after)
        is_new_deal = after.deal.number != before.deal.number
        if isinstance(before, Bidding):
            yield from narration.before_the_play(before, action, acted, is_thrown_in=is_new_deal)
        elif isinstance(before, Playing):
            yield from narration.in_the_play(before, action, acted)
        for earlier, later in pairwise((before, acted, after)):  # A deal may be scored unplayed.
            if self.ends_deal(earlier, later):
                yield from narration.scored(later.deal)
        if is_new_deal:
            yield from self.opening_events(after)

    def sample(self, view: View[Any], rng: Random) -> State[C_co]:
        return sampler_for(view).draw(rng)


def has_own_course(rules: AnyRuleBook) -> bool:
    """Whether a game overrides the members that run a deal. If so, its terms may not hold."""
    return overrides(
        rules, TrickGame.advance, TrickGame.legal_actions, TrickGame.turn, TrickGame.scores
    )


@cached_by_identity(16)  # A search samples one view many times.
def sampler_for(view: View[AnyRuleBook]) -> Sampler:
    """The states that agree with a view."""
    return Sampler(view, goes_by_its_terms=not has_own_course(view.rules))
