"""What a trick game may say for itself, in the order of a rule book.

A *deal* runs from the shuffle to the score. Its auction is made of *calls*, and settles a
*contract*. Its cards are then played on *terms*: a `Ranking`, and *duties* such as following suit.
A *declaration* is a call that is made during the play.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, TypeAlias, cast

from trickrules import Action, Card, MatchRules, Refusal, SetupError
from trickrules._support.checks import whole_number
from trickrules._support.typing_aids import TypeVar, derived
from trickrules.tricks.calls import Bid, Pass
from trickrules.tricks.card_play import CardPlay
from trickrules.tricks.contracts import ThrownIn
from trickrules.tricks.deal import Deal, DeclaredDeal
from trickrules.tricks.details import Details
from trickrules.tricks.ranking import Ranking
from trickrules.tricks.results import C_co, Score
from trickrules.tricks.states import Bidding, Finished, Playing
from trickrules.tricks.terms import Terms, plain_terms
from trickrules.tricks.trick import Play

A_co = TypeVar("A_co", covariant=True, bound=Action, default=Pass | Bid)
D_co = TypeVar("D_co", covariant=True, default=Details[C_co])


class RuleBook(
    MatchRules[Bidding | Playing[C_co] | Finished[C_co], A_co | Play, D_co],
    Generic[A_co, C_co, D_co],
):
    """The members that a `TrickGame` overrides. It needs `players`, `score_play` and `is_won`.

    Each attribute may be given as a constant, a property or an option. A `derived` default is a
    property.
    """

    __slots__ = ()

    # The table.

    partners: bool = False
    """Whether each seat plays with the one opposite. For other sides, override `side`."""

    def side(self, seat: int) -> tuple[int, ...]:
        """A seat and its partner, if it has one."""
        seat = whole_number(seat, "seat", -self.players) % self.players
        half, is_odd = divmod(self.players, 2)
        if self.partners and is_odd:
            message = f"Each of {self.players} seats must be on just one side, so partners"
            raise SetupError(f"{message} needs an even number of players.")
        return (seat % half, seat % half + half) if self.partners else (seat,)

    start_scores: tuple[int, ...] = derived(lambda rules: (0,) * rules.players)
    """The totals before the first deal. By default, all 0."""

    # The deal.

    first_dealer: int = 0
    """The seat that deals first. By default, 0."""

    def next_dealer(self, deal: Deal) -> int:
        """Who deals after this deal. By default, the dealer's left."""
        return (deal.dealer + 1) % self.players

    def cards_dealt(self, number: int) -> int:
        """How many cards each seat gets in deal `number`. By default, as many as will go round."""
        return len(self.pack) // self.players

    def after_deal(self, state: Bidding) -> Bidding:
        """What is done once the cards are dealt, such as `state.turn_up()`. By default, nothing."""
        return state

    ranking_before_play: Ranking = derived(lambda rules: Ranking(custom_cards=rules.pack))
    """How players sort their hands until the terms are known. By default, aces are high."""

    # The auction.

    all_calls: Sequence[A_co] = ()
    """Every action that can come before the play, whatever the options allow."""

    def legal_calls(self, state: Bidding) -> Sequence[A_co]:
        """What the seat to speak may say. Once there is nothing, the auction is over."""
        return ()

    def explain_call(self, state: Bidding, call: A_co) -> Refusal | None:  # type: ignore[misc]
        """Why a call is not legal. The state is rebuilt from the seat's view, so nothing leaks."""
        return None

    def after_call(self, state: Bidding, call: A_co) -> Bidding:  # type: ignore[misc]
        """What a call sets off. By default, nothing.

        The call is already in the auction, so `state.auction[-1].seat` made it.
        """
        return state

    def contract_of(self, state: Bidding) -> C_co | ThrownIn:
        """What the finished auction has settled. Everyone is told it. By default, `None`."""
        return cast("C_co", None)

    # The play.

    def first_leader(self, deal: DeclaredDeal[C_co]) -> int | Card:
        """Who leads first: a seat, or the holder of a card. By default, the dealer's left."""
        return deal.dealer + 1

    def terms_of(self, deal: DeclaredDeal[C_co]) -> Terms:
        """The ranking, the duties and who plays. By default there is no trump, and all follow suit.

        It must go by what everyone knows. Its answer takes effect at the first lead, and again
        after each declaration and each `after_trick` that makes a move.
        """
        return plain_terms(tuple(self.pack))

    all_declarations: Sequence[A_co] = ()
    """Every call that can be made in the play. The `Terms` say when: by default, on lead."""

    def legal_declarations(self, state: Playing[C_co]) -> Sequence[A_co]:
        """What the seat to play may declare before it plays its card."""
        return ()

    def explain_declaration(self, state: Playing[C_co], call: A_co) -> Refusal | None:  # type: ignore[misc]
        """Why the seat to play may not declare this. The state is rebuilt from its view."""
        return None

    def after_declaration(self, state: Playing[C_co], call: A_co) -> Playing[C_co]:  # type: ignore[misc]
        """What a declaration sets off, once it is in `deal.auction`. By default, nothing."""
        return state

    def after_trick(self, state: Playing[C_co]) -> Playing[C_co]:
        """What follows a trick that did not end the deal early, such as drawing."""
        return state

    def ends_early(self, state: Playing[C_co]) -> bool:
        """Whether to score the deal now, with cards still in hand. It is asked between tricks."""
        return False

    # The score.

    @abstractmethod
    def score_play(self, deal: DeclaredDeal[C_co], play: CardPlay) -> Sequence[Score]:
        """What each seat scores in a deal that has been played. Partners both show their side's."""

    shown_when_scored: Sequence[str] = ()
    """The zones that everyone is shown with a result, such as `"stock"`. By default, none."""

    def break_tie(self, deal: DeclaredDeal[C_co], play: CardPlay) -> Sequence[int]:
        """Points by seat to part the `deal.leaders`, if need be. `deal` has the new totals."""
        return ()

    @abstractmethod
    def is_won(self, deal: DeclaredDeal[C_co]) -> bool:
        """Whether the match ends with this deal, which has the new totals. Its `leaders` win.

        It is not asked of a deal that is thrown in, though that too takes a `deal.number`.
        """

    # A position that is written down.

    counts_kept: Sequence[str] = ("carry", "bonus")
    """Which of `carry` and `bonus` the game keeps. By default, it may keep both."""

    def check_position(self, deal: Deal) -> None:
        """Raise `SetupError` if no match could have this `deal.carry` and `deal.bonus`.

        `set_up` asks. By default, it refuses only a count that is not among the `counts_kept`.
        """
        for name, counts in (("carry", deal.carry), ("bonus", deal.bonus)):
            if any(counts) and name not in self.counts_kept:
                raise SetupError(f"{type(self).__name__} has no {name}, so leave that out.")


AnyRuleBook: TypeAlias = RuleBook[Any, Any, Any]
