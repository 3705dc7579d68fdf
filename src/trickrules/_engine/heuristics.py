"""What a seat is taken to do at any turn, by rules of thumb: call, lay down a card, or play one."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import inf
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias, cast

from trickrules import Action, Cards, Decks, Suit
from trickrules._engine.playout import Models
from trickrules._engine.position import Tables
from trickrules._engine.sides import Scored, is_past
from trickrules._engine.tactics import card_for_points, is_free_for_all
from trickrules._support.members import parts_of
from trickrules.tricks import Bidding, Contract, Pass, Play, Playing
from trickrules.tricks.calls import tricks_bid
from trickrules.tricks.contracts import declarer_of
from trickrules.tricks.states import State, laying_down
from trickrules.tricks.trick import play_of_card
from trickrules.tricks.waiting import Discarding

PASS = Pass()
LONGEST_AUCTION = 100
BIDS_WEIGHED = 15
# A bid is tried if the side looks within so many tricks of it. The second keeps an auction from
# climbing on luck alone.
SHORTFALL, SHORTFALL_TO_BID_AGAIN = 2, 0.5
TO_OPEN = 1.25  # A side's first bid takes a hand this many times as good as an average one.
# In choosing a discard, in tricks: what a card is worth for each of its suit in the hand, and what
# it is worth to lay away the richest card of the pack while another can capture it.
LONG_SUIT, BANKED = 0.12, 0.5
TO_DOUBLE = 1.5  # A double is tried if the side looks this many tricks away from the contract.
LOW_TRUMP = 0.5  # What any trump is worth, since it can take a trick in another suit.
FADING = 0.72  # What a card loses for each one above it, if the others hold all the rest.
MOST_FOR_TRUMPS = 0.7  # The largest share of the tricks that trumps are taken to win.

_Worth: TypeAlias = Callable[[Cards], float]


class Claim(NamedTuple):
    """A side's undertaking to take `tricks`. An average hand takes a `share` of those there are."""

    worth: _Worth
    tricks: int
    helpers: int
    share: float

    def spare(self, hand: Cards) -> float:
        """How many more this hand looks good for, if its partners' are average."""
        return self.worth(hand) + self.share * self.helpers - self.tricks


