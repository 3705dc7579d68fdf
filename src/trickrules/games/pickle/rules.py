"""The rules of Pickle, in the order of its rule book."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

import attrs

import trickrules as tr
from trickrules import Card, CardsLike, Rank, Refusal, Suit, options, tricks
from trickrules.games.pickle import checks
from trickrules.games.pickle.ranking import ranking_of
from trickrules.tricks import Bid, Bidding, CardPlay, Contract, DeclaredDeal, Pass, Play, Score

TRICKS = 10
MINIMUM_BID = {2: 4, 3: 3, 4: 2, 5: 2}  # By the number of players.
PER_TRICK, PER_OVERTRICK = 5, 2
HIGH_BID_BONUS = {8: 10, 9: 30, 10: 50}
KEY_CARDS = {Rank.FIVE: 5, Rank.TEN: 10, Rank.JACK: 1, Rank.QUEEN: 2, Rank.KING: 3, Rank.ACE: 4}
JOKER_POINTS = LOWEST_TRUMP_POINTS = 15  # Like the key cards, they count only in the tie-break.

PASS = Pass()
_bid = cache(Bid)  # One object for each, since every game keeps its legal actions.


@cache
def bids(counts: range, no_trump: bool = True) -> tuple[Bid, ...]:
    """Every bid of so many tricks, from the lowest up. Suits have no order."""
    trumps = (*Suit, None) if no_trump else Suit
    return tuple([_bid(count, trump) for count in counts for trump in trumps])


@tr.rule_module
class Pickle(tricks.TrickGame):
    """The rules of Pickle. For a house rule, override the method for that rule in a subclass."""

    players: int = options.number(4, "2 to 5; best with 3 or 4", low=2, high=5)
    partners: bool = options.flag(False, "four players only: partners sit opposite")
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

    def __attrs_post_init__(self) -> None:
        checks.require_fitting_options(self)
        if not self._wins_by_the_book:
            checks.require_jokers_ranking(self)

    @cached_property
    def _wins_by_the_book(self) -> bool:  # Only then can bots and events tell why a card wins.
        return not overridden(self, "height", "trick_winner")

    # The deal.

    pack = tr.PACK_54
    counts_kept = ()  # It has no bags or melds.

    def cards_dealt(self, number: int) -> int:
        return TRICKS

    def height(self, card: Card) -> float:
        """How high a card ranks: aces highest, and the jokers between the 10 and the 9."""
        return 9.5 if card.is_joker else card.rank

    # The auction.

    all_calls = (PASS, *bids(range(1, TRICKS + 1)))

    @property
    def all_actions(self) -> Sequence[Pass | Bid | Play]:  # type: ignore[override]
        # A house rule that deals other hands may need bids of more than ten.
        most = TRICKS if self.cards_dealt(0) == TRICKS else len(self.pack) // self.players
        return (*super().all_actions, *bids(range(TRICKS + 1, most + 1)))

    def standing_bid(self, state: Bidding) -> Contract | None:
        """The last bid so far, which is the highest."""
        for called in reversed(state.auction):
            if isinstance(called.call, Bid):
                return Contract(called.seat, called.call.tricks, called.call.trump)
        return None

    def tricks_to_bid(self, state: Bidding) -> range:
        """The opening bid is any from the minimum up. A later one is exactly one trick more."""
        most, standing = self.cards_dealt(state.deal.number), self.standing_bid(state)
        if standing is None:
            return range(min(MINIMUM_BID.get(self.players, 2), most), most + 1)
        raises = range(standing.tricks + 1, most + 1)
        return raises if self.jump_bids else raises[:1]

    def may_pass(self, state: Bidding) -> bool:
        """Anyone may pass, except a dealer who must bid because all the others have passed."""
        is_dealer = state.turn == state.deal.dealer
        return not (self.dealer_must_bid and is_dealer and self.standing_bid(state) is None)

    def legal_calls(self, state: Bidding) -> Sequence[Pass | Bid]:
        if len(state.auction) == self.players:  # Each seat speaks once.
            return ()
        allowed = bids(self.tricks_to_bid(state), self.no_trump)
        return (PASS, *allowed) if self.may_pass(state) else allowed

    def explain_call(self, state: Bidding, call: Pass | Bid) -> Refusal | None:
        allowed, may_pass = self.tricks_to_bid(state), self.may_pass(state)
        if isinstance(call, Bid) and call.tricks not in allowed:
            return checks.wrong_number(call.tricks, allowed, may_pass=may_pass)
        if isinstance(call, Bid) and call.trump is None and not self.no_trump:
            return checks.NO_TRUMP_NOT_ALLOWED
        return checks.dealer_must_bid(allowed) if call == PASS and not may_pass else None

    def contract_of(self, state: Bidding) -> Contract | tricks.ThrownIn:
        # Ruling: when all pass, the same dealer deals again.
        return self.standing_bid(state) or tricks.ThrownIn(same_dealer=True)

    # The play.

    def first_leader(self, deal: DeclaredDeal) -> int:
        return deal.contract.declarer

    def terms_of(self, deal: DeclaredDeal) -> tricks.Terms:
        # Everyone follows suit. A joker has no suit, so when one is led, anything may be played.
        # The ranking asks `trick_winner` who wins.
        return tricks.Terms(ranking_of(self, deal.contract.trump, self._wins_by_the_book))

    def trick_winner(self, cards: Sequence[Card], trump: Suit | None) -> int:
        """The place in `cards` of the card that wins a trick.

        That is the highest trump. Without one, it is the highest card of any suit if the trick
        holds a joker, and otherwise of the suit led. Of equal cards, the last wins.
        """
        cards, trump = checks.read_trick(cards), checks.read_trump(trump)
        suits = [card.suit for card in cards]
        if trump is not None and trump in suits:
            places = [place for place, suit in enumerate(suits) if suit == trump]
        elif any(card.is_joker for card in cards):
            places = [*range(len(cards))]
        else:
            places = [place for place, suit in enumerate(suits) if suit == suits[0]]
        return max(places, key=lambda place: (self.height(cards[place]), place))

    # The score.

    def score_play(self, deal: DeclaredDeal, play: CardPlay) -> Sequence[Score]:
        declarer, bid = deal.contract.declarer, deal.contract.tricks
        return self.score_deal(declarer=declarer, bid=bid, tricks_won=play.tricks_won)

    def score_deal(
        self, *, declarer: int, bid: int, tricks_won: Sequence[int]
    ) -> tuple[Score, ...]:
        """What each seat scores in a deal. Both partners show their side's score.

        Raises:
            SetupError: No deal could end like this.
        """
        declarer, bid, won = checks.read_deal(self, declarer, bid, tricks_won, MINIMUM_BID)
        declarers, taken = self.side(declarer), self.by_side(won)
        if taken[declarer] >= bid:
            ours = self.score_made(bid, taken[declarer])
            theirs = [Score(0) for _ in taken]
        else:
            ours = self.score_failed(bid, taken[declarer])
            theirs = [self.score_defence(each) for each in taken]
        return tuple([ours if seat in declarers else theirs[seat] for seat in range(self.players)])

    def score_made(self, bid: int, taken: int) -> Score:
        """A made contract scores 5 a trick bid, plus 2 an overtrick or, from 8 up, a bonus."""
        # Ruling: the bonuses are flat, since a bid of 10 can have no overtrick.
        bonus = HIGH_BID_BONUS.get(min(bid, TRICKS), 0)
        over = taken - bid if not bonus or self.high_bid_overtricks else 0
        parts = PER_TRICK * bid, bonus, PER_OVERTRICK * over
        sums = f"{PER_TRICK} × {bid}", f"{bonus}", f"{PER_OVERTRICK} × {over}"
        working = " + ".join([text for text, part in zip(sums, parts, strict=True) if part])
        return _score(working, parts, names=("bid", "bonus", "overtricks"))

    def score_failed(self, bid: int, taken: int) -> Score:
        """A declarer's side that fails scores nothing, and loses nothing."""
        return Score(0)

    def score_defence(self, taken: int) -> Score:
        """When the contract fails, every other side scores 5 for each trick that it took."""
        return _score(f"{PER_TRICK} × {taken}", (PER_TRICK * taken,), names=("tricks taken",))

    # The end.

    def is_won(self, deal: DeclaredDeal) -> bool:
        # Ruling: after an unbroken tie everybody plays another deal, and anyone may still win.
        return max(deal.scores) >= self.target and not self.is_tied(deal)

    def is_tied(self, deal: DeclaredDeal) -> bool:
        """Whether the target is reached, and more than one side leads."""
        sides = {self.side(seat) for seat in deal.leaders}
        return max(deal.scores) >= self.target and len(sides) > 1

    def break_tie(self, deal: DeclaredDeal, play: CardPlay) -> Sequence[int]:
        """A tie goes by the captured cards. To count them another way, override `tie_break`."""
        if not self.is_tied(deal):
            return ()
        return self.tie_break([*map(play.taken, range(self.players))], trump=deal.contract.trump)

    def tie_break(self, captured: Sequence[CardsLike], *, trump: Suit | None) -> tuple[int, ...]:
        """What each seat's captured cards count in a tie. Both partners show their side's points.

        Raises:
            SetupError: A seat's cards are missing, a card is given twice, or `trump` is no suit.
            CardError: Something is not a card.
        """
        piles, trump = checks.read_captured(self, captured), checks.read_trump(trump)
        # Ruling: the lowest trump is the lowest that anybody played, and keeps its own value too.
        trumps = [card for pile in piles for card in pile if trump and card.suit == trump]
        lowest = min(trumps, key=self.height, default=None)

        def worth(card: Card) -> int:
            own = JOKER_POINTS if card.is_joker else KEY_CARDS.get(card.rank, 0)
            return own + LOWEST_TRUMP_POINTS if card == lowest else own

        return self.by_side([sum(map(worth, pile)) for pile in piles])


@lru_cache(maxsize=256)  # A bot asks for the same few scores thousands of times.
def _score(working: str, parts: tuple[int, ...], names: tuple[str, ...]) -> Score:
    return attrs.evolve(Score.sum_of(*parts, names=names), working=working)


def overridden(rules: Pickle, *hooks: str) -> list[str]:
    """Those of some methods for which a house rule has its own."""
    return [hook for hook in hooks if getattr(type(rules), hook) is not getattr(Pickle, hook)]
