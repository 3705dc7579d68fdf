"""The rule module: Pickle's options, and its answers to the `Rules` interface."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import attrs

from trickrules import (
    PACK_54,
    Card,
    Cards,
    Decks,
    Event,
    Refusal,
    Rules,
    SetupError,
    Suit,
    View,
    Zone,
    options,
    parse_cards,
)
from trickrules._checks import one_a_seat, whole_number
from trickrules._text import quote
from trickrules.cards import CardsLike, require_from_pack
from trickrules.games.pickle import auction, events, match, play, scoring
from trickrules.games.pickle.auction import MINIMUM_BID, TRICKS, Bid, Pass
from trickrules.games.pickle.details import Details, details_of, sample_state
from trickrules.games.pickle.scoring import Score
from trickrules.games.pickle.state import Bidding, Finished, Playing, State
from trickrules.tricks import CardPlay, Play, explain_play, stack_hands

if TYPE_CHECKING:
    from random import Random


@attrs.frozen(kw_only=True)
class Pickle(Rules[State, Pass | Bid | Play, Details]):
    """The rules of Pickle.

    For a house rule, override `trick_winner`, `score_deal` or `tie_break` in a subclass.
    """

    players: int = options.number(4, "2 to 5; best with 3 or 4", low=2, high=5)
    partners: bool = options.flag(False, "four players only: seats 0 and 2 against 1 and 3")
    target: int = options.number(
        300, "the score that ends the match: 1 to 1,000,000,000", low=1, high=10**9
    )
    first_dealer: int = options.seat(0, "the seat that deals first")
    start_scores: tuple[int, ...] = options.numbers(
        lambda rules: (0,) * rules.players,
        "one a seat, from 0 to below the target, partners equal; all 0 by default",
        low=0,
        high=lambda rules: rules.target - 1,
    )
    jump_bids: bool = options.flag(False, "a raise may be by more than one trick")
    no_trump: bool = options.flag(True, "a bid may name no trump")
    dealer_must_bid: bool = options.flag(False, "the dealer may not pass when all the others have")
    high_bid_overtricks: bool = options.flag(False, "bids of 8 and 9 also earn 2 an overtrick")

    pack = PACK_54
    all_actions = (auction.PASS, *auction.BIDS, *map(Play, PACK_54))

    def __attrs_post_init__(self) -> None:
        one_a_seat(self.start_scores, "start_scores", self.players)
        if self.partners and self.players != 4:
            raise SetupError(f"partners needs 4 players, not {self.players}.")
        if self.partners and self.start_scores[:2] != self.start_scores[2:]:
            raise SetupError("start_scores must be equal for partners: seats 0 and 2, 1 and 3.")

    def side(self, seat: int) -> tuple[int, ...]:
        """A seat and its partner, if it has one. Ruling: partners sit opposite."""
        return (seat % 2, seat % 2 + 2) if self.partners else (seat,)

    def trick_winner(self, cards: Sequence[Card], trump: Suit | None) -> int:
        """The place in `cards` of the card that wins a trick."""
        return play.trick_winner(cards, trump)

    def score_deal(
        self, *, declarer: int, bid: int, tricks_won: Sequence[int]
    ) -> tuple[Score, ...]:
        """What each seat scores in a deal. Both partners show their side's score.

        Args:
            declarer: The seat that won the auction.
            bid: How many tricks it bid.
            tricks_won: How many each seat took, ten in all.

        Raises:
            SetupError: No deal could end like this.
        """
        declarer = whole_number(declarer, "declarer", 0, self.players - 1)
        bid = whole_number(bid, "bid", MINIMUM_BID[self.players], TRICKS)
        counts = one_a_seat(tricks_won, "tricks_won", self.players)
        won = [whole_number(count, "Each of tricks_won", 0, TRICKS) for count in counts]
        if sum(won) != TRICKS:
            raise SetupError(f"tricks_won must add up to {TRICKS}, not {sum(won)}.")

        taken, declarers = self._by_side(won), self.side(declarer)
        if taken[declarer] >= bid:
            made = scoring.score_made(
                bid, taken[declarer], high_bid_overtricks=self.high_bid_overtricks
            )
            return tuple(made if seat in declarers else scoring.NOTHING for seat in range(len(won)))
        return tuple(
            scoring.NOTHING if seat in declarers else scoring.score_defence(tricks)
            for seat, tricks in enumerate(taken)
        )

    def tie_break(self, captured: Sequence[CardsLike], *, trump: Suit | None) -> tuple[int, ...]:
        """Each seat's tie-break points. Both partners show their side's points.

        Args:
            captured: The cards in each seat's tricks. Give every seat's, tied or not, since the
                lowest trump is the lowest that anybody played.
            trump: The trump suit, or `None`.

        Raises:
            SetupError: A seat is missing, a card is given twice, or `trump` is no suit.
            CardError: Something is not a card.
        """
        if trump not in (*Suit, None):
            raise SetupError(f"trump must be C, D, H, S or None, not {quote(trump)}.")
        return self._by_side(scoring.key_card_points(self._read(captured, "captured"), trump))

    def stack(self, hands: Sequence[CardsLike], *, dealer: int | None = None) -> Cards:
        """A deck for `Game.new(..., decks=[...])` that deals these hands.

        Args:
            hands: Ten cards for each seat.
            dealer: Who will deal it; by default, the first dealer.

        Raises:
            SetupError: A hand is missing or not of ten cards, or a card is given twice.
            CardError: Something is not a card.
        """
        cards = self._read(hands, "hands")
        for seat, hand in enumerate(cards):
            if len(hand) != TRICKS:
                raise SetupError(f"Seat {seat} must hold {TRICKS} cards, not {len(hand)}.")
        dealer = self.first_dealer if dealer is None else dealer
        return stack_hands(cards, dealer=whole_number(dealer, "dealer", 0, self.players - 1))

    def _by_side(self, by_seat: Sequence[int]) -> tuple[int, ...]:
        if not self.partners:
            return tuple(by_seat)
        return tuple(sum(by_seat[s] for s in self.side(seat)) for seat in range(self.players))

    def _read(self, by_seat: Sequence[CardsLike], name: str) -> list[Cards]:
        one_a_seat(by_seat, name, self.players)
        cards = [parse_cards(each) for each in by_seat]
        require_from_pack(sum(cards, ()), self.pack)
        return cards

    def start(self, decks: Decks) -> State:
        return match.deal(decks, 0, self.first_dealer, self.start_scores, None)

    def advance(self, state: State, action: Pass | Bid | Play, decks: Decks) -> State:
        if isinstance(state, Playing):
            assert isinstance(action, Play)
            deal = state.deal
            cards = state.play.after(action.card, deal.contract.trump, self.trick_winner)
            if len(cards.finished) < TRICKS:
                return Playing(deal, cards)
            return match.after_last_trick(self, deal, cards, decks)
        assert isinstance(state, Bidding) and not isinstance(action, Play)
        return match.after_call(state, action, decks)

    def turn(self, state: State) -> int | None:
        if isinstance(state, Playing):
            return state.play.turn
        return state.turn if isinstance(state, Bidding) else None

    def legal_actions(self, state: State) -> tuple[Pass | Bid | Play, ...]:
        if isinstance(state, Playing):
            return state.play.legal_plays()
        return auction.legal_calls(self, state.auction) if isinstance(state, Bidding) else ()

    def explain(self, view: View[Pickle], action: Pass | Bid | Play) -> Refusal | None:
        phase = view.details.phase
        if isinstance(action, Play):
            if phase == "play":
                return explain_play(view, action.card)
            message = "You must bid or pass: the auction is not over."
        else:
            if phase == "auction":
                return auction.explain_call(self, view.details.auction, action)
            message = "You must play a card: the auction is over."
        return Refusal("wrong_phase", message, {"phase": phase})

    def scores(self, state: State) -> tuple[int, ...]:
        return state.deal.scores

    def winners(self, state: State) -> tuple[int, ...]:
        return state.winners if isinstance(state, Finished) else ()

    def zones(self, state: State) -> Iterator[Zone]:
        cards = (
            CardPlay.start(state.hands, state.turn) if isinstance(state, Bidding) else state.play
        )
        yield from cards.zones()
        yield Zone("stock", state.deal.stock, layout="pile")

    def recap(self, state: State) -> Iterator[Zone]:
        if not isinstance(state, Bidding) and state.play.finished:
            yield state.play.finished[-1].zone()
        elif state.deal.last_result:
            yield state.deal.last_result.last_trick.zone()

    def details(self, state: State, seat: int | None) -> Details:
        return details_of(state)

    def opening_events(self, state: State) -> Iterator[Event]:
        return events.dealt(state)

    def events(self, before: State, action: Pass | Bid | Play, after: State) -> Iterator[Event]:
        return events.caused(self, before, action, after)

    def sample(self, view: View[Pickle], rng: Random) -> State:
        return sample_state(view, rng)