class Heuristics:
    """Rules of thumb for the positions that can follow from one view."""

    def __init__(self, models: Models, decks: Decks) -> None:
        self.rules, self.models, self.decks = models.rules, models, decks
        self._standing: dict[object, Playing[Any] | None] = {}
        self._claims: dict[Action, Claim | None] = {}

    def choose(
        self, state: State[Any], legal: Sequence[Action], plan: Sequence[Action] = ()
    ) -> Action:
        """The sensible action. `plan` has any calls that the seat means to make later."""
        if isinstance(state, Playing):
            return self._play(state, legal)
        assert isinstance(state, Bidding)
        if len(legal) == 1:
            return legal[0]
        if laying_down(state):
            return self._lay_down(state, legal, plan)
        if is_forecast(legal) and (likely := self.standing(state)):
            worth = self.worth(likely)(state.hands[state.turn])
            calls = [call for call in legal if not self.is_nil(state, call)] or legal
            return min(calls, key=lambda call: abs((tricks_bid(call) or 0) - worth))
        return self._safest_call(state, legal)

    def after(self, state: State[Any], action: Any) -> Any:
        return self.rules.advance(state, action, self.decks)

    def quietly(
        self, state: Any, plan: Sequence[Action] = (), until: Callable[[Any], bool] | None = None
    ) -> Any:
        """The end of the auction if nobody has more to say than is in `plan`, or must be said."""
        number, later = state.deal.number, [*plan]
        for _ in range(LONGEST_AUCTION):
            is_in_the_auction = isinstance(state, Bidding) and state.deal.number == number
            if not is_in_the_auction or (until and until(state)):
                break
            legal = tuple(self.rules.legal_actions(state))
            if PASS in legal:
                state = self.after(state, PASS)
            else:
                state = self.after(state, later.pop(0) if later and later[0] in legal else legal[0])
        return state

    def standing(self, state: State[Any], plan: Sequence[Action] = ()) -> Playing[Any] | None:
        """The play that follows if nobody has more to say, or `None` if the deal is thrown in."""
        if not isinstance(state, Bidding):
            return state if isinstance(state, Playing) else None
        if (key := (state.deal.number, state.auction, *plan)) not in self._standing:
            end = self.quietly(state, plan)
            is_played = isinstance(end, Playing) and end.deal.number == state.deal.number
            self._standing[key] = end if is_played else None
        return self._standing[key]

    def play_after(self, state: State[Any], call: Action) -> Playing[Any] | None:
        return self.standing(self.after(state, call))

    def worth(self, state: Playing[Any]) -> _Worth:
        """A function from a hand as dealt to its likely tricks in this play."""
        weights = self.weights(state)
        return lambda hand: sum([weights[card.index] for card in hand])

    def weights(self, state: Playing[Any]) -> dict[int, float]:
        """By a card's index, the tricks that it may hope for in this play."""
        size = self.rules.cards_dealt(state.deal.number)
        return _card_weights(self.models.tables(state), self.rules.players, size)

    def is_reasonable(self, state: Bidding, call: Action, deals: Sequence[Sequence[Cards]]) -> bool:
        """Whether the likely tricks in some guessed deals leave a call worth trying."""
        seat, side = state.turn, self.rules.side(state.turn)

        def spare(claim: Claim, declarer: int) -> float:
            seats = self.rules.side(declarer) if claim.helpers else (declarer,)
            tricks = fmean(sum(claim.worth(hands[each]) for each in seats) for hands in deals)
            return tricks - claim.tricks

        if claim := self.claim(state, call):
            bidders = {each.seat for each in state.auction if _is_bid(each.call)}
            if side[1:] and bidders.isdisjoint(side) and PASS in self.rules.legal_actions(state):
                hand = self.after(state, call).hand(seat)  # A bid may bring it a card.
                if claim.worth(hand) < claim.share * TO_OPEN:
                    return False
            return spare(claim, seat) > -(SHORTFALL_TO_BID_AGAIN if seat in bidders else SHORTFALL)
        if (then := self.doubled(state, call)) and (claim := self.claim_of(then)):
            declarer = then.deal.contract.declarer
            return spare(claim, declarer) * (1 if declarer in side else -1) > TO_DOUBLE
        partners = [each.call for each in state.auction if each.seat in side and each.seat != seat]
        return not (self.is_nil(state, call) and any(self.is_nil(state, n) for n in partners))

    def is_nil(self, state: Bidding, call: Action) -> bool:
        """Whether it is a bid of no tricks, which a partner must then shelter."""
        return tricks_bid(call) == 0 and len(self.rules.side(state.turn)) > 1

    def doubled(self, state: Bidding, call: Action) -> Playing[Any] | None:
        """The play after a call, if it is one like a double, which keeps the standing contract."""
        if call == PASS or _is_bid(call) or not (now := self.standing(state)):
            return None
        then = self.play_after(state, call)
        declarer = declarer_of(now.deal.contract)
        return then if then and declarer_of(then.deal.contract) == declarer is not None else None

    def _safest_call(self, state: Bidding, legal: Sequence[Action]) -> Action:
        """The safest of the cheapest bids. If it may, it passes unless that is needed and safe."""
        best, most_spare = (PASS, 0.0) if PASS in legal else (legal[0], -inf)
        spoken = [called.seat for called in state.auction if _is_bid(called.call)]
        if best == PASS and spoken and spoken[-1] in self.rules.side(state.turn):
            return PASS
        hand = state.hands[state.turn]
        for call in legal[: BIDS_WEIGHED + 1]:
            if (claim := self.claim(state, call)) and (spare := claim.spare(hand)) > most_spare:
                best, most_spare = call, spare
        return best

    def claim(self, state: Bidding, call: Any) -> Claim | None:
        """What a call undertakes, if it names tricks or a trump and would make a contract."""
        if (claim := self._claims.get(call, ...)) is ...:
            then = self.play_after(state, call) if _is_bid(call) else None
            claim = self._claims[call] = self.claim_of(then) if then else None
        return claim

    def claim_of(self, state: Playing[Any]) -> Claim | None:
        """What the contract of this play undertakes, if it has one."""
        if not isinstance(contract := state.deal.contract, Contract):
            return None
        if contract.tricks > len(self.rules.pack) // self.rules.players:
            return None  # It counts something other than tricks.
        sitting_out = state.play.terms.sitting_out
        helpers = len(set(self.rules.side(contract.declarer)) - set(sitting_out)) - 1
        share = self.rules.cards_dealt(state.deal.number) / self.rules.players
        return Claim(self.worth(state), contract.tricks, helpers, share)

    def _lay_down(self, state: Bidding, legal: Sequence[Any], plan: Sequence[Action]) -> Action:
        """Part with a weak card of a short suit or, if tricks are a loss, the most dangerous."""
        if not (likely := self.standing(state, plan)):
            return cast("Action", legal[0])
        tables, model = self.models.tables(likely), self.models.of(likely)
        choices: dict[int, Action] = {tables.numbers[action.card]: action for action in legal}
        if not model.goals[state.turn][0]:
            worst = (model.stakes.penalties or [0])[0]
            return choices[max(choices, key=lambda number: (tables.bits[number] & worst, number))]
        weights, hand = self.weights(likely), tables.hand(state.hands[state.turn])

        # Cards that are laid away unseen are taken to count for the seat, as in Skat and Tarot.
        face_up = [card for terms in state.deal.known.discard_terms for card in terms.face_up]
        hidden = ~tables.mask(face_up)
        banked = BANKED / max(1, *tables.points) * isinstance(state.waiting, Discarding)

        def worth(number: int) -> tuple[float, int]:
            length = (hand & tables.suit[number]).bit_count()
            is_at_risk = bool(tables.bits[number] & hidden and tables.above[number] & ~hand)
            saved = banked * tables.points[number] * is_at_risk
            return weights[tables.cards[number].index] - saved + LONG_SUIT * length, number

        return choices[min(choices, key=worth)]

    def _play(self, state: Playing[Any], legal: Sequence[Action]) -> Action:
        """Declare whatever earns a bonus or leaves the terms alone. Then choose a card."""
        plays = [action for action in legal if isinstance(action, Play)]
        if len(plays) < len(legal):
            merits = {call: self._merit(state, call) for call in legal if call not in plays}
            if merits[best := max(merits, key=merits.__getitem__)] > 0:
                return best
        if len(plays) < 2:
            return (plays or legal)[0]
        position, model, seat = self.models.position(state), self.models.of(state), state.play.turn
        # A house rule may allow other cards than the terms do.
        position.hands[seat] &= position.tables.mask([play.card for play in plays])
        if is_free_for_all(position) and model.goals[seat][0]:
            number = card_for_points(position, model.friends[seat][position.winning])
        else:
            number = model.choice(position)
        return play_of_card(position.tables.cards[number])

    def _merit(self, state: Playing[Any], call: Action) -> float:
        """What a declaration earns at once. It is above 0 for any that seems to do no harm."""
        if self.is_a_gift(state, call):
            return inf
        seat, after = state.play.turn, self.after(state, call)
        if is_past(state, after) or not isinstance(after, Playing):
            return Scored.between(self.rules, state, after, seat).margin()
        is_repeat = any(each.call == call for each in state.deal.auction)
        is_harmless = after.deal.contract == state.deal.contract and not is_repeat
        return after.deal.bonus[seat] - state.deal.bonus[seat] + is_harmless / 2

    def is_a_gift(self, state: Playing[Any], call: Action) -> bool:
        """Whether a declaration only swaps a card for a better one that lies face up."""
        seat, after = state.play.turn, self.after(state, call)
        if not isinstance(after, Playing) or after.deal.stock != state.deal.stock:
            return False
        number = self.models.tables(state).numbers.__getitem__
        return (
            sum(map(number, after.hand(seat))) > sum(map(number, state.hand(seat)))
            and (after.deal.contract, after.deal.bonus) == (state.deal.contract, state.deal.bonus)
            and bool(self.models.of(state).goals[seat][0])
        )


def is_forecast(legal: Sequence[Action]) -> bool:
    """Whether a seat must name a number of tricks."""
    return all(tricks_bid(call) is not None for call in legal)


@lru_cache(maxsize=1024)
def _is_bid(call: Action) -> bool:
    return tricks_bid(call) is not None or any(parts_of(call, Suit))


@lru_cache(maxsize=128)
def _card_weights(tables: Tables, players: int, size: int) -> dict[int, float]:
    """By a card's index, the tricks that it may hope for in a hand of `size`.

    A card is worth less for each card above it in its suit, the more so the more of the pack the
    others hold. The weights are scaled so that all hands together take the tricks that there are.
    """
    numbers, share = range(1, len(tables.cards)), size / (len(tables.cards) - 1)
    fading = 1 - FADING * min(1, share * (players - 1))
    trumps, others = {}, {}
    for number in numbers:
        bit, weight = tables.bits[number], fading ** tables.above[number].bit_count()
        if bit & tables.bosses:
            trumps[number] = 1 + weight / 2
        elif bit & tables.trumps:
            trumps[number] = LOW_TRUMP + (1 - LOW_TRUMP) * weight
        else:
            others[number] = weight * bool(tables.cards[number].suit)
    tricks = len(numbers) / players
    for_trumps = min(sum(trumps.values()), MOST_FOR_TRUMPS * tricks)
    weights: dict[int, float] = {}
    for cards, total in ((trumps, for_trumps), (others, tricks - for_trumps)):
        scale = total / (sum(cards.values()) or 1)
        weights |= {tables.cards[number].index: weight * scale for number, weight in cards.items()}
    return weights
